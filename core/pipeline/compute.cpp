#include "pipeline/compute.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace trainyard {

std::string roleName(PoolRole role)
{
    constexpr std::array kNames = {"primary", "worker", "server", "reducer", "scheduler", "evaluator"};
    return kNames.at(static_cast<std::size_t>(role));
}

int Compute::replicasOf(PoolRole role) const
{
    const auto pool = std::ranges::find(pools, role, &Pool::role);
    return pool == pools.end() ? 0 : pool->replicas;
}

std::vector<ProcessSlot> Compute::processSlots() const
{
    if (kind == GroupKind::Launcher)
        return {{&pools.front(), 0, 0, total(&Pool::gpus)}};
    int count = 0;
    for (const auto& pool : pools)
        count += pool.replicas;
    std::vector<ProcessSlot> processSlots;
    std::vector<int> nextGpu(static_cast<std::size_t>(nodes));
    for (const auto& pool : pools) {
        for (int index = 0; index < pool.replicas; ++index) {
            const int node = kind == GroupKind::Pools ? static_cast<int>(processSlots.size()) * nodes / count
                                                      : index * nodes / pool.replicas;
            processSlots.push_back({&pool, index, nextGpu[node], pool.gpus, node});
            nextGpu[node] += pool.gpus;
        }
    }
    return processSlots;
}

Strings Compute::roleNames() const
{
    Strings names;
    if (pools.size() > 1 || pools.front().role != PoolRole::Worker) {
        for (const auto& slot : processSlots())
            names.push_back(roleName(slot.pool->role));
    }
    return names;
}

} // namespace trainyard
