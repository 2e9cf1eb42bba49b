#pragma once

#include "scheduler/cache_probe.h"

namespace trainyard {

// What a run would do, step by step: {steps: {ID: {cached, reason, last_seconds, outputs}}}. It stores
// nothing. Not for the main thread.
Json forecast(Services& services, const Job& job);

} // namespace trainyard
