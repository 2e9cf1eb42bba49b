#include "models/gpu.h"

#include "base/process.h"

#include <ATen/Context.h>
#include <ATen/cuda/CUDAGraph.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAFunctions.h>
#include <c10/cuda/CUDAStream.h>

namespace trainyard {

c10::Device claimGpu()
{
    const std::int64_t index = parseInteger(environmentValue("LOCAL_RANK")).value_or(0);
    const int visible = c10::cuda::device_count();
    if (index < 0 || index >= visible) {
        throw badInput(phrase("This process needs GPU %1, but CUDA finds %2. Check the NVIDIA driver and "
                              "CUDA_VISIBLE_DEVICES.",
                              index, visible));
    }
    const c10::Device gpu(c10::kCUDA, static_cast<c10::DeviceIndex>(index));
    at::globalContext().lazyInitDevice(c10::kCUDA);
    at::globalContext().setBenchmarkCuDNN(true);
    c10::cuda::set_device(gpu.index());
    // A graph cannot be recorded on the default stream.
    c10::cuda::setCurrentCUDAStream(c10::cuda::getStreamFromPool(false, gpu.index()));
    return gpu;
}

void awaitGpu()
{
    c10::cuda::getCurrentCUDAStream().unwrap().synchronize();
}

std::function<void()> recordGraph(const std::function<void()>& work)
{
    const auto graph = std::make_shared<at::cuda::CUDAGraph>();
    // A graph has a memory pool of its own.
    awaitGpu();
    releaseUnusedGpuMemory();
    // Other threads go on calling CUDA: the loader pins memory, and NCCL's watchdog polls.
    graph->capture_begin({0, 0}, cudaStreamCaptureModeThreadLocal);
    try {
        work();
    } catch (...) {
        graph->capture_end();
        throw;
    }
    graph->capture_end();
    return [graph] { graph->replay(); };
}

void releaseUnusedGpuMemory()
{
    c10::cuda::CUDACachingAllocator::emptyCache();
}

} // namespace trainyard
