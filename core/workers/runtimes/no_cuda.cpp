// Takes the place of cuda.cpp where libtorch has no CUDA.
#include "protocol/worker_programs.h"
#include "workers/runtimes/cuda.h"

#include <torch/csrc/distributed/c10d/Backend.hpp>

namespace trainyard::cuda {

int deviceCount()
{
    throw badInput(kNoCudaWorker);
}

CardProperties card()
{
    throw badInput(kNoCudaWorker);
}

void limitMemory(double /*bytes*/)
{
    throw badInput(kNoCudaWorker);
}

double freeMemory()
{
    throw badInput(kNoCudaWorker);
}

void releaseCachedMemory()
{
    throw badInput(kNoCudaWorker);
}

std::function<void()> recordGraph(const std::function<void()>& /*work*/)
{
    throw badInput(kNoCudaWorker);
}

c10::intrusive_ptr<c10d::Backend> connect(const c10::intrusive_ptr<c10d::Store>& /*store*/, int /*rank*/,
                                          int /*size*/, std::chrono::seconds /*timeout*/)
{
    throw badInput(kNoCudaWorker);
}

} // namespace trainyard::cuda
