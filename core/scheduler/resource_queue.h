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

// Grants a step's CPUs, memory and GPUs all at once, by priority. Runs take turns, and a run's steps are
// served in the order in which they asked. Resources that come free are reserved for a waiting step, so small
// steps cannot starve a large one. They may overtake it with the resources that it does not need.
class ResourceQueue {
public:
    using Ticket = std::uint64_t;

    // These callbacks are called from dispatch(), and must not call it again.
    struct Answers {
        // Receives {gpus}. A demand with `seesFree` also gets `visible_gpus` if some GPUs are not free.
        std::function<void(const Json& placement)> granted;
        // Called whenever the reason changes.
        std::function<void(const std::string& reason)> waiting;
        // Called if this machine could never grant the request. The request is dropped.
        std::function<void(const std::string& reason)> refused;
    };

    ResourceQueue(int cpus, double memory) : m_cpus(cpus), m_memory(memory) {}

    // Grants nothing by itself: call dispatch() next. An `earlier` ticket is released, and the new request
    // takes its place in the queue.
    Ticket request(Demand demand, Answers answers, Ticket earlier = 0);
    // Reserves the resources of a step that is already running.
    Ticket claim(const Demand& demand, const Strings& gpus);
    // Call it when the ticket's step has started to use these GPUs. The step then holds those that were free.
    void adopt(Ticket ticket, const Strings& gpus);
    // Gives back what was granted, or withdraws the request.
    void release(Ticket ticket);
    void dispatch();
    // Grants nothing during `action`, so that all of its claims and requests are known first.
    void whilePaused(const std::function<void()>& action);
    // Updates the GPUs from a new reading of the host, and dispatches.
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
        std::string likelyGpu; // the first GPU that the step sees, if it holds none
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
    std::uint64_t m_turn = 0; // the latest turn that was granted
    std::map<Place, Request> m_waiting;
    std::map<Ticket, Place> m_places; // kept until the ticket is released
    std::map<Ticket, Grant> m_held;
};

} // namespace trainyard
