#pragma once

#include <algorithm>
#include <cmath>

namespace trainyard {

// How often background work is repeated, in seconds.
struct Pace {
    double pause = 0;
    double longest = HUGE_VAL; // from one start to the next, however slow the work is

    // News may have `asked` for a sooner start, but slow work takes only a part of the time.
    double waitAfter(double took, double asked = HUGE_VAL) const
    {
        return std::min(std::clamp(asked, 4 * took, pause + 20 * took), std::max(pause, longest - took));
    }
};

// No request leaves the window unseen.
inline Pace monitoringPace(double window)
{
    return {.pause = std::clamp(window / 24, 1.0, 900.0), .longest = window / 2};
}

} // namespace trainyard
