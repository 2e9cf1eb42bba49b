#include "engine/resource_queue.h"

#include "pipeline/compute.h"
#include "pipeline/tr.h"
#include "protocol/gpu_selection.h"

#include <cmath>

namespace trainyard {
namespace {

// The first reading after a release may have been taken before it.
constexpr int kSettlingReadings = 2;

std::string gpuCount(int count)
{
    return count == 1 ? Tr::tr("1 GPU") : Tr::tr("%1 GPUs", count);
}

} // namespace

// What is left as dispatch() goes down the queue, and how much of that is kept for the steps further up.
struct ResourceQueue::Round {
    int cpus;
    double memory;
    std::set<std::string> heldGpus;
    int keptCpus = 0;
    double keptMemory = 0;
    std::set<std::string> keptGpus;
};

ResourceQueue::Ticket ResourceQueue::request(Demand demand, Answers answers, Ticket earlier)
{
    release(earlier);
    const Ticket ticket = earlier != 0 ? earlier : ++m_lastTicket;
    demand.cpus = std::min(demand.cpus, m_cpus);
    const int priority = m_priorities[ticket] = demand.priority;
    m_waiting[{-priority, ticket}] = {std::move(demand), std::move(answers)};
    return ticket;
}

ResourceQueue::Ticket ResourceQueue::claim(const Demand& demand, const Strings& gpus)
{
    m_held[++m_lastTicket] = {std::min(demand.cpus, m_cpus), demand.memory, gpus};
    return m_lastTicket;
}

void ResourceQueue::release(Ticket ticket)
{
    if (const auto priority = m_priorities.extract(ticket))
        m_waiting.erase({-priority.mapped(), ticket});
    if (const auto held = m_held.extract(ticket)) {
        for (const auto& uuid : held.mapped().gpus)
            m_settling[uuid] = kSettlingReadings;
    }
}

void ResourceQueue::whilePaused(const std::function<void()>& action)
{
    m_paused = true;
    action();
    m_paused = false;
    dispatch();
}

void ResourceQueue::observe(const Json& reading)
{
    m_reading = reading;
    for (auto& gpu : m_settling)
        gpu.second = std::max(gpu.second - 1, 0);
    dispatch();
}

void ResourceQueue::dispatch()
{
    if (m_paused)
        return;
    Round round{m_cpus - cpusInUse(), m_memory - memoryInUse(), gpusInUse()};
    std::vector<std::function<void()>> news;
    for (auto next = m_waiting.begin(); next != m_waiting.end();) {
        const auto current = next++;
        auto& [demand, answers, told] = current->second;
        const Gpus gpus = demand.gpus > 0 ? gpusFor(demand, round.heldGpus) : Gpus();
        Strings taken;
        if (const std::string reason = refusal(demand, gpus); !reason.empty()) {
            news.emplace_back(std::bind_front(answers.refused, reason));
            m_waiting.erase(current);
        } else if (const Obstacle obstacle = take(demand, gpus, round, taken); obstacle == Obstacle::None) {
            m_held[current->first.second] = {demand.cpus, demand.memory, taken};
            news.emplace_back(std::bind_front(answers.granted, taken));
            m_waiting.erase(current);
        } else if (std::exchange(told, obstacle) != obstacle) {
            news.emplace_back(std::bind_front(answers.waiting, describe(obstacle, demand, gpus)));
        }
    }
    for (const auto& tell : news)
        tell();
}

ResourceQueue::Gpus ResourceQueue::gpusFor(const Demand& demand, const std::set<std::string>& held) const
{
    Gpus gpus;
    std::multimap<long, std::string> byUse;
    for (const auto& gpu : member(m_reading, "gpus")) {
        if (!isSelectedGpu(gpu, demand.visibleGpus))
            continue;
        ++gpus.present;
        const std::string uuid = gpu.at("uuid");
        if (held.contains(uuid))
            continue;
        if (!isFilledGpu(gpu))
            byUse.emplace(std::lround(usedShareOfGpu(gpu) * 50), uuid);
        else if (!m_settling.contains(uuid) || m_settling.at(uuid) == 0)
            gpus.filled.push_back(plainText(gpu.at("index")));
    }
    for (const auto& gpu : byUse)
        gpus.idle.push_back(gpu.second);
    return gpus;
}

std::string ResourceQueue::refusal(const Demand& demand, const Gpus& gpus) const
{
    if (demand.memory > m_memory)
        return Tr::tr("needs %1 of memory, but this machine has %2", bytesText(demand.memory),
                      bytesText(m_memory));
    if (demand.gpus <= gpus.present || m_reading.is_null())
        return {};
    const Json& all = member(m_reading, "gpus");
    const auto working = std::ranges::count_if(all, [](const Json& gpu) { return isSelectedGpu(gpu, {}); });
    if (working >= demand.gpus)
        return Tr::tr("needs %1, but CUDA_VISIBLE_DEVICES=%2 leaves %3", gpuCount(demand.gpus),
                      demand.visibleGpus.value_or(""), gpus.present);
    if (working < std::ssize(all))
        return Tr::tr("needs %1, but only %2 of this machine's %3 answer", gpuCount(demand.gpus), working,
                      all.size());
    return Tr::tr("needs %1, but this machine has %2", gpuCount(demand.gpus), working) +
           (all.empty() ? ". " + m_reading.value("no_gpus_because", "") : "");
}

ResourceQueue::Obstacle ResourceQueue::take(const Demand& demand, const Gpus& gpus, Round& round,
                                            Strings& taken) const
{
    if (demand.gpus > 0 && m_reading.is_null())
        return Obstacle::NoReading;
    // Nobody knows when those come free, so nothing is kept idle meanwhile.
    if (gpus.present - std::ssize(gpus.filled) < demand.gpus)
        return Obstacle::FilledGpus;

    for (const auto& uuid : gpus.idle) {
        if (std::ssize(taken) < demand.gpus && round.keptGpus.insert(uuid).second)
            taken.push_back(uuid);
    }
    // CPUs are kept only once the GPUs are there. Otherwise a queue for the GPUs would stop all other work.
    if (std::ssize(taken) < demand.gpus)
        return std::ssize(gpus.idle) < demand.gpus ? Obstacle::Gpus : Obstacle::Turn;

    if (demand.cpus > round.cpus - round.keptCpus ||
        (demand.memory > 0 && demand.memory > round.memory - round.keptMemory)) {
        round.keptCpus += demand.cpus;
        round.keptMemory += demand.memory;
        return demand.cpus > round.cpus       ? Obstacle::Cpus
               : demand.memory > round.memory ? Obstacle::Memory
                                              : Obstacle::Turn;
    }
    round.cpus -= demand.cpus;
    round.memory -= demand.memory;
    round.heldGpus.insert(taken.begin(), taken.end());
    return Obstacle::None;
}

std::string ResourceQueue::describe(Obstacle obstacle, const Demand& demand, const Gpus& gpus)
{
    switch (obstacle) {
    case Obstacle::NoReading:
        return Tr::tr("waiting for the driver to list the GPUs");
    case Obstacle::FilledGpus:
        return Tr::tr("waiting for %1: another program has filled GPU %2", gpuCount(demand.gpus),
                      join(gpus.filled));
    case Obstacle::Gpus:
        return Tr::tr("waiting for %1, in use by other steps", gpuCount(demand.gpus));
    case Obstacle::Cpus:
        return demand.cpus == 1 ? Tr::tr("waiting for 1 CPU, in use by other steps")
                                : Tr::tr("waiting for %1 CPUs, in use by other steps", demand.cpus);
    case Obstacle::Memory:
        return Tr::tr("waiting for %1 of memory, reserved by other steps", bytesText(demand.memory));
    default:
        return Tr::tr("waiting behind a step that has a higher priority or came first");
    }
}

int ResourceQueue::cpusInUse() const
{
    int cpus = 0;
    for (const auto& held : m_held)
        cpus += held.second.cpus;
    return cpus;
}

double ResourceQueue::memoryInUse() const
{
    double memory = 0;
    for (const auto& held : m_held)
        memory += held.second.memory;
    return memory;
}

std::set<std::string> ResourceQueue::gpusInUse() const
{
    std::set<std::string> gpus;
    for (const auto& held : m_held)
        gpus.insert(held.second.gpus.begin(), held.second.gpus.end());
    return gpus;
}

} // namespace trainyard
