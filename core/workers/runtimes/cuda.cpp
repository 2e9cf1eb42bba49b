#include "workers/runtimes/cuda.h"

#include <ATen/cuda/CUDAContextLight.h>
#include <ATen/cuda/CUDAGraph.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAFunctions.h>
#include <c10/util/ScopeExit.h>
#include <torch/csrc/distributed/c10d/ProcessGroupNCCL.hpp>

#include <cstdlib>

namespace trainyard::cuda {

namespace allocator = c10::cuda::CUDACachingAllocator;

int deviceCount()
{
    return c10::cuda::device_count();
}

CardProperties card()
{
    const cudaDeviceProp& facts = *at::cuda::getCurrentDeviceProperties();
    return {facts.name, 10 * facts.major + facts.minor, static_cast<double>(facts.totalGlobalMem)};
}

void limitMemory(double bytes)
{
    allocator::setMemoryFraction(std::min(1.0, bytes / card().memory), c10::cuda::current_device());
}

double freeMemory()
{
    const c10::DeviceIndex device = c10::cuda::current_device();
    const double allowed = allocator::getMemoryFraction(device) * card().memory -
                           static_cast<double>(allocator::getDeviceStats(device).reserved_bytes[0].current);
    return std::min(allowed,
                    static_cast<double>(c10::getDeviceAllocator(c10::kCUDA)->getMemoryInfo(device).first));
}

void releaseCachedMemory()
{
    allocator::emptyCache();
}

std::function<void()> recordGraph(const std::function<void()>& work)
{
    const auto graph = std::make_shared<at::cuda::CUDAGraph>();
    // A wait that reached CUDA would spoil the recording, from which libtorch does not recover.
    c10::cuda::warning_state().set_sync_debug_mode(c10::cuda::SyncDebugMode::L_ERROR);
    const auto allowWaits = c10::make_scope_exit(
        [] { c10::cuda::warning_state().set_sync_debug_mode(c10::cuda::SyncDebugMode::L_DISABLED); });
    // Other threads go on calling CUDA: the loader pins memory, and NCCL's watchdog polls.
    graph->capture_begin({0, 0}, cudaStreamCaptureModeThreadLocal);
    std::exception_ptr failure;
    try {
        work();
    } catch (...) {
        failure = std::current_exception();
    }
    try {
        graph->capture_end();
    } catch (...) {
        failure = failure ? failure : std::current_exception();
    }
    if (failure)
        std::rethrow_exception(failure);
    return [graph] { graph->replay(); };
}

c10::intrusive_ptr<c10d::Backend> connect(const c10::intrusive_ptr<c10d::Store>& store, int rank, int size,
                                          std::chrono::seconds timeout)
{
    ::setenv("NCCL_SOCKET_IFNAME", "=lo", 0);
    auto options = c10d::ProcessGroupNCCL::Options::create();
    options->timeout = timeout;
    return c10::make_intrusive<c10d::ProcessGroupNCCL>(store, rank, size, options);
}

} // namespace trainyard::cuda
