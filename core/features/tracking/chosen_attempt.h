#pragma once

#include "contract/route.h"
#include "store/records.h"

namespace trainyard {

// The attempt that was asked for, or else the last one. Throws if the step has no such attempt.
inline int chosenAttempt(const StepRecord& step, std::optional<std::int64_t> asked)
{
    if (step.attempts == 0)
        throw Error(ErrorCode::NotFound,
                    phrase("Step '%1' has not run: it is %2.", step.name, stateName(step.state)));
    api::requireRange("attempt", asked, 1, step.attempts);
    return static_cast<int>(asked.value_or(step.attempts));
}

} // namespace trainyard
