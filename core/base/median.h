#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace trainyard {

// There must be a value.
inline double medianOf(std::vector<double> values)
{
    std::ranges::sort(values);
    return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

} // namespace trainyard
