#include "base/error.h"
#include "models/gpu.h"

// Takes the place of gpu.cpp where libtorch has no CUDA.
namespace trainyard {
namespace {

Error noCuda()
{
    return badInput(
        "This build of Trainyard has no CUDA. Build it again with TRAINYARD_TORCH=cuda, on a machine "
        "with an NVIDIA driver.");
}

} // namespace

c10::Device claimGpu()
{
    throw noCuda();
}

void awaitGpu()
{
    throw noCuda();
}

std::function<void()> recordGraph(const std::function<void()>&)
{
    throw noCuda();
}

void releaseUnusedGpuMemory()
{
    throw noCuda();
}

} // namespace trainyard
