#pragma once

#include "pipeline/tuning/early_stopping.h"
#include "pipeline/tuning/tuning.h"
#include "store/study_store.h"

namespace trainyard {

// What a trial has reported of its study's metric so far.
struct TrialScore {
    double value = NAN;
    LossRecord record;
};

// `step` is the instance that did the work. It reads every point, so it is not for the main thread.
TrialScore scoreOf(Database& database, std::int64_t step, const Tuning& tuning);
// Returns the best of the trials that succeeded, and the earliest among equals. Null if none succeeded.
const TrialRecord* bestTrial(const std::vector<TrialRecord>& trials, const Tuning& tuning);

} // namespace trainyard
