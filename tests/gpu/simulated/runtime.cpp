// The simulated device's streams and events for libtorch, and what models/cuda.h asks of it.
#include "base/clock.h"
#include "base/process.h"
#include "gpu/simulated/tensors.h"
#include "workers/runtimes/cuda.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/detail/CUDAHooksInterface.h>
#include <c10/core/impl/DeviceGuardImplInterface.h>

namespace trainyard::simulated {
namespace {

struct Marker {
    Progress point{};
    double time = 0;
};

std::unique_lock<std::recursive_mutex> lockMachine()
{
    return std::unique_lock(Machine::get().mutex);
}

c10::Stream streamNumbered(int number)
{
    return c10::Stream(c10::Stream::UNSAFE, chosenDevice, number);
}

int numberOf(const c10::Stream& stream)
{
    return static_cast<int>(stream.id());
}

struct Guard : c10::impl::DeviceGuardImplInterface {
    c10::DeviceType type() const override { return c10::kCUDA; }
    c10::DeviceIndex deviceCount() const noexcept override
    {
        return static_cast<c10::DeviceIndex>(cuda::deviceCount());
    }
    c10::Device exchangeDevice(c10::Device /*device*/) const override { return chosenDevice; }
    c10::Device getDevice() const override { return chosenDevice; }
    // Autograd has a thread for each device, and each of those chooses its own.
    void setDevice(c10::Device device) const override
    {
        static std::once_flag chosen;
        std::call_once(chosen, [&] { chosenDevice = device; });
    }
    void uncheckedSetDevice(c10::Device /*device*/) const noexcept override {}

    c10::Stream getStream(c10::Device /*device*/) const override
    {
        return streamNumbered(Machine::currentStream);
    }
    c10::Stream getDefaultStream(c10::Device /*device*/) const override { return streamNumbered(0); }
    c10::Stream getStreamFromGlobalPool(c10::Device /*device*/, bool /*urgent*/) const override
    {
        const auto lock = lockMachine();
        return streamNumbered(Machine::get().newStream());
    }
    c10::Stream exchangeStream(c10::Stream stream) const override
    {
        return streamNumbered(std::exchange(Machine::currentStream, numberOf(stream)));
    }
    void synchronizeStream(const c10::Stream& stream) const override
    {
        const auto lock = lockMachine();
        Machine::get().waitOnHost(Machine::get().progressOf(numberOf(stream)));
    }

    void record(void** event, const c10::Stream& stream, c10::DeviceIndex /*device*/,
                c10::EventFlag /*flag*/) const override
    {
        const auto lock = lockMachine();
        *event = *event ? *event : new Marker;
        *static_cast<Marker*>(*event) = {Machine::get().progressOf(numberOf(stream)), now()};
    }
    void block(void* event, const c10::Stream& stream) const override
    {
        const auto lock = lockMachine();
        if (event)
            Machine::get().makeWait(numberOf(stream), static_cast<Marker*>(event)->point);
    }
    bool queryEvent(void* event) const override
    {
        const auto lock = lockMachine();
        return !event || Machine::get().isDone(static_cast<Marker*>(event)->point);
    }
    void synchronizeEvent(void* event) const override
    {
        const auto lock = lockMachine();
        if (event)
            Machine::get().waitOnHost(static_cast<Marker*>(event)->point);
    }
    double elapsedTime(void* first, void* second, c10::DeviceIndex /*device*/) const override
    {
        TORCH_CHECK(queryEvent(first) && queryEvent(second), "CUDA error: device not ready");
        return 1000 * (static_cast<Marker*>(second)->time - static_cast<Marker*>(first)->time);
    }
    void destroyEvent(void* event, c10::DeviceIndex /*device*/) const noexcept override
    {
        delete static_cast<Marker*>(event);
    }
};

C10_REGISTER_GUARD_IMPL(CUDA, Guard);

} // namespace
} // namespace trainyard::simulated

namespace at {

struct CUDAHooks : CUDAHooksInterface {
    explicit CUDAHooks(CUDAHooksArgs /*arguments*/) {}

    void init() const override {}
    bool hasCUDA() const override { return true; }
    bool isBuilt() const override { return true; }
    bool hasPrimaryContext(DeviceIndex device) const override { return device == getCurrentDevice(); }
    DeviceIndex deviceCount() const override
    {
        return static_cast<DeviceIndex>(trainyard::cuda::deviceCount());
    }
    DeviceIndex getCurrentDevice() const override { return trainyard::simulated::chosenDevice.index(); }
    // The CPU's kernels draw from this one.
    const Generator& getDefaultGenerator(DeviceIndex /*device*/) const override
    {
        return detail::getDefaultCPUGenerator();
    }
    Allocator* getPinnedMemoryAllocator() const override { return trainyard::simulated::pinnedAllocator(); }
    bool isPinnedPtr(const void* address) const override { return trainyard::simulated::isPinned(address); }
};

REGISTER_CUDA_HOOKS(CUDAHooks);

} // namespace at

namespace trainyard::cuda {

using simulated::Machine;

int deviceCount()
{
    const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
    return !visible ? 4 : *visible == '\0' ? 0 : static_cast<int>(split(visible, ',').size());
}

CardProperties card()
{
    return {"Simulated GPU", Machine::get().settings.value("capability", 90), Machine::get().capacity()};
}

void limitMemory(double bytes)
{
    const auto lock = simulated::lockMachine();
    Machine::get().limitMemory(bytes);
}

double freeMemory()
{
    const auto lock = simulated::lockMachine();
    return Machine::get().freeMemory();
}

void releaseCachedMemory()
{
    const auto lock = simulated::lockMachine();
    Machine::get().waitForAll();
}

std::function<void()> recordGraph(const std::function<void()>& work)
{
    return Machine::get().record(work);
}

} // namespace trainyard::cuda
