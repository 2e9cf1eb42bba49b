#include "gpu/simulated/machine.h"

#include "base/process.h"
#include "protocol/worker_job.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/core/Tensor.h>

#include <unistd.h>

namespace trainyard::simulated {
namespace {

void advance(Progress& own, const Progress& other)
{
    std::ranges::transform(own, other, own.begin(),
                           [](auto one, auto another) { return std::max(one, another); });
}

Json readSettings()
{
    const std::string text = environmentValue("SIMULATED_GPU");
    return text.empty() ? Json::object() : Json::parse(text);
}

} // namespace

thread_local int Machine::currentStream = 0;

Machine::Machine() : settings(readSettings())
{
    std::atexit([] { logLine("simulated GPU: " + jsonText(get().counts)); });
}

Machine& Machine::get()
{
    // Never destroyed, since libtorch frees tensors while the process ends.
    static auto* machine = new Machine;
    return *machine;
}

void Machine::fail(const std::string& fault)
{
    logLine("simulated GPU fault: " + fault);
    std::_Exit(70);
}

double Machine::freeMemory() const
{
    double free = m_limit - m_used;
    for (const auto& graph : m_graphs) {
        if (const auto living = graph.lock())
            free -= living->pool->reserved;
    }
    return free;
}

std::shared_ptr<Allocation> Machine::allocate(std::size_t size)
{
    const auto pool = m_recording ? m_recording->pool : nullptr;
    const auto bytes = static_cast<double>(size);
    if (bytes > freeMemory() + (pool ? pool->reserved - pool->live : 0))
        C10_THROW_ERROR(OutOfMemoryError, "CUDA out of memory on the simulated GPU.");
    (pool ? pool->live : m_used) += bytes;
    if (pool)
        pool->reserved = std::max(pool->reserved, pool->live);
    constexpr std::size_t kAlignment = 64;
    auto memory = std::make_shared<Allocation>(Allocation{
        size,
        {static_cast<char*>(std::aligned_alloc(kAlignment, (size / kAlignment + 1) * kAlignment)), std::free},
        currentStream,
        pool});
    // Its stream's earlier kernels may still be using the same bytes.
    if (!pool)
        memory->uses[{0, size, currentStream, true}] = m_streams.at(currentStream).at(currentStream);
    return memory;
}

void Machine::release(Allocation& memory)
{
    (memory.pool ? memory.pool->live : m_used) -= static_cast<double>(memory.size);
    memory.freed = true;
    for (const auto& [use, kernel] : memory.uses) {
        if (kernel > std::max(m_streams.at(memory.stream).at(use.stream), m_host.at(use.stream)) &&
            !memory.pool)
            fail("memory is freed while another stream may use it");
    }
}

void Machine::prepare(const std::vector<Region>& regions)
{
    // Recording changes nothing, but the shapes of the results are found only by computing them.
    for (const auto& region : m_recording ? regions : std::vector<Region>()) {
        if (!region.memory->pool)
            m_recording->before.try_emplace(region.memory, region.memory->bytes.get(), region.memory->size);
    }
}

void Machine::queue(const Kernel& kernel)
{
    if (!m_recording) {
        ++counts["launches"];
        check(kernel);
    } else if (currentStream == m_recording->stream) {
        m_recording->kernels.push_back(kernel);
    } else {
        fail(kernel.name + " runs on another stream than the one that is being recorded");
    }
}

void Machine::check(const Kernel& kernel)
{
    Progress& known = m_streams.at(currentStream);
    advance(known, m_host);
    const std::uint64_t number = ++known.at(currentStream);
    for (const auto& [memory, begin, end, writes] : kernel.regions) {
        if (memory->freed && !memory->pool)
            fail(kernel.name + " is replayed on memory that has been freed");
        for (const auto& [use, earlier] : memory->uses) {
            if (earlier > known.at(use.stream) && (writes || use.writes) && begin < use.end &&
                use.begin < end)
                fail(kernel.name + " does not wait for another stream that uses the same memory");
        }
        memory->uses[{begin, end, currentStream, writes}] = number;
    }
}

void Machine::whenDone(std::function<void()> action)
{
    m_deferred.push_back({m_streams.at(currentStream), std::move(action)});
}

void Machine::stall()
{
    whenDone([] {
        for (;;)
            ::pause();
    });
}

void Machine::makeWait(int stream, const Progress& point)
{
    advance(m_streams.at(stream), point);
}

bool Machine::isDone(const Progress& point) const
{
    return std::ranges::equal(point, m_host, std::less_equal());
}

void Machine::waitOnHost(const Progress& point)
{
    TORCH_CHECK(!m_recording, "called a synchronizing CUDA operation");
    advance(m_host, point);
    ++counts["waits"];
    if (std::ranges::all_of(m_streams, [&](const Progress& stream) { return isDone(stream); }))
        ++counts["waits_that_idle_the_gpu"];
    for (auto& deferred : std::exchange(m_deferred, {})) {
        if (isDone(deferred.point))
            deferred.action();
        else
            m_deferred.push_back(std::move(deferred));
    }
}

void Machine::waitForAll()
{
    Progress all{};
    for (const auto& stream : m_streams)
        advance(all, stream);
    waitOnHost(all);
}

std::function<void()> Machine::record(const std::function<void()>& work)
{
    std::unique_lock lock(mutex);
    TORCH_CHECK(currentStream != 0, "CUDA graphs must be captured on a non-default stream.");
    const auto graph = m_recording = std::make_shared<Recording>(Recording{currentStream});
    m_graphs.push_back(graph);
    at::Generator generator = at::detail::getDefaultCPUGenerator();
    const at::Tensor chance = generator.get_state();
    const auto end = [&] {
        lock.lock();
        for (const auto& [memory, bytes] : std::exchange(graph->before, {}))
            std::ranges::copy(bytes, memory->bytes.get());
        generator.set_state(chance);
        m_recording.reset();
    };
    // The backward pass has a thread of its own.
    lock.unlock();
    try {
        work();
    } catch (...) {
        end();
        throw;
    }
    end();
    ++counts["recordings"];
    return [this, graph] {
        const std::scoped_lock replaying(mutex);
        ++counts["replays"];
        for (const auto& kernel : graph->kernels) {
            check(kernel);
            kernel.run();
        }
    };
}

} // namespace trainyard::simulated
