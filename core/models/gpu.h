#pragma once

#include <c10/core/Device.h>

#include <functional>

// All that needs CUDA's headers, apart from NCCL.
namespace trainyard {

// Makes the GPU $LOCAL_RANK, and a new stream on it, this thread's. Throws an error that says what is
// missing.
c10::Device claimGpu();
// Waits for what has been queued on that stream.
void awaitGpu();
// Records what `work` queues, without running it, as a CUDA graph. The result replays it in one launch.
std::function<void()> recordGraph(const std::function<void()>& work);
void releaseUnusedGpuMemory();

} // namespace trainyard
