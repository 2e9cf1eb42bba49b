#pragma once

#include "contract/health.h"
#include "store/database.h"

namespace trainyard {

// The steps that wait in a queue and then those that have an attempt running, each in the order of their
// runs.
std::vector<api::QueueEntry> activeSteps(Database& database);

} // namespace trainyard
