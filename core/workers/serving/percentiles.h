#pragma once

#include "base/json.h"

#include <algorithm>
#include <vector>

namespace trainyard {

// {p50, p95, p99}, or nulls.
inline Json percentilesOf(std::vector<double> seconds)
{
    std::ranges::sort(seconds);
    const auto at = [&](std::size_t percent) {
        return seconds.empty() ? Json() : Json(seconds[(seconds.size() - 1) * percent / 100]);
    };
    return {{"p50", at(50)}, {"p95", at(95)}, {"p99", at(99)}};
}

} // namespace trainyard
