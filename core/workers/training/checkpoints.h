#pragma once

#include "model_format/manifest.h"
#include "protocol/worker_job.h"
#include "workers/runtimes/safetensors.h"
#include "workers/training/early_stopping.h"

#include <future>

namespace trainyard {

// How far a training is. The learning rate, the data's position and all randomness follow from `steps`.
struct Progress {
    std::int64_t steps = 0;
    std::int64_t epochs = 0; // that have been validated
    double epochLoss = 0;    // summed over the rows of the epoch so far
    EarlyStopping stopping;
    NamedTensors bestWeights; // those that are frozen may be left out
};

// It holds nothing of one rank or strategy, so any number of workers can go on from it.
struct Checkpoint {
    Progress progress;
    NamedTensors weights;
    at::Tensor optimiserState;
    at::Tensor lossScale; // undefined unless the precision is float16
};

// The two newest checkpoints of one job, in $AIP_CHECKPOINT_DIR.
class CheckpointStore {
public:
    CheckpointStore(const WorkerJob& job, const ModelManifest& manifest);

    static bool isAvailable();
    // The newest one that is whole. With `warns`, it logs what it passes over.
    std::optional<Checkpoint> newest(bool warns);
    // Writes it while the training goes on, so its tensors must be copies. It first waits for the one before.
    void save(Checkpoint checkpoint);
    // Throws if the last one could not be written.
    void awaitSaved();

private:
    void write(const Checkpoint& checkpoint);

    fs::path m_folder;
    std::string m_job;    // what makes two jobs the same
    std::string m_prefix; // of this job's files
    fs::path m_lastWhole;
    std::future<void> m_saving;
};

} // namespace trainyard
