#pragma once

#include "base/clock.h"

#include <algorithm>

namespace trainyard {

// Limits shadow traffic to a small share of the time, so that it takes little from the real requests. A quiet
// endpoint mirrors all of them, and a busy one a sample.
class ShadowBudget {
public:
    // Returns whether this request may be mirrored. If so, end() must follow.
    bool begin()
    {
        constexpr double kShareOfTime = 0.02;
        constexpr int kMostAtOnce = 4;
        const double time = now();
        m_seconds = std::min(kMostSaved, m_seconds + kShareOfTime * std::max(0.0, time - m_asked));
        m_asked = time;
        if (m_seconds <= 0 || m_open >= kMostAtOnce)
            return false;
        ++m_open;
        return true;
    }

    void end(double seconds)
    {
        --m_open;
        m_seconds -= std::clamp(seconds, 0.0, kMostSaved);
    }

private:
    static constexpr double kMostSaved = 0.5;

    double m_seconds = kMostSaved;
    double m_asked = now();
    int m_open = 0;
};

} // namespace trainyard
