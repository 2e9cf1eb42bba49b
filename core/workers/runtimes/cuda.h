#pragma once

#include <c10/core/Device.h>
#include <c10/util/intrusive_ptr.h>

#include <chrono>
#include <functional>

namespace c10d {
class Backend;
class Store;
} // namespace c10d

// All that needs CUDA's own headers. A program links one of cuda.cpp, no_cuda.cpp and the tests' simulated
// device. Streams and events go through libtorch's general interface instead.
namespace trainyard::cuda {

struct CardProperties {
    std::string name;
    int capability = 0; // 86 for 8.6
    double memory = 0;
};

int deviceCount();

// These are about the calling thread's device.
CardProperties card();
void limitMemory(double bytes);
// Returns how much memory this process could still get, beyond what its allocator has cached.
double freeMemory();
void releaseCachedMemory();

// Records what `work` queues on the current stream, without running it. The result replays it in one launch,
// and keeps the memory that the work needs for as long as it lives. Work that waits for the GPU throws.
std::function<void()> recordGraph(const std::function<void()>& work);

c10::intrusive_ptr<c10d::Backend> connect(const c10::intrusive_ptr<c10d::Store>& store, int rank, int size,
                                          std::chrono::seconds timeout);

} // namespace trainyard::cuda
