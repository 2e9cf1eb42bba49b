#pragma once

#include "pipeline/template.h"

#include <map>

namespace trainyard {

enum class PoolRole : std::uint8_t { Primary, Worker, Server, Reducer, Scheduler, Evaluator };

std::string roleName(PoolRole role);

// Processes of one step that are alike. The amounts are for each of them.
struct Pool {
    PoolRole role = PoolRole::Worker;
    int replicas = 1;
    int cpus = 1;
    int gpus = 0;
    double memory = 0; // bytes
    // A command's, which are the step's unless the pool has its own.
    std::vector<Template> run;
    std::map<std::string, Template> env;
};

// One process of a step.
struct ProcessSlot {
    const Pool* pool = nullptr;
    int index = 0;    // within its pool
    int firstGpu = 0; // among those of its node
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
    double gpuMemory = 0;        // bytes of each GPU; 0 takes them whole
    bool seesFreeGpus = false;   // it is the user's code, and says nothing of GPUs
    bool cpusFollowGpus = false; // it says nothing of CPUs, so a machine with few for each GPU gives fewer
    std::string target = kLocalTarget;
    int nodes = 1; // always 1 on the local target

    bool isRemote() const { return target != kLocalTarget; }
    // 0 when no pool has that role.
    int replicasOf(PoolRole role) const;
    // By rank.
    std::vector<ProcessSlot> processSlots() const;
    int processCount() const { return static_cast<int>(processSlots().size()); }
    // By rank; empty when all are workers.
    Strings roleNames() const;

    template <typename Amount>
    Amount total(Amount Pool::* amount) const
    {
        Amount sum = 0;
        for (const auto& pool : pools)
            sum += pool.*amount * pool.replicas;
        return sum;
    }

    // What the fullest node needs.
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
