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

    // Moves time from computing to waiting: the host counted it as computing, but the GPU spent it on an
    // exchange.
    void wasWaiting(double seconds)
    {
        const double moved = std::min(seconds, m_seconds[1]);
        m_seconds[1] -= moved;
        m_seconds[2] += moved;
    }

    bool isDue() const { return m_seconds[0] + m_seconds[1] + m_seconds[2] >= 0.5; }

    // Returns the times since the previous line, and resets them.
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
