#include "base/clock.h"
#include "contract/imports.h"
#include "features/tracking/feature.h"
#include "features/tracking/media_ingest.h"
#include "features/tracking/wandb_file.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

constexpr auto kWandbSource = "wandb";

// A run is known by the name of its first folder, wherever that has been moved.
std::optional<std::string> importedWandbRun(Storage& storage, const std::string& first)
{
    return OutsideRunStore(storage.database).findImport(kWandbSource, first, first);
}

api::WandbImport findWandbImport(Storage& storage, OutsideRuns& outside, const api::FindWandbImport& asked)
{
    const auto id = importedWandbRun(storage, asked.first);
    if (!id)
        return {};
    return {*id, storage.runs.run(*id).name, storage.metrics.cursors(outside.reporterOf(*id).source)};
}

std::string createWandbRun(Storage& storage, OutsideRuns& outside, RunSecrets& secrets,
                           const std::string& first, const WandbRun& logged)
{
    const auto label = [&](const std::string& text, std::size_t limit) {
        return shortened(secrets.masked({}, text), limit);
    };
    const double started = logged.started > 0    ? logged.started
                           : logged.lastTime > 0 ? logged.lastTime
                                                 : now();
    RunRecord run{.id = randomHex(10),
                  .pipeline = logged.project.empty() ? kWandbSource : label(logged.project, 200),
                  .file = first,
                  .state = State::Succeeded,
                  .started = started,
                  .ended = started,
                  .source = kWandbSource,
                  .name = label(logged.name.empty() ? logged.id : logged.name, 200),
                  .note = label(logged.notes, 65'000),
                  .project = label(logged.project, 200)};
    for (const auto& tag : logged.tags)
        run.tags[label(tag, 200)] = "";
    std::string id = outside.create(std::move(run)).id;
    storage.metrics.setCursor(outside.reporterOf(id).source, first, 0);
    return id;
}

void noteWandbEnd(Storage& storage, OutsideRuns& outside, const std::string& id, const WandbRun& logged)
{
    const double ended = std::max(storage.runs.run(id).ended, logged.lastTime);
    if (!logged.exitCode)
        outside.setState(
            id, State::Failed,
            Tr::tr("its file does not record an end; it may have been killed, or may still be going"), ended);
    else if (*logged.exitCode != 0)
        outside.setState(id, State::Failed, Tr::tr("the script reported a failure"), ended);
    else
        outside.setState(id, State::Succeeded, {}, ended);
}

api::ImportedWandbFile importWandbFile(Storage& storage, OutsideRuns& outside, MetricIngest& ingest,
                                       const api::ImportWandbFile& asked, const Request& request)
{
    const auto upload = request.saveBody(storage.workspace.scratch());
    const auto storedBytes = [&] {
        return findWandbImport(storage, outside, {asked.first}).storedBytes[asked.folder];
    };
    std::uint64_t cursor = callOnMainThread(storedBytes);
    const fs::path media = asked.media.empty() ? upload->path() : storage.artifacts.path(asked.media);
    WandbFile file(asked.file, {upload->path(), media}, cursor);
    api::ImportedWandbFile imported;
    while (auto read = file.read()) {
        WandbFile::Piece& piece = *read;
        for (const auto& series : piece.batch.series)
            imported.points += std::ssize(series.second.points);
        keepLargeMedia(storage.artifacts, piece.media);
        callOnMainThread([&] {
            if (storedBytes() != std::exchange(cursor, piece.cursor))
                throw Error(ErrorCode::Conflict,
                            phrase("%1 is being imported by someone else.", asked.folder));
            storage.database.transaction([&] {
                std::string id = importedWandbRun(storage, asked.first).value_or("");
                if (id.empty())
                    id = createWandbRun(storage, outside, ingest.secrets(), asked.first, piece.run);
                const Reporter reporter = outside.reporterOf(id);
                storeConfig(storage, ingest.secrets(), reporter, piece.config);
                storeMedia(storage, ingest.secrets(), reporter, std::move(piece.media));
                ingest.take(reporter, std::move(piece.batch),
                            MetricIngest::Cursor{asked.folder, piece.cursor});
                noteWandbEnd(storage, outside, id, piece.run);
            });
        });
    }
    file.finish();
    imported.faults = file.takeFaults();
    return imported;
}

} // namespace

Routes wandbImportRoutes(Storage& storage, OutsideRuns& outside, MetricIngest& ingest)
{
    return {
        serveOnMainThread(api::findWandbImport, findWandbImport, storage, outside),
        serve(api::importWandbFile, importWandbFile, storage, outside, ingest),
    };
}

} // namespace trainyard
