#include "features/runs/feature.h"
#include "scheduler/worker_runner.h"
#include "store/storage.h"

namespace trainyard {
namespace {

// The order of the rows follows from the seed, so a step that is running or has failed has its batches too.
WorkerJob jobFor(const Storage& storage, const Request& request)
{
    Reader reader(storage.workspace);
    const StepRecord step =
        reader.runs.step(reader.runs.run(request.path.at("run")).id, request.path.at("step"));
    WorkerJob job{"batch.rows", member(step.keyParts, "with")};
    if (!step.uses.starts_with("train.") || !job.with.contains("batch_size"))
        throw Error(
            ErrorCode::NotFound,
            phrase("Step '%1' has no batches on record: only the built-in networks do, once they have begun.",
                   step.name));
    job.with["step"] = request.path.at("number");
    const std::string table = step.keyParts.at("inputs").at("train");
    job.inputs["train"] = {storage.artifacts.path(table), table, step.links.at("train")};
    if (const auto model = step.outputs.find("model"); model != step.outputs.end())
        job.inputs["model"] = {storage.artifacts.path(model->second.digest)};
    return job;
}

Response readBatch(const Storage& storage, const Request& request)
{
    const auto result = std::make_shared<TemporaryPath>(storage.workspace.scratch());
    WorkerJob job = jobFor(storage, request);
    job.outputs["json"] = result->path();
    runWorker("trainyard-model", job, storage.workspace.scratch());
    return Response::file("application/json", result->path(), result);
}

} // namespace

Routes batchRoutes(Storage& storage)
{
    return {{"GET", "/runs/:run/steps/:step/batches/:number", Role::Viewer,
             std::bind_front(readBatch, std::cref(storage))}};
}

} // namespace trainyard
