#pragma once

#include "base/json.h"
#include "base/text.h"

namespace trainyard {

// The GPUs of a reading that answer, and that a value of CUDA_VISIBLE_DEVICES names, in its order. An entry
// is nvidia-smi's index or the start of a UUID. As in CUDA, the list ends at one that names nothing. No value
// selects all.
std::vector<Json> selectedGpus(const Json& reading, const std::optional<std::string>& selection);
std::optional<std::string> gpuSelectionIn(const std::map<std::string, std::string>& variables);
Strings uuidsOf(const std::vector<Json>& gpus);

// A part of a card under MIG. A process can use only one, and NCCL cannot join them.
inline bool isGpuSlice(const Json& gpu)
{
    return gpu.contains("slice");
}

double usedShareOfGpu(const Json& gpu);

// A desktop or an idle notebook holds some memory without making a GPU useless.
inline bool isFilledGpu(const Json& gpu)
{
    return usedShareOfGpu(gpu) > 0.5;
}

// For a process that has that many bytes of a card.
std::map<std::string, std::string> gpuShareVariables(double bytes);

// Why the CUDA worker cannot run on that GPU of the reading. Empty if it can, or if the driver does not say.
std::string cudaWorkerFault(const Json& reading, const Json& gpu);

} // namespace trainyard
