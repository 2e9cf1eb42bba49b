#pragma once

#include "base/process.h"

namespace trainyard {

constexpr auto kCudaWorker = "trainyard-model-cuda";
constexpr auto kNoCudaWorker =
    "The built-in steps need Trainyard's CUDA worker to use a GPU. Install the package "
    "trainyard-cuda, or run packaging/cuda.sh in Trainyard's source.";

// Holds the LD_LIBRARY_PATH that a node had before it added a worker's own libraries.
constexpr auto kNodeLibraryPathVariable = "TRAINYARD_NODE_LIBRARY_PATH";

// As siblingProgram(), but $TRAINYARD_CUDA_WORKER may name another CUDA worker.
inline fs::path workerProgram(std::string_view name)
{
    const std::string chosen = name == kCudaWorker ? environmentValue("TRAINYARD_CUDA_WORKER") : "";
    return chosen.empty() ? siblingProgram(name) : fs::path(chosen);
}

inline const char* modelWorkerName(bool onGpu)
{
    return onGpu ? kCudaWorker : "trainyard-model";
}

inline bool hasCudaWorker()
{
    return fs::exists(workerProgram(kCudaWorker));
}

} // namespace trainyard
