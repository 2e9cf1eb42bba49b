#include "base/clock.h"
#include "qt/background.h"
#include "routing/route.h"
#include "scheduler/scheduler.h"
#include "store/curve.h"
#include "store/storage.h"

namespace trainyard {
namespace {

constexpr auto kSource = "tensorboard";

// A folder is the same run as before for as long as it has the same first file.
Json openImport(Engine& engine, const Json& body)
{
    Services& services = engine.services();
    const std::string folder = body.at("folder");
    const Strings files = body.at("files");
    if (files.empty())
        throw badInput("Name the folder's `files`.");
    std::string id;
    if (auto earlier = services.database.query("SELECT runs.id FROM runs JOIN steps ON run = runs.id JOIN "
                                               "file_cursors ON step = steps.id WHERE source = ? "
                                               "AND runs.file = ? AND file_cursors.file = ? AND NOT deleted",
                                               std::string(kSource), folder, files[0]);
        earlier.next())
        id = earlier.text(0);
    const bool isNew = id.empty();
    if (isNew) {
        id = engine.outsideRuns()
                 .create({.id = randomHex(10),
                          .pipeline = body.at("group"),
                          .file = folder,
                          .state = State::Succeeded,
                          .started = now(),
                          .ended = now(),
                          .source = kSource,
                          .name = body.at("name")})
                 .id;
    }
    const MetricSource source = engine.outsideRuns().reporterOf(id).source;
    if (isNew)
        services.metrics.setCursor(source, files[0], 0);
    Json stored = Json::object();
    for (const auto& file : files)
        stored[file] = services.metrics.cursor(source, file);
    return {{"id", id}, {"new", isNew}, {"stored_bytes", stored}};
}

// The run lasts from its first point to its last.
void stretchRun(Engine& engine, const std::string& id, const Extent& added, bool first)
{
    const RunRecord run = engine.services().runs.run(id);
    engine.outsideRuns().setStart(id, first ? added.leastTime : std::min(run.started, added.leastTime));
    engine.outsideRuns().setState(id, run.state, {},
                                  first ? added.greatestTime : std::max(run.ended, added.greatestTime));
}

Response importFile(Engine& engine, const Request& request)
{
    Services& services = engine.services();
    const std::string name = request.path.at("file");
    const auto upload = request.saveBody(services.workspace.scratch());
    Reporter reporter;
    std::uint64_t cursor = 0;
    callOnMainThread([&] {
        const RunRecord run = services.runs.run(request.path.at("run"));
        if (run.source != kSource)
            throw badInput(phrase("Run %1 was not imported.", run.id));
        reporter = engine.outsideRuns().reporterOf(run.id);
        cursor = services.metrics.cursor(reporter.source, name);
    });
    EventFile file(upload->path(), {}, cursor);
    std::int64_t points = 0;
    Strings faults;
    while (auto piece = file.read()) {
        Extent added;
        for (const auto& series : piece->batch.series)
            added.add(extentOf(series.second.points));
        points += added.count;
        faults.insert(faults.end(), piece->faults.begin(), piece->faults.end());
        callOnMainThread([&] {
            if (services.metrics.cursor(reporter.source, name) != std::exchange(cursor, piece->cursor))
                throw Error(ErrorCode::Conflict, phrase("%1 is being imported by someone else.", name));
            services.database.transaction([&] {
                if (added.count > 0)
                    stretchRun(engine, reporter.run, added,
                               services.metrics.seriesOf(reporter.source.step).empty());
                services.ingest.take(reporter, name, {}, std::move(*piece));
            });
        });
    }
    faults.resize(std::min<std::size_t>(faults.size(), 5));
    Reader reader(services.workspace);
    std::int64_t abandoned = 0;
    for (const auto& series : reader.metrics.seriesOf(reporter.source.step))
        abandoned +=
            Curve(reader.database, reporter.source.step, series.first).extent(Curve::Part::Abandoned).count;
    return Json{{"points", points}, {"abandoned", abandoned}, {"faults", faults}};
}

} // namespace

Routes importRoutes(Engine& engine)
{
    return {
        {"POST", "/imports", Role::Runner,
         onMainThreadWithJson([&](const Request&, const Json& body) { return openImport(engine, body); })},
        {"PUT", "/imports/:run/:file", Role::Runner, std::bind_front(importFile, std::ref(engine))},
    };
}

} // namespace trainyard
