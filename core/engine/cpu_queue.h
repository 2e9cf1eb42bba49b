#pragma once

#include <cstdint>
#include <functional>
#include <map>

namespace trainyard {

// $TRAINYARD_CPUS, else what the affinity mask and the container's quota allow.
int availableCpus();

// Hands out CPUs in the order of asking, so a large request is not starved by small ones. A request for more
// than the machine has gets the whole machine.
class CpuQueue {
public:
    using Ticket = std::uint64_t;

    explicit CpuQueue(int capacity) : m_capacity(capacity) {}

    // Grants nothing by itself: call dispatch() next.
    Ticket request(int cpus, std::function<void()> granted);
    // For a step that is running already.
    Ticket claim(int cpus);
    // Gives back what was granted, or withdraws the request.
    void release(Ticket ticket);
    void dispatch();

    bool isWaiting(Ticket ticket) const { return m_waiting.contains(ticket); }
    int capacity() const { return m_capacity; }
    int inUse() const { return m_inUse; }
    std::size_t waitingCount() const { return m_waiting.size(); }

private:
    struct Request {
        int cpus;
        std::function<void()> granted;
    };

    int m_capacity;
    int m_inUse = 0;
    Ticket m_lastTicket = 0;
    std::map<Ticket, Request> m_waiting;
    std::map<Ticket, int> m_held;
};

} // namespace trainyard
