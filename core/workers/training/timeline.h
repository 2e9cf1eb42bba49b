#pragma once

#include "protocol/metric_lines.h"

#include <array>
#include <chrono>

namespace trainyard {

// Where a worker's time goes, as the metrics timeline/data, timeline/compute and timeline/wait.
class Timeline {
public:
    enum class Activity : std::uint8_t { Data, Compute, Wait };

    // All the time since the previous call was spent on `activity`.
    void spent(Activity activity)
    {
        const auto before = std::exchange(m_lap, Clock::now());
        m_seconds[static_cast<std::size_t>(activity)] +=
            std::chrono::duration<double>(m_lap - before).count();
    }

    // That much of what the host counted as computing, a GPU spent on an exchange.
    void wasWaiting(double seconds)
    {
        const double moved = std::min(seconds, m_seconds[1]);
        m_seconds[1] -= moved;
        m_seconds[2] += moved;
    }

    bool isDue() const { return m_seconds[0] + m_seconds[1] + m_seconds[2] >= 0.5; }

    // Of the time since the previous line.
    MetricLine takeLine(std::int64_t step)
    {
        const auto [data, compute, wait] = std::exchange(m_seconds, {});
        return {.step = step,
                .values = {{"timeline/data", data}, {"timeline/compute", compute}, {"timeline/wait", wait}}};
    }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point m_lap = Clock::now();
    std::array<double, 3> m_seconds{};
};

} // namespace trainyard
