#include "models/manifest.h"
#include "models/steps.h"
#include "models/trainer.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/ops/from_blob.h>

#include <unistd.h>

namespace trainyard {
namespace {

Examples examplesFrom(const RowBatch& rows, const ModelManifest& manifest, std::string_view part)
{
    auto inputs = encodeFeatures(manifest.features, rows);
    auto targets = encodeTarget(manifest.target, rows);
    const auto count = static_cast<std::int64_t>(rows.size());
    if (count == 0)
        return {};
    const at::Tensor allTargets = at::from_blob(targets.data(), {count}, at::kFloat);
    const at::Tensor usable = allTargets.isnan().logical_not().nonzero().squeeze(1);
    if (usable.size(0) < count) {
        logWarning(
            phrase("%1 of the %2 %3 rows are left out: their target is missing, or is a class that the "
                   "training rows lack.",
                   count - usable.size(0), count, part));
    }
    return {
        at::from_blob(inputs.data(), {count, std::ssize(inputs) / count}, at::kFloat).index_select(0, usable),
        allTargets.index_select(0, usable).to(manifest.target.isRegression() ? at::kFloat : at::kLong)};
}

TrainingSettings settingsOf(const WorkerJob& job)
{
    return {job.option("epochs"),        job.option("batch_size"),   job.with.value("patience", 0),
            job.option("learning_rate"), job.option("weight_decay"), job.option("dropout"),
            job.option("seed")};
}

} // namespace

void trainNetwork(const WorkerJob& job)
{
    at::set_num_threads(job.threads);
    // AdamW's second moments decay into denormals, which are many times slower to compute with.
    at::globalContext().setFlushDenormal(true);

    ModelManifest manifest;
    Examples training;
    Examples validation;
    {
        const RowBatch rows = readAllRows(job.inputs.at("train"));
        manifest.target = fitTarget(rows, job);
        manifest.features = fitFeatures(rows, manifest.target.name, job);
        job.option("hidden").get_to(manifest.hidden);
        training = examplesFrom(rows, manifest, "training");
    }
    if (job.inputs.contains("validation"))
        validation = examplesFrom(readAllRows(job.inputs.at("validation")), manifest, "validation");

    Network network(manifest.layerWidths());
    const RankGroup group;
    logLine(phrase("Rank %1 of %2, process %3: %4 on '%5', %6 rows, %7 inputs, %8 parameters", group.rank(),
                   group.size(), ::getpid(), manifest.target.task(), manifest.target.name, training.size(),
                   inputWidth(manifest.features), network.parameters().numel()));
    if (manifest.target.task() == "binary")
        logLine(phrase("The positive class is '%1'.", manifest.target.classes[1]));
    train(network, training, validation, settingsOf(job), group);

    if (group.isLeader()) {
        const fs::path folder = job.outputs.at("model");
        manifest.write(folder);
        writeSafetensors(folder / kModelWeightsFile, network.weights());
    }
}

} // namespace trainyard
