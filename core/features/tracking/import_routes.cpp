#include "base/clock.h"
#include "contract/imports.h"
#include "features/tracking/feature.h"
#include "features/tracking/media_ingest.h"
#include "qt/background.h"
#include "store/curve.h"
#include "store/storage.h"

namespace trainyard {
namespace {

constexpr auto kSource = "tensorboard";

api::OpenedImport openImport(Storage& storage, OutsideRuns& outside, const api::OpenImport& asked)
{
    const std::string& folder = asked.body.folder;
    const Strings& files = asked.body.files;
    if (files.empty())
        throw badInput("Name the folder's `files`.");
    std::string id = OutsideRunStore(storage.database).findImport(kSource, folder, files[0]).value_or("");
    const bool isNew = id.empty();
    if (isNew) {
        id = outside
                 .create({.id = randomHex(10),
                          .pipeline = asked.body.group,
                          .file = folder,
                          .state = State::Succeeded,
                          .started = now(),
                          .ended = now(),
                          .source = kSource,
                          .name = asked.body.name,
                          .project = asked.body.project})
                 .id;
    }
    const MetricSource source = outside.reporterOf(id).source;
    if (isNew)
        storage.metrics.setCursor(source, files[0], 0);
    api::OpenedImport opened{id, isNew};
    for (const auto& file : files)
        opened.storedBytes[file] = storage.metrics.cursor(source, file);
    return opened;
}

// The run lasts from its first point to its last.
void stretchRun(Storage& storage, OutsideRuns& outside, const std::string& id, const Extent& added,
                bool first)
{
    const RunRecord run = storage.runs.run(id);
    outside.setStart(id, first ? added.leastTime : std::min(run.started, added.leastTime));
    outside.setState(id, run.state, {}, first ? added.greatestTime : std::max(run.ended, added.greatestTime));
}

api::ImportedEvents importEvents(Storage& storage, OutsideRuns& outside, MetricIngest& ingest,
                                 const api::ImportEvents& asked, const Request& request)
{
    const std::string& name = asked.file;
    const auto upload = request.saveBody(storage.workspace.scratch());
    Reporter reporter;
    std::uint64_t cursor = 0;
    callOnMainThread([&] {
        const RunRecord run = storage.runs.run(asked.run);
        if (run.source != kSource)
            throw badInput(phrase("Run %1 was not imported.", run.id));
        reporter = outside.reporterOf(run.id);
        cursor = storage.metrics.cursor(reporter.source, name);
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
        keepLargeMedia(storage.artifacts, piece->media);
        callOnMainThread([&] {
            if (storage.metrics.cursor(reporter.source, name) != std::exchange(cursor, piece->cursor))
                throw Error(ErrorCode::Conflict, phrase("%1 is being imported by someone else.", name));
            storage.database.transaction([&] {
                if (added.count > 0)
                    stretchRun(storage, outside, reporter.run, added,
                               storage.metrics.seriesOf(reporter.source.step).empty());
                storeMedia(storage, ingest.secrets(), reporter, std::move(piece->media));
                ingest.take(reporter, name, {}, std::move(*piece));
            });
        });
    }
    faults.resize(std::min<std::size_t>(faults.size(), 5));
    Reader reader(storage.workspace);
    std::int64_t abandoned = 0;
    for (const auto& series : reader.metrics.seriesOf(reporter.source.step))
        abandoned +=
            Curve(reader.database, reporter.source.step, series.first).extent(Curve::Part::Abandoned).count;
    return {points, abandoned, faults};
}

} // namespace

Routes importRoutes(Storage& storage, OutsideRuns& outside, MetricIngest& ingest)
{
    return {
        serveOnMainThread(api::openImport, openImport, storage, outside),
        serve(api::importEvents, importEvents, storage, outside, ingest),
    };
}

} // namespace trainyard
