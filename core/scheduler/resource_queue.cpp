#include "scheduler/resource_queue.h"

#include "base/units.h"
#include "pipeline/compute.h"
#include "protocol/gpu_selection.h"
#include "qt/tr.h"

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
    GpuLedger gpus;
    int keptCpus = 0;
    double keptMemory = 0;
    std::set<std::string> keptGpus;
};

ResourceQueue::Ticket ResourceQueue::request(Demand demand, Answers answers, Ticket earlier)
{
    const std::uint64_t turn = m_places.contains(earlier) ? m_places.at(earlier).turn : nextTurn(demand);
    release(earlier);
    const Ticket ticket = earlier != 0 ? earlier : ++m_lastTicket;
    demand.cpus = std::min(demand.cpus, m_cpus);
    const Place place = m_places[ticket] = {-demand.priority, turn, ticket};
    m_waiting[place] = {std::move(demand), std::move(answers)};
    return ticket;
}

// A run with a thousand steps waiting has booked a thousand turns, and a newcomer shares the first of them.
std::uint64_t ResourceQueue::nextTurn(const Demand& demand) const
{
    for (auto last = m_waiting.rbegin(); last != m_waiting.rend(); ++last) {
        const auto& [place, waiting] = *last;
        if (waiting.demand.run == demand.run && waiting.demand.priority == demand.priority)
            return std::max(place.turn, m_turn) + 1;
    }
    return m_turn + 1;
}

ResourceQueue::Ticket ResourceQueue::claim(const Demand& demand, const Strings& gpus)
{
    m_held[++m_lastTicket] = {std::min(demand.cpus, m_cpus), demand.memory, gpus, demand.gpus.memory};
    if (demand.cpusFollowGpus)
        m_held[m_lastTicket].cpus = cpusBesideGpus(demand.cpus, demand.gpus.count, m_cpus, m_reading);
    return m_lastTicket;
}

void ResourceQueue::adopt(Ticket ticket, const Strings& gpus)
{
    const Strings held = gpusInUse();
    for (const auto& uuid : gpus) {
        if (m_held.contains(ticket) && !contains(held, uuid))
            m_held.at(ticket).gpus.push_back(uuid);
    }
}

void ResourceQueue::release(Ticket ticket)
{
    if (const auto place = m_places.extract(ticket))
        m_waiting.erase(place.mapped());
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
    m_outside.update(reading, gpusInUse());
    for (auto& gpu : m_settling)
        gpu.second = std::max(gpu.second - 1, 0);
    dispatch();
}

void ResourceQueue::dispatch()
{
    if (m_paused)
        return;
    Round round{m_cpus - cpusInUse(), m_memory - memoryInUse(), ledger()};
    std::vector<std::function<void()>> news;
    for (auto next = m_waiting.begin(); next != m_waiting.end();) {
        const auto current = next++;
        auto& [demand, answers, told] = current->second;
        if (demand.cpusFollowGpus)
            demand.cpus = cpusBesideGpus(demand.cpus, demand.gpus.count, m_cpus, m_reading);
        const Gpus gpus = demand.gpus.count > 0 ? round.gpus.offer(m_reading, demand.gpus) : Gpus();
        Strings taken;
        if (const std::string reason = refusal(demand, gpus); !reason.empty()) {
            news.emplace_back(std::bind_front(answers.refused, reason));
            m_waiting.erase(current);
        } else if (const Obstacle obstacle = take(demand, gpus, round, taken); obstacle == Obstacle::None) {
            m_turn = std::max(m_turn, current->first.turn);
            news.emplace_back(
                std::bind_front(answers.granted, grant(current->first.ticket, demand, taken, round)));
            m_waiting.erase(current);
        } else if (std::exchange(told, obstacle) != obstacle) {
            news.emplace_back(std::bind_front(answers.waiting, describe(obstacle, demand, gpus)));
        }
    }
    for (const auto& tell : news)
        tell();
}

GpuLedger ResourceQueue::ledger() const
{
    GpuLedger found(m_outside);
    for (const auto& [ticket, held] : m_held) {
        found.hold(held.gpus, held.gpuMemory);
        found.expectUse(held.likelyGpu);
    }
    for (const auto& [uuid, readings] : m_settling) {
        if (readings > 0)
            found.distrust(uuid);
    }
    return found;
}

Json ResourceQueue::grant(Ticket ticket, const Demand& demand, const Strings& gpus, Round& round)
{
    Grant& held = m_held[ticket] = {demand.cpus, demand.memory, gpus, demand.gpus.memory};
    Json placement = {{"gpus", gpus}};
    if (demand.gpus.seesFree && !member(m_reading, "gpus").empty()) {
        const auto view = round.gpus.freeView(m_reading, demand.gpus);
        const Strings seen = view.value_or(uuidsOf(selectedGpus(m_reading, demand.gpus.selection)));
        round.gpus.expectUse(held.likelyGpu = seen.empty() ? "" : seen.front());
        if (view)
            placement["visible_gpus"] = *view;
    }
    return placement;
}

std::string ResourceQueue::refusal(const Demand& demand, const Gpus& gpus) const
{
    if (demand.memory > m_memory)
        return Tr::tr("needs %1 of memory, but this machine has %2", bytesText(demand.memory),
                      bytesText(m_memory));
    if (demand.gpus.count <= gpus.present || m_reading.is_null())
        return {};
    const Json& all = member(m_reading, "gpus");
    if (!gpus.refusal.empty())
        return Tr::tr("needs %1. %2", gpuCount(demand.gpus.count), gpus.refusal);
    const auto working = std::ssize(selectedGpus(m_reading, {}));
    if (working >= demand.gpus.count)
        return Tr::tr("needs %1, but CUDA_VISIBLE_DEVICES=%2 leaves %3", gpuCount(demand.gpus.count),
                      demand.gpus.selection.value_or(""), gpus.present);
    if (working < std::ssize(all))
        return Tr::tr("needs %1, but only %2 of this machine's %3 answer", gpuCount(demand.gpus.count),
                      working, all.size());
    return Tr::tr("needs %1, but this machine has %2", gpuCount(demand.gpus.count), working) +
           (all.empty() ? ". " + m_reading.value("no_gpus_because", "") : "");
}

ResourceQueue::Obstacle ResourceQueue::take(const Demand& demand, const Gpus& gpus, Round& round,
                                            Strings& taken) const
{
    if (m_reading.is_null() &&
        (demand.gpus.count > 0 || (demand.gpus.seesFree && !round.gpus.held().empty())))
        return Obstacle::NoReading;
    // Nobody knows when those come free, so nothing is kept idle meanwhile.
    if (gpus.present - std::ssize(gpus.filled) < demand.gpus.count)
        return Obstacle::FilledGpus;

    for (const auto& uuid : gpus.available) {
        if (std::ssize(taken) < demand.gpus.count && round.keptGpus.insert(uuid).second)
            taken.push_back(uuid);
    }
    // CPUs are kept only once the GPUs are there. Otherwise a queue for the GPUs would stop all other work.
    if (const auto lacking = demand.gpus.count - std::ssize(taken); lacking > 0) {
        // Otherwise a stream of small shares would keep a card for ever.
        round.keptGpus.insert(gpus.shared.begin(),
                              gpus.shared.begin() + std::min(lacking, std::ssize(gpus.shared)));
        return std::ssize(gpus.available) < demand.gpus.count ? Obstacle::Gpus : Obstacle::Turn;
    }

    if ((demand.cpus > 0 && demand.cpus > round.cpus - round.keptCpus) ||
        (demand.memory > 0 && demand.memory > round.memory - round.keptMemory)) {
        round.keptCpus += demand.cpus;
        round.keptMemory += demand.memory;
        return demand.cpus > round.cpus       ? Obstacle::Cpus
               : demand.memory > round.memory ? Obstacle::Memory
                                              : Obstacle::Turn;
    }
    round.cpus -= demand.cpus;
    round.memory -= demand.memory;
    round.gpus.hold(taken, demand.gpus.memory);
    for (const auto& uuid : taken)
        round.keptGpus.erase(uuid);
    return Obstacle::None;
}

std::string ResourceQueue::describe(Obstacle obstacle, const Demand& demand, const Gpus& gpus)
{
    switch (obstacle) {
    case Obstacle::NoReading:
        return Tr::tr("waiting for the driver to list the GPUs");
    case Obstacle::FilledGpus:
        return Tr::tr("waiting for %1: another program has filled GPU %2", gpuCount(demand.gpus.count),
                      join(gpus.filled));
    case Obstacle::Gpus:
        return Tr::tr("waiting for %1, in use by other steps", gpuCount(demand.gpus.count));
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

} // namespace trainyard
