#include "contract/model_files.h"
#include "features/registry/batch_prediction.h"
#include "features/registry/feature.h"
#include "features/registry/lineage.h"
#include "features/registry/model_archive.h"
#include "features/registry/registration.h"
#include "features/registry/registry_views.h"
#include "qt/background.h"
#include "store/durability.h"
#include "store/upkeep/artifact_use.h"

#include <fcntl.h>

namespace trainyard {
namespace {

std::string assembled(const Storage& storage, const Json& files)
{
    const FileTree tree = FileTree::fromJson(files);
    if (tree.entries.empty())
        throw badInput("The folder is empty.");
    storage.artifacts.assemble(tree);
    return tree.digest();
}

std::string holdOf(const api::IfSet<Json>& files)
{
    return files ? plainText(member(*files, "hold")) : "";
}

void takeOutput(Storage& storage, const api::NewVersion& body, Registration& registration)
{
    if (!body.step)
        throw badInput("`step` is missing.");
    const StepRecord step = storage.runs.step(storage.runs.run(body.run.value_or("")).id, *body.step);
    const std::string& port = body.port;
    const auto output = step.outputs.find(port);
    if (output == step.outputs.end())
        throw Error(ErrorCode::NotFound, phrase("Step '%1' has no output '%2'.%3", step.name, shortened(port),
                                                suggestion(port, keysOf(step.outputs))));
    ModelVersion& candidate = registration.candidate;
    candidate.digest = output->second.digest;
    candidate.step = step.id;
    candidate.origin = {.kind = api::OriginKind::Step};
    candidate.metrics = lastMetricsOf(storage, step);
    registration.lineage = lineageOf(storage, step);
}

api::ModelVersion registerFiles(Storage& storage, EventHub& events, const api::RegisterVersion& asked,
                                const Request& request)
{
    const api::NewVersion& body = asked.body;
    if (body.files.has_value() == body.run.has_value())
        throw badInput("Give either the model's `files`, or the `run` and `step` that made it.");
    const HoldRelease modelUpload(holdOf(body.files));
    const HoldRelease evaluationUpload(holdOf(body.evaluation));
    Registration registration{
        {.name = body.name,
         .aliases = body.aliases,
         .description = body.description,
         .labels = body.labels,
         .origin = {.kind = api::OriginKind::Folder, .from = shortened(body.from, 4096)}},
        causeIn(request, body.cause)};
    ModelVersion& candidate = registration.candidate;
    const Json metrics = checkedMetrics(body.metrics);
    if (body.files)
        candidate.digest = assembled(storage, *body.files);
    else
        callOnMainThread([&] { takeOutput(storage, body, registration); });
    candidate.metrics.update(metrics);
    if (body.evaluation)
        registration.evaluations.push_back(
            storedEvaluation(storage.artifacts, assembled(storage, *body.evaluation), candidate.digest));
    syncNotedFiles();
    return versionSummary(storage.artifacts,
                          callOnMainThread([&] { return registerVersion(storage, events, registration); }));
}

Response exportArchive(Storage& storage, const api::ExportVersion& asked, const Request& request)
{
    request.json(); // a body is ignored, but must not be left unread on the connection
    const auto folder = std::make_shared<TemporaryPath>(storage.workspace.scratch());
    fs::create_directory(folder->path());
    const ExportChoices choices{asked.samples.value_or(0), asked.allFiles};
    return Response::file(api::ArchiveAnswer::kMediaType,
                          exportVersion(storage, asked.model, choices, folder->path()), folder);
}

api::OnnxExport exportOnnx(Storage& storage, const api::ExportOnnx& asked, const Request& request)
{
    request.json(); // as for an archive
    const ModelVersion version = callOnMainThread([&] { return storage.registry.resolve(asked.model); });
    api::OnnxExport exported = exportAsOnnx(storage, version.reference());
    if (version.threshold)
        exported.warnings.push_back(phrase("The file predicts the likeliest class. For the version's "
                                           "threshold, take '%1' where its probability is above %2.",
                                           version.threshold->positive, version.threshold->value));
    return exported;
}

api::ModelVersion importArchive(Storage& storage, EventHub& events, const api::ImportVersion& asked,
                                const Request& request)
{
    const auto upload = request.saveBody(storage.workspace.scratch());
    return versionSummary(storage.artifacts, importVersion(storage, events, upload->path(), asked.name));
}

Response predict(Storage& storage, const api::PredictFile& asked, const Request& request)
{
    const auto folder = std::make_shared<TemporaryPath>(storage.workspace.scratch());
    fs::create_directory(folder->path());
    JobInput rows{folder->path() / "rows", {}, asked.name.empty() ? "The file" : asked.name};
    const auto file = openFile(rows.path, O_WRONLY | O_CREAT);
    request.readBody([&](std::string_view bytes) { writeAll(file, bytes, rows.path); });
    if (!asked.artifact.empty())
        rows.path = storage.artifacts.path(asked.artifact);

    const ModelVersion model = callOnMainThread([&] { return storage.registry.resolve(asked.model); });
    const auto [csv, warnings] = predictFile(storage, model, rows, asked.readOptions, folder->path());
    Response answer = Response::file(api::CsvAnswer::kMediaType, csv, folder);
    answer.warnings = warnings;
    return answer;
}

} // namespace

Routes modelTransferRoutes(Storage& storage, EventHub& events)
{
    return {
        serve(api::registerVersion, registerFiles, storage, events),
        serve(api::exportVersion, exportArchive, storage),
        serve(api::exportOnnx, exportOnnx, storage),
        serve(api::importVersion, importArchive, storage, events),
        serve(api::predictFile, predict, storage),
    };
}

} // namespace trainyard
