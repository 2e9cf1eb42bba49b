#pragma once

#include "scheduler/step_driver.h"

namespace trainyard {

// What the steps of one pipeline, group or iteration see of each other, in a run and in a plan alike.
struct StepScope {
    // A step as it is to run, or else why it is skipped.
    struct Prepared {
        std::shared_ptr<const Step> step;
        StepInputs inputs;
        std::string skipped;
    };

    // Call it once the steps that feed `step` have ended. Throws if its condition or its values are invalid.
    Prepared prepare(const ArtifactStore& store, const Step& step, const RunRecord& run,
                     State outcomeSoFar) const;
    // Ports with nothing on them are left out.
    StepInputs follow(const std::map<std::string, Link>& links) const;

    std::string prefix; // the prefix of the steps' full names
    StepInputs groupInputs;
    // Returns null if no step has this name.
    std::function<const StepRecord*(const std::string&)> sibling;
};

} // namespace trainyard
