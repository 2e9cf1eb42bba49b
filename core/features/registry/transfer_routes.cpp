#include "features/registry/feature.h"
#include "features/registry/lineage.h"
#include "features/registry/model_archive.h"
#include "features/registry/registration.h"
#include "features/registry/registry_views.h"
#include "qt/background.h"
#include "store/durability.h"
#include "store/upkeep/artifact_use.h"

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

void takeOutput(Storage& storage, const Json& body, Registration& registration)
{
    const StepRecord step = storage.runs.step(storage.runs.run(body.at("run")).id, body.at("step"));
    const std::string port = body.value("port", "model");
    const auto output = step.outputs.find(port);
    if (output == step.outputs.end())
        throw Error(ErrorCode::NotFound, phrase("Step '%1' has no output '%2'.%3", step.name, shortened(port),
                                                suggestion(port, keysOf(step.outputs))));
    ModelVersion& candidate = registration.candidate;
    candidate.digest = output->second.digest;
    candidate.step = step.id;
    candidate.origin = {{"kind", "step"}};
    candidate.metrics = lastMetricsOf(storage, step);
    registration.lineage = lineageOf(storage, step);
}

Response registerFiles(Storage& storage, EventHub& events, const Request& request)
{
    const Json body = request.json();
    if (body.contains("files") == body.contains("run"))
        throw badInput("Give either the model's `files`, or the `run` and `step` that made it.");
    const HoldRelease modelUpload(plainText(member(member(body, "files"), "hold")));
    const HoldRelease evaluationUpload(plainText(member(member(body, "evaluation"), "hold")));
    Registration registration{
        {.name = body.at("name"),
         .aliases = body.value("aliases", Strings()),
         .description = body.value("description", ""),
         .labels = body.value("labels", Json::object()),
         .origin = {{"kind", "folder"}, {"from", shortened(body.value("from", ""), 4096)}}},
        causeIn(request, body)};
    ModelVersion& candidate = registration.candidate;
    const Json metrics = checkedMetrics(member(body, "metrics"));
    if (body.contains("files"))
        candidate.digest = assembled(storage, body.at("files"));
    else
        callOnMainThread([&] { takeOutput(storage, body, registration); });
    candidate.metrics.update(metrics);
    if (body.contains("evaluation"))
        registration.evaluations.push_back(
            storedEvaluation(storage.artifacts, assembled(storage, body.at("evaluation")), candidate.digest));
    syncNotedFiles();
    return versionSummary(storage.artifacts,
                          callOnMainThread([&] { return registerVersion(storage, events, registration); }));
}

Response exportArchive(Storage& storage, const Request& request)
{
    request.json();
    const auto folder = std::make_shared<TemporaryPath>(storage.workspace.scratch());
    fs::create_directory(folder->path());
    const ExportChoices choices{request.integer("samples", 0, 100'000).value_or(0),
                                request.text("all_files") == "true"};
    return Response::file("application/gzip",
                          exportVersion(storage, request.path.at("model"), choices, folder->path()), folder);
}

Response importArchive(Storage& storage, EventHub& events, const Request& request)
{
    const auto upload = request.saveBody(storage.workspace.scratch());
    return versionSummary(storage.artifacts,
                          importVersion(storage, events, upload->path(), request.text("name")));
}

} // namespace

Routes modelTransferRoutes(Storage& storage, EventHub& events)
{
    return {
        {"POST", "/models", Role::Promoter,
         std::bind_front(registerFiles, std::ref(storage), std::ref(events))},
        {"POST", "/models/:model/archive", Role::Viewer, std::bind_front(exportArchive, std::ref(storage))},
        {"POST", "/model-archives", Role::Promoter,
         std::bind_front(importArchive, std::ref(storage), std::ref(events))},
    };
}

} // namespace trainyard
