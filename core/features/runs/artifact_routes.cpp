#include "contract/artifacts.h"
#include "features/runs/feature.h"
#include "protocol/table_files.h"
#include "scheduler/capacity.h"
#include "scheduler/worker_runner.h"

namespace trainyard {
namespace {

fs::path storedFile(const Storage& storage, const api::ArtifactFileRef& asked)
{
    const TreeEntry entry{.path = asked.path, .digest = asked.digest};
    // Refuses a path that leads out of the artifact.
    FileTree::fromJson(FileTree{!entry.path.empty(), {entry}}.toJson());
    fs::path file = pathOf(storage.artifacts.path(entry.digest), entry);
    if (hasImageFiles(file))
        throw badInput(phrase("This table is a folder, with its images. Copy it from %1.", file));
    if (!fs::is_regular_file(file))
        throw Error(ErrorCode::NotFound,
                    fs::exists(storage.artifacts.path(entry.digest))
                        ? "The artifact has no such file. For a folder, name a `path` inside it."
                        : "The workspace holds no such file. If trainyard gc has freed it, running its step "
                          "makes it again.");
    return file;
}

Response getArtifact(const Storage& storage, const api::ArtifactFileRef& asked)
{
    return Response::file(api::FileAnswer::kMediaType, storedFile(storage, asked));
}

// A table with images is a folder.
fs::path storedTable(const Storage& storage, const api::ArtifactFileRef& asked)
{
    const fs::path whole = storage.artifacts.path(asked.digest);
    return hasImageFiles(whole) ? whole : storedFile(storage, asked);
}

// Returns the file with the worker's report.
std::shared_ptr<TemporaryPath> runPreview(const Workspace& workspace, const std::string& view,
                                          const fs::path& table, const Json& options)
{
    auto report = std::make_shared<TemporaryPath>(workspace.scratch());
    runWorker("trainyard-table", {view, options, {{"table", {table}}}, {}, {{"json", report->path()}}},
              workspace.scratch());
    return report;
}

template <typename Preview>
Preview readPreview(const TemporaryPath& report)
{
    return api::decodeReport<Preview>(parseJson(readFile(report.path()), "The preview"));
}

// The report is sent as it is, since a page of a wide table has millions of cells. tryReading() reads the
// same report into its struct.
Response previewRows(const Storage& storage, const api::PreviewRows& asked)
{
    const auto report =
        runPreview(storage.workspace, "preview.rows", storedTable(storage, {asked.digest, asked.path}),
                   {{"offset", asked.offset.value_or(0)}, {"limit", asked.limit.value_or(100)}});
    return Response::file("application/json", report->path(), report);
}

std::vector<api::PreviewHistogram> previewColumns(const Storage& storage, const api::ProfileColumns& asked)
{
    return readPreview<std::vector<api::PreviewHistogram>>(
        *runPreview(storage.workspace, "preview.columns", storedTable(storage, {asked.digest, asked.path}),
                    {{"target", asked.target}}));
}

api::TriedReading tryReading(const Storage& storage, const api::TryReading& asked)
{
    constexpr int kRows = 5;
    if (!asked.body.with.is_object())
        throw badInput("`with` must hold table.read's parameters.");
    const fs::path& scratch = storage.workspace.scratch();
    const TemporaryPath table(scratch);
    const JobInput file{storedFile(storage, {asked.digest, asked.path}), {}, asked.body.name};
    const Strings warnings =
        runWorker("trainyard-table",
                  {"table.read", asked.body.with, {{"file", file}}, {}, {{"table", table.path()}}}, scratch);
    return {readPreview<api::PreviewPage>(*runPreview(storage.workspace, "preview.rows", table.path(),
                                                      {{"offset", 0}, {"limit", kRows}})),
            warnings};
}

api::StepPreview previewSteps(const Storage& storage, const api::PreviewSteps& asked)
{
    constexpr int kMostThreads = 8;
    const TemporaryPath report(storage.workspace.scratch());
    WorkerJob job{.uses = "preview.steps",
                  .with = api::encode(asked.body),
                  .outputs = {{"json", report.path()}},
                  .threads = std::min(availableCpus(), kMostThreads)};
    for (const auto& [link, digest] : asked.body.stored) {
        if (!isDigest(digest) || !storage.artifacts.holds(digest))
            throw Error(ErrorCode::NotFound, phrase("The workspace does not hold %1.", link));
        job.inputs[link] = {storage.artifacts.path(digest), digest, link};
    }
    const Strings warnings = runWorker("trainyard-table", job, storage.workspace.scratch());
    auto preview = readPreview<api::StepPreview>(report);
    preview.warnings = warnings;
    return preview;
}

} // namespace

Routes artifactRoutes(Storage& storage)
{
    return {
        serve(api::getArtifact, getArtifact, storage),       serve(api::previewRows, previewRows, storage),
        serve(api::previewColumns, previewColumns, storage), serve(api::tryReading, tryReading, storage),
        serve(api::previewSteps, previewSteps, storage),
    };
}

} // namespace trainyard
