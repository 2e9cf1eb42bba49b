#pragma once

#include "scheduler/cache_probe.h"
#include "store/storage.h"

// When a result with the right key is still not used. Each gives the reason, or nothing.
namespace trainyard {

// From the step and its run alone.
std::string reasonToBypass(const Job& job, const Step& step);
// From what `result` stored and read, as far as this machine can tell. Not for the main thread.
std::string reasonNotToReuse(Storage& storage, const Step& step, const StepRecord& result);

} // namespace trainyard
