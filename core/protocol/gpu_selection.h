#pragma once

#include "base/json.h"
#include "base/text.h"

namespace trainyard {

// Returns the reading's responsive GPUs that `selection` names, in that order. `selection` is a value of
// CUDA_VISIBLE_DEVICES, in which an entry is nvidia-smi's index or the start of a UUID. As in CUDA, the list
// ends at the first entry that matches nothing. Without a selection, all GPUs are returned.
std::vector<Json> selectedGpus(const Json& reading, const std::optional<std::string>& selection);
std::optional<std::string> gpuSelectionIn(const std::map<std::string, std::string>& variables);
Strings uuidsOf(const std::vector<Json>& gpus);

// Whether the GPU is a MIG slice of a card. A process can use only one slice, and NCCL cannot connect slices.
inline bool isGpuSlice(const Json& gpu)
{
    return gpu.contains("slice");
}

double usedShareOfGpu(const Json& gpu);

// Whether more than half of the GPU's memory is in use. A desktop or an idle notebook holds some memory
// without making the GPU useless.
inline bool isFilledGpu(const Json& gpu)
{
    return usedShareOfGpu(gpu) > 0.5;
}

// Returns the variables for a process that may use only `bytes` of a GPU's memory.
std::map<std::string, std::string> gpuShareVariables(double bytes);

// Why the CUDA worker cannot run on that GPU of the reading. Empty if it can, or if the driver does not say.
std::string cudaWorkerFault(const Json& reading, const Json& gpu);

} // namespace trainyard
