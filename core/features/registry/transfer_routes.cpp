#include "features/registry/lineage.h"
#include "features/registry/model_archive.h"
#include "features/registry/registration.h"
#include "features/registry/registry_routes.h"
#include "features/registry/registry_views.h"
#include "qt/background.h"
#include "store/durability.h"
#include "store/upkeep/artifact_use.h"

namespace trainyard {
namespace {

std::string assembled(const Services& services, const Json& files)
{
    const FileTree tree = FileTree::fromJson(files);
    if (tree.entries.empty())
        throw badInput("The folder is empty.");
    services.artifacts.assemble(tree);
    return tree.digest();
}

void takeOutput(Services& services, const Json& body, Registration& registration)
{
    const StepRecord step = services.runs.step(services.runs.run(body.at("run")).id, body.at("step"));
    const std::string port = body.value("port", "model");
    const auto output = step.outputs.find(port);
    if (output == step.outputs.end())
        throw Error(ErrorCode::NotFound, phrase("Step '%1' has no output '%2'.%3", step.name, shortened(port),
                                                suggestion(port, keysOf(step.outputs))));
    ModelVersion& candidate = registration.candidate;
    candidate.digest = output->second.digest;
    candidate.step = step.id;
    candidate.origin = {{"kind", "step"}};
    candidate.metrics = lastMetricsOf(services, step);
    registration.lineage = lineageOf(services, step);
}

Response registerFiles(Services& services, const Request& request)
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
        candidate.digest = assembled(services, body.at("files"));
    else
        callOnMainThread([&] { takeOutput(services, body, registration); });
    candidate.metrics.update(metrics);
    if (body.contains("evaluation"))
        registration.evaluations.push_back(storedEvaluation(
            services.artifacts, assembled(services, body.at("evaluation")), candidate.digest));
    syncNotedFiles();
    return versionSummary(services.artifacts,
                          callOnMainThread([&] { return registerVersion(services, registration); }));
}

Response exportArchive(Services& services, const Request& request)
{
    request.json();
    const auto folder = std::make_shared<TemporaryPath>(services.workspace.scratch());
    fs::create_directory(folder->path());
    const ExportChoices choices{request.integer("samples", 0, 100'000).value_or(0),
                                request.text("all_files") == "true"};
    return Response::file("application/gzip",
                          exportVersion(services, request.path.at("model"), choices, folder->path()), folder);
}

Response importArchive(Services& services, const Request& request)
{
    const auto upload = request.saveBody(services.workspace.scratch());
    return versionSummary(services.artifacts, importVersion(services, upload->path(), request.text("name")));
}

} // namespace

Routes modelTransferRoutes(Services& services)
{
    return {
        {"POST", "/models", Role::Promoter, std::bind_front(registerFiles, std::ref(services))},
        {"POST", "/models/:model/archive", Role::Viewer, std::bind_front(exportArchive, std::ref(services))},
        {"POST", "/model-archives", Role::Promoter, std::bind_front(importArchive, std::ref(services))},
    };
}

} // namespace trainyard
