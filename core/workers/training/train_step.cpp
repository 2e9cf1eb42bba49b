#include "base/process.h"
#include "protocol/peer_stop.h"
#include "workers/runtimes/gpu.h"
#include "workers/runtimes/images/image_cells.h"
#include "workers/runtimes/target.h"
#include "workers/runtimes/torch_errors.h"
#include "workers/training/checkpoints.h"
#include "workers/training/feature_fitting.h"
#include "workers/training/ranks/meeting.h"
#include "workers/training/ranks/peer_watch.h"
#include "workers/training/ranks/stop_signal.h"
#include "workers/training/steps.h"
#include "workers/training/strategies/scheduler.h"
#include "workers/training/strategies/shard_servers.h"
#include "workers/training/trainer.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>

#include <malloc.h>
#include <unistd.h>

namespace trainyard {
namespace {

void tuneProcess(int threads)
{
    at::set_num_threads(threads);
    // AdamW's second moments decay into denormals, which are many times slower to compute with.
    at::globalContext().setFlushDenormal(true);
    // Each step frees what the next allocates. Handing it back to the system costs a fault for every page.
    ::mallopt(M_MMAP_THRESHOLD, 32 << 20);
    ::mallopt(M_TRIM_THRESHOLD, 1 << 30);
}

// Leaves the manifest and the examples in the working folder, for all the workers of this node.
void prepareData(const WorkerJob& job)
{
    const JobInput& table = job.inputs.at("train");
    ModelManifest manifest{.target = fitTarget(table, job),
                           .hasModule = job.files.contains("module"),
                           .layers = job.texts("layers")};
    if (job.uses == "train.images") {
        manifest.image = fitImageInput(table, job);
    } else {
        fitFeatures(table, manifest, job);
        if (!manifest.hasModule && !job.with.contains("layers"))
            manifest.layers = perceptronLayers(job.option("hidden"), job.with.value("dropout", 0.0));
    }
    Examples::prepare(job, "train", manifest);
    Examples::prepare(job, "validation", manifest);
    manifest.write(".");
}

// False if it was asked to stop.
bool work(const WorkerJob& job, const TrainingSettings& settings, const ProcessLayout& layout,
          const RankLink* everyone, RankGroup& workers, at::Device device)
{
    if (spansNodes() ? environmentValue("LOCAL_RANK") == "0" : workers.isLeader())
        prepareData(job);
    workers.waitForAll();
    ModelManifest manifest = ModelManifest::read(".");
    const Examples examples(job, "train", manifest);
    const Examples validation(job, "validation", manifest);
    const DataOrder order{settings.seed, examples.size(), settings.batchSize};
    manifest.order = order;

    const JobInput module = manifest.hasModule ? job.files.at("module") : JobInput();
    Network network(manifest, {module, job.texts("freeze"), settings.seed, device});
    if (network.weights().learnedCount() == 0)
        throw badInput(
            "The module has no parameter left to learn. Take some out of `freeze`, or add `layers`.");
    logLine(phrase("Rank %1 of %2, process %3, on %4: %5 on '%6', %7 rows, %8 inputs, %9 parameters",
                   workers.rank(), workers.size(), ::getpid(), device.str(), manifest.target.task(),
                   manifest.target.name, examples.size(),
                   manifest.image ? manifest.image->shape.text() : toText(inputWidth(manifest.features)),
                   network.weights().learnedCount()));
    logPositiveClass(manifest.target.classes);
    if (const std::int64_t parts = layout.asynchronous ? 1 : workers.size();
        !network.weights().tracked().empty() && order.sizeOfBatch(0) < 2 * parts * settings.accumulation)
        logWarning("Some passes have one row, which batch norm cannot normalise after a dense layer. Raise "
                   "`batch_size`, or lower `workers` or `accumulation`.");
    if (!train({job, settings, manifest, order, examples, validation, network, layout, workers, everyone}))
        return false;

    if (workers.isLeader()) {
        const fs::path folder = job.outputs.at("model");
        manifest.write(folder);
        writeFile(folder / kModelWeightsFile, Safetensors{network.weights().snapshot()}.encode());
        if (manifest.hasModule)
            writeFile(folder / kModelModuleFile, readFile(module.path));
    }
    return true;
}

void serve(const TrainingSettings& settings, const ProcessLayout& layout, const RankLink& everyone)
{
    // The workers need it until their checkpoint is written.
    if (CheckpointStore::isAvailable())
        listenForStop();
    if (layout.hasScheduler() && layout.rank == layout.scheduler())
        runScheduler(layout, everyone);
    else
        serveShard(layout, everyone, settings);
}

} // namespace

void trainNetwork(const WorkerJob& job)
{
    tuneProcess(job.threads);
    const TrainingSettings settings(job);
    const auto layout = ProcessLayout::fromEnvironment();
    PeerWatch peers(layout);
    const auto everyone =
        layout.servers > 0 ? std::make_unique<RankLink>("everyone", layout.rank, layout.size()) : nullptr;
    if (!layout.isWorker()) {
        serve(settings, layout, *everyone);
        peers.finishTogether();
        return;
    }

    const std::int64_t gpus = parseInteger(environmentValue("TRAINYARD_GPUS")).value_or(0);
    if (gpus > 1)
        throw badInput("Each worker trains on one GPU. Set `gpus: 1`, and `workers` to the number of GPUs.");
    const at::Device device = gpus == 1 ? claimGpu(settings.repeatable) : at::kCPU;
    RankGroup workers(layout, device);
    try {
        const bool finished = work(job, settings, layout, everyone.get(), workers, device);
        peers.finishTogether();
        if (!finished && !stopRequested())
            logLine(kStoppedWithPeer);
        if (!finished)
            endAsStopped();
    } catch (const std::exception& exception) {
        workers.leaveIfOnGpus(exception);
        throw errorForUser(exception);
    }
}

} // namespace trainyard
