#pragma once

#include "routing/route.h"
#include "scheduler/event_hub.h"
#include "scheduler/extensions.h"

namespace trainyard {

// The gate, and what the evaluating steps need of the lineage.
void addComparisonSteps(Extensions& extensions, EventHub& events);

Routes comparisonRoutes(Storage& storage, EventHub& events);
Routes differenceRoutes(Storage& storage);

} // namespace trainyard
