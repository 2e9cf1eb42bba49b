#pragma once

#include "contract/steering.h"
#include "store/storage.h"

// Finds the checkpoints among the files that a step has written. Not for the main thread.
namespace trainyard {

struct CheckpointFiles {
    api::SavedCheckpoint summary;
    std::map<std::string, fs::path> files; // locations, by the path that `runs files` lists
};

// Returns the built-in trainer's checkpoint that a file is, or is a shard of; empty if there is none.
fs::path trainerCheckpointOf(const fs::path& file);
// Whether a script's file is, or lies in, a checkpoint, going by its listed path.
bool looksLikeCheckpoint(const std::string& path);
// The step or epoch in a path such as checkpoint-500/model.safetensors or epoch=3-step=500.ckpt.
std::optional<std::int64_t> checkpointNumberIn(const std::string& path);

// In the order of their numbers. The files without a number, such as last.ckpt, are one checkpoint at the
// end.
std::vector<CheckpointFiles> savedCheckpointsOf(const Storage& storage, const StepRecord& step);
// Those that a fork can start from: a running script may be in the middle of writing the others.
std::vector<CheckpointFiles> settledCheckpointsOf(const Storage& storage, const StepRecord& step);

} // namespace trainyard
