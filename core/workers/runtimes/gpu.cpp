#include "workers/runtimes/gpu.h"

#include "base/process.h"
#include "workers/runtimes/cuda.h"

#include <ATen/Context.h>
#include <ATen/ops/ones.h>
#include <c10/core/impl/VirtualGuardImpl.h>

namespace trainyard {
namespace {

void requireKernels(c10::Device gpu)
{
    try {
        at::ones({1}, gpu).cpu();
    } catch (const c10::Error& error) {
        if (std::string_view(error.what()).find("no kernel image") == std::string_view::npos)
            throw;
        const cuda::CardProperties card = cuda::card();
        throw badInput(phrase("The CUDA worker has no kernels for the %1 (compute capability %2).", card.name,
                              card.capability / 10.0));
    }
}

} // namespace

bool hasGpuGrant()
{
    return parseInteger(environmentValue("TRAINYARD_GPUS")).value_or(0) > 0;
}

c10::Device claimGpu(bool exact)
{
    return claimGpu(exact, parseInteger(environmentValue("LOCAL_RANK")).value_or(0));
}

c10::Device claimGpu(bool exact, std::int64_t index)
{
    if (const int visible = cuda::deviceCount(); index < 0 || index >= visible)
        throw badInput(phrase("This process needs GPU %1, but CUDA finds %2. It takes NVIDIA's driver 525 or "
                              "later; check that, and CUDA_VISIBLE_DEVICES.",
                              index, visible));
    const c10::Device gpu(c10::kCUDA, static_cast<c10::DeviceIndex>(index));
    at::Context& context = at::globalContext();
    context.lazyInitDevice(c10::kCUDA);
    context.setBenchmarkCuDNN(!exact);
    context.setDeterministicCuDNN(exact);
    context.setAllowTF32CuDNN(!exact);

    const c10::impl::VirtualGuardImpl devices(c10::kCUDA);
    devices.setDevice(gpu);
    // A graph cannot be recorded on the default stream.
    devices.exchangeStream(newGpuStream());
    // CUDA's own context is part of a share too.
    constexpr double kContextBytes = 5e8;
    if (const auto share = parseNumber(environmentValue("TRAINYARD_GPU_MEMORY")))
        cuda::limitMemory(std::max(*share - kContextBytes, *share / 2));
    requireKernels(gpu);
    return gpu;
}

c10::Stream currentGpuStream()
{
    const c10::impl::VirtualGuardImpl devices(c10::kCUDA);
    return devices.getStream(devices.getDevice());
}

c10::Stream newGpuStream()
{
    const c10::impl::VirtualGuardImpl devices(c10::kCUDA);
    return devices.getStreamFromGlobalPool(devices.getDevice());
}

void awaitGpu()
{
    currentGpuStream().synchronize();
}

} // namespace trainyard
