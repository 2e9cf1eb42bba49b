#pragma once

#include "model_format/manifest.h"
#include "protocol/worker_job.h"
#include "workers/runtimes/safetensors.h"
#include "workers/training/early_stopping.h"

#include <future>

namespace trainyard {

// How far a training has got. The learning rate, the position in the data and all randomness follow from
// `steps`.
struct Progress {
    std::int64_t steps = 0;
    std::int64_t epochs = 0; // the epochs that have been validated
    double epochLoss = 0;    // summed over the rows of the epoch so far
    EarlyStopping stopping;
    NamedTensors bestWeights; // frozen weights may be left out
};

// A checkpoint holds nothing specific to a rank or a strategy, so any number of workers can resume from it.
struct Checkpoint {
    Progress progress;
    NamedTensors weights;
    at::Tensor optimiserState;
    at::Tensor lossScale; // undefined unless the precision is float16
};

// The checkpoints of one job, in $AIP_CHECKPOINT_DIR: the newest two and, if the engine asks for it, a
// thinned history.
class CheckpointStore {
public:
    CheckpointStore(const WorkerJob& job, const ModelManifest& manifest);

    static bool isAvailable();
    static bool keepsHistory();
    // Returns the newest intact checkpoint, or else the one that a fork begins with. With `warns`, logs those
    // that it skips.
    std::optional<Checkpoint> newest(bool warns);
    // Writes the checkpoint while the training continues, so its tensors must be copies. First waits for the
    // previous save.
    void save(Checkpoint checkpoint);
    // Throws if the last checkpoint could not be written.
    void awaitSaved();

private:
    void write(const Checkpoint& checkpoint);
    void removeOlder(const fs::path& newest) const;

    fs::path m_folder;
    std::string m_job;    // identifies the job
    std::string m_prefix; // starts the names of this job's files
    fs::path m_lastWhole;
    std::future<void> m_saving;
};

} // namespace trainyard
