#pragma once

#include "pipeline/template.h"

#include <map>

namespace trainyard {

enum class PoolRole : std::uint8_t { Primary, Worker, Server, Reducer, Scheduler, Evaluator };

std::string roleName(PoolRole role);

// A set of identical processes in one step. The CPUs, GPUs and memory are per process.
struct Pool {
    PoolRole role = PoolRole::Worker;
    int replicas = 1;
    int cpus = 1;
    int gpus = 0;
    double memory = 0; // bytes
    // For a command step. They come from the step unless the pool sets its own.
    std::vector<Template> run;
    std::map<std::string, Template> env;
};

// One process of a step.
struct ProcessSlot {
    const Pool* pool = nullptr;
    int index = 0;    // within its pool
    int firstGpu = 0; // index among the step's GPUs on this node
    int gpus = 0;
    int node = 0;
};

constexpr auto kLocalTarget = "local";

enum class GroupKind : std::uint8_t {
    Alone,
    Ranks,    // `workers` and a strategy
    Pools,    // `pools`
    Launcher, // one process, such as torchrun, which starts the workers itself
};

// What a step's `compute` asks for.
struct Compute {
    std::vector<Pool> pools{Pool()}; // in the order of their ranks
    GroupKind kind = GroupKind::Alone;
    std::string strategy = "all-reduce";
    bool asynchronous = false;
    int priority = 0;
    double gpuMemory = 0;      // bytes per GPU; 0 reserves whole GPUs
    bool seesFreeGpus = false; // the step runs the user's code and does not set `gpus`
    // The step does not set `cpus`, so it gets fewer on a machine that has few CPUs per GPU.
    bool cpusFollowGpus = false;
    bool takesAllCpus = false; // of this machine
    std::string target = kLocalTarget;
    int nodes = 1; // always 1 on the local target

    bool isRemote() const { return target != kLocalTarget; }
    // Returns 0 if no pool has this role.
    int replicasOf(PoolRole role) const;
    // Returns one slot per process, in rank order.
    std::vector<ProcessSlot> processSlots() const;
    int processCount() const { return static_cast<int>(processSlots().size()); }
    // Returns each process's role, in rank order, or an empty list if all are workers.
    Strings roleNames() const;

    template <typename Amount>
    Amount total(Amount Pool::* amount) const
    {
        Amount sum = 0;
        for (const auto& pool : pools)
            sum += pool.*amount * pool.replicas;
        return sum;
    }

    // Returns the largest amount that any one node needs.
    template <typename Amount>
    Amount perNode(Amount Pool::* amount) const
    {
        if (nodes == 1)
            return total(amount);
        std::map<int, Amount> sums;
        Amount most = 0;
        for (const auto& slot : processSlots())
            most = std::max(most, sums[slot.node] += slot.pool->*amount);
        return most;
    }
};

} // namespace trainyard
