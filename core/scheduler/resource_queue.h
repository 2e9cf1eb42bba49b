#pragma once

#include "base/json.h"
#include "base/text.h"
#include "scheduler/gpu_ledger.h"

#include <functional>
#include <map>
#include <set>

namespace trainyard {

// All that a step's processes need together.
struct Demand {
    int cpus = 0; // more than the machine has means all of it
    double memory = 0;
    GpuDemand gpus;
    int priority = 0;
    bool cpusFollowGpus = false;
    const void* run = nullptr; // tells runs apart
};

// Grants CPUs, memory and GPUs all at once, by priority. Runs take turns, each with its steps in the order of
// asking. What a waiting step needs is kept for it as it comes free, so small steps cannot starve a large
// one; they may pass it with the rest.
class ResourceQueue {
public:
    using Ticket = std::uint64_t;

    // They are called from dispatch(), and must not call it again.
    struct Answers {
        // {gpus}, and for a demand that sees the free ones, `visible_gpus` if some are not.
        std::function<void(const Json& placement)> granted;
        // Whenever the reason changes.
        std::function<void(const std::string& reason)> waiting;
        // This machine could never grant it. The request is gone.
        std::function<void(const std::string& reason)> refused;
    };

    ResourceQueue(int cpus, double memory) : m_cpus(cpus), m_memory(memory) {}

    // Grants nothing by itself: call dispatch() next. With an `earlier` ticket, it releases that and takes
    // its place in the order.
    Ticket request(Demand demand, Answers answers, Ticket earlier = 0);
    // For a step that is running already.
    Ticket claim(const Demand& demand, const Strings& gpus);
    // Its step has started to use these, so it holds those of them that nobody does.
    void adopt(Ticket ticket, const Strings& gpus);
    // Gives back what was granted, or withdraws the request.
    void release(Ticket ticket);
    void dispatch();
    // Grants nothing during `action`, so that all of its claims and requests are known first.
    void whilePaused(const std::function<void()>& action);
    // Takes the GPUs of a new reading of the host, and dispatches.
    void observe(const Json& reading);

    bool hasGpus() const { return !member(m_reading, "gpus").empty(); }
    int cpus() const { return m_cpus; }
    double memory() const { return m_memory; }
    int cpusInUse() const;
    double memoryInUse() const;
    Strings gpusInUse() const { return ledger().held(); }
    std::size_t waitingCount() const { return m_waiting.size(); }

private:
    enum class Obstacle : std::uint8_t { None, NoReading, FilledGpus, Gpus, Cpus, Memory, Turn };

    struct Place {
        int negatedPriority = 0;
        std::uint64_t turn = 0;
        Ticket ticket = 0;

        auto operator<=>(const Place&) const = default;
    };
    struct Request {
        Demand demand;
        Answers answers;
        Obstacle told = Obstacle::None;
    };
    struct Grant {
        int cpus = 0;
        double memory = 0;
        Strings gpus;
        double gpuMemory = 0;
        std::string likelyGpu; // the first that it sees, if it holds none
    };
    using Gpus = GpuLedger::Offer;
    struct Round;

    std::uint64_t nextTurn(const Demand& demand) const;
    GpuLedger ledger() const;
    Json grant(Ticket ticket, const Demand& demand, const Strings& gpus, Round& round);
    std::string refusal(const Demand& demand, const Gpus& gpus) const;
    Obstacle take(const Demand& demand, const Gpus& gpus, Round& round, Strings& taken) const;
    static std::string describe(Obstacle obstacle, const Demand& demand, const Gpus& gpus);

    int m_cpus;
    double m_memory;
    Json m_reading;
    OutsideGpuUse m_outside;
    // How many more readings of a released GPU may still show the memory of the step that had it.
    std::map<std::string, int> m_settling;
    bool m_paused = false;
    Ticket m_lastTicket = 0;
    std::uint64_t m_turn = 0; // the latest that was granted
    std::map<Place, Request> m_waiting;
    std::map<Ticket, Place> m_places; // until they are released
    std::map<Ticket, Grant> m_held;
};

} // namespace trainyard
