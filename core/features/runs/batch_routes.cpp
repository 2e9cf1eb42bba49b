#include "contract/batches.h"
#include "features/runs/feature.h"
#include "scheduler/worker_runner.h"
#include "store/storage.h"

namespace trainyard {
namespace {

// The order of the rows follows from the seed, so a step that is running or has failed has its batches too.
WorkerJob batchJobFor(const Workspace& workspace, const api::TrainingBatchRef& asked)
{
    Reader reader(workspace);
    const StepRecord step = reader.runs.step(reader.runs.run(asked.run).id, asked.step);
    WorkerJob job{"batch.rows", member(step.keyParts, "with")};
    if (!step.uses.starts_with("train.") || !job.with.contains("batch_size"))
        throw Error(
            ErrorCode::NotFound,
            phrase("Step '%1' has no batches on record: only the built-in networks do, once they have begun.",
                   step.name));
    job.with["step"] = toText(asked.number);
    const std::string table = step.keyParts.at("inputs").at("train");
    job.inputs["train"] = {reader.artifacts.path(table), table, step.links.at("train")};
    if (const auto model = step.outputs.find("model"); model != step.outputs.end())
        job.inputs["model"] = {reader.artifacts.path(model->second.digest)};
    return job;
}

api::TrainingBatch readBatch(const Workspace& workspace, const api::TrainingBatchRef& asked)
{
    const TemporaryPath result(workspace.scratch());
    WorkerJob job = batchJobFor(workspace, asked);
    job.outputs["json"] = result.path();
    runWorker("trainyard-model", job, workspace.scratch());
    return api::decodeReport<api::TrainingBatch>(parseJson(readFile(result.path()), "The batch"));
}

} // namespace

Routes batchRoutes(Storage& storage)
{
    return {serve(api::getTrainingBatch, readBatch, storage.workspace)};
}

} // namespace trainyard
