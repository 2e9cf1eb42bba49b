#pragma once

#include "routing/route.h"
#include "store/records.h"

namespace trainyard {

// `attempt`, or else the last one. Throws if the step has not run.
inline int chosenAttempt(const StepRecord& step, const Request& request)
{
    if (step.attempts == 0)
        throw Error(ErrorCode::NotFound,
                    phrase("Step '%1' has not run: it is %2.", step.name, stateName(step.state)));
    return static_cast<int>(request.integer("attempt", 1, step.attempts).value_or(step.attempts));
}

} // namespace trainyard
