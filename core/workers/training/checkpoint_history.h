#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace trainyard {

// Returns the step of the next checkpoint for the history. They come after one epoch, then twice as late each
// time, and at most an eighth of the training apart, so that one which stops early has some too.
inline std::int64_t nextMilestone(std::int64_t steps, std::int64_t stepsPerEpoch, std::int64_t total)
{
    return std::min(total, steps + std::min(std::max(steps, stepsPerEpoch), (total + 7) / 8));
}

// Thins sorted step numbers down to `most`, as evenly as it can. The last two always stay.
inline std::vector<std::int64_t> thinnedSteps(std::vector<std::int64_t> steps, std::size_t most)
{
    while (steps.size() > std::max<std::size_t>(most, 2)) {
        const auto gapWithout = [&](std::size_t i) { return steps[i + 1] - (i == 0 ? 0 : steps[i - 1]); };
        std::size_t least = 0;
        for (std::size_t i = 1; i + 2 < steps.size(); ++i)
            least = gapWithout(i) < gapWithout(least) ? i : least;
        steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(least));
    }
    return steps;
}

} // namespace trainyard
