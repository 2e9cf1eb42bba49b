#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace trainyard {

// Points are stored in this layout, little-endian.
struct MetricPoint {
    std::int64_t step = 0;
    double time = 0;
    double value = 0;
};

// A summary of some points. It is stored in this layout, little-endian.
struct Extent {
    std::int64_t count = 0;
    std::int64_t nanCount = 0;
    std::int64_t aboveCount = 0; // +Infinity
    std::int64_t belowCount = 0; // -Infinity
    std::int64_t leastStep = INT64_MAX;
    std::int64_t greatestStep = INT64_MIN;
    double leastTime = INFINITY;
    double greatestTime = -HUGE_VAL;
    // The fields below cover only the finite values.
    double least = INFINITY;
    double greatest = -HUGE_VAL;
    double sum = 0;
    std::int64_t peakStep = 0; // the step of the greatest value

    std::int64_t finiteCount() const { return count - nanCount - aboveCount - belowCount; }

    void add(const MetricPoint& point)
    {
        ++count;
        leastStep = std::min(leastStep, point.step);
        greatestStep = std::max(greatestStep, point.step);
        leastTime = std::min(leastTime, point.time);
        greatestTime = std::max(greatestTime, point.time);
        if (!std::isfinite(point.value)) {
            ++(std::isnan(point.value) ? nanCount : point.value > 0 ? aboveCount : belowCount);
            return;
        }
        peakStep = point.value > greatest ? point.step : peakStep;
        least = std::min(least, point.value);
        greatest = std::max(greatest, point.value);
        sum += point.value;
    }

    void add(const Extent& other)
    {
        *this = {count + other.count,
                 nanCount + other.nanCount,
                 aboveCount + other.aboveCount,
                 belowCount + other.belowCount,
                 std::min(leastStep, other.leastStep),
                 std::max(greatestStep, other.greatestStep),
                 std::min(leastTime, other.leastTime),
                 std::max(greatestTime, other.greatestTime),
                 std::min(least, other.least),
                 std::max(greatest, other.greatest),
                 sum + other.sum,
                 other.greatest > greatest ? other.peakStep : peakStep};
    }
};

} // namespace trainyard
