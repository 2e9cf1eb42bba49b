#pragma once

#include "scheduler/cache_probe.h"
#include "store/storage.h"

// Reasons not to use a cached result even though its key matches. Each function returns the reason, or an
// empty text.
namespace trainyard {

// Looks only at the step and its run.
std::string reasonToBypass(const Job& job, const Step& step);
// Checks what `result` stored and read, as far as this machine can tell. Not for the main thread.
std::string reasonNotToReuse(Storage& storage, const Step& step, const StepRecord& result);

} // namespace trainyard
