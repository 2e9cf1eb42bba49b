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

std::vector<Seat> Compute::seats() const
{
    if (kind == GroupKind::Launcher)
        return {{&pools.front(), 0, 0, total(&Pool::gpus)}};
    int count = 0;
    for (const auto& pool : pools)
        count += pool.replicas;
    std::vector<Seat> seats;
    std::vector<int> nextGpu(static_cast<std::size_t>(nodes));
    for (const auto& pool : pools) {
        for (int index = 0; index < pool.replicas; ++index) {
            const int node = kind == GroupKind::Pools ? static_cast<int>(seats.size()) * nodes / count
                                                      : index * nodes / pool.replicas;
            seats.push_back({&pool, index, nextGpu[node], pool.gpus, node});
            nextGpu[node] += pool.gpus;
        }
    }
    return seats;
}

Strings Compute::roleNames() const
{
    Strings names;
    if (pools.size() > 1 || pools.front().role != PoolRole::Worker) {
        for (const auto& seat : seats())
            names.push_back(roleName(seat.pool->role));
    }
    return names;
}

std::optional<double> parseBytes(std::string_view text)
{
    const auto unitStart = std::min(text.find_first_not_of("0123456789. "), text.size());
    const auto amount = parseNumber(trimmed(text.substr(0, unitStart)));
    const std::string unit = lowered(trimmed(text.substr(unitStart)));
    const auto power = unit.empty() ? std::string_view::npos : std::string_view("kmgt").find(unit[0]);
    if (!amount || power == std::string_view::npos || !contains(Strings{"", "b", "i", "ib"}, unit.substr(1)))
        return std::nullopt;
    return *amount * std::pow(unit.find('i') == std::string::npos ? 1000 : 1024, power + 1);
}

std::string bytesText(double bytes)
{
    if (bytes < 1000)
        return phrase("%1 B", std::lround(bytes));
    constexpr std::array kUnits = {"kB", "MB", "GB", "TB"};
    std::size_t unit = 0;
    for (bytes /= 1000; bytes >= 999.5 && unit + 1 < kUnits.size(); ++unit)
        bytes /= 1000;
    return phrase("%1 %2", roundedText(bytes, 3), kUnits.at(unit));
}

} // namespace trainyard
