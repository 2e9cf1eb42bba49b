#include "engine/cpu_queue.h"

#include "base/process.h"

#include <QThread>

#include <cmath>
#include <fstream>

namespace trainyard {

int availableCpus()
{
    if (const auto chosen = parseInteger(environmentValue("TRAINYARD_CPUS")); chosen && *chosen > 0)
        return static_cast<int>(std::min<std::int64_t>(*chosen, 65536));
    double quota = 0;
    double period = 0;
    std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period;
    const int allowed = QThread::idealThreadCount();
    return quota > 0 && period > 0 ? std::min(allowed, static_cast<int>(std::ceil(quota / period))) : allowed;
}

CpuQueue::Ticket CpuQueue::request(int cpus, std::function<void()> granted)
{
    m_waiting[++m_lastTicket] = {std::min(cpus, m_capacity), std::move(granted)};
    return m_lastTicket;
}

CpuQueue::Ticket CpuQueue::claim(int cpus)
{
    m_inUse += m_held[++m_lastTicket] = std::min(cpus, m_capacity);
    return m_lastTicket;
}

void CpuQueue::release(Ticket ticket)
{
    m_waiting.erase(ticket);
    if (const auto held = m_held.extract(ticket))
        m_inUse -= held.mapped();
}

void CpuQueue::dispatch()
{
    while (!m_waiting.empty() && m_inUse + m_waiting.begin()->second.cpus <= m_capacity) {
        const auto next = m_waiting.extract(m_waiting.begin());
        m_inUse += m_held[next.key()] = next.mapped().cpus;
        next.mapped().granted();
    }
}

} // namespace trainyard
