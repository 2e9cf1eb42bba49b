#pragma once

#include "routing/route.h"
#include "scheduler/event_hub.h"
#include "scheduler/extensions.h"

namespace trainyard {

// Adds the step model.gate, and gives the evaluating steps their model's training tables.
void addComparisonSteps(Extensions& extensions, EventHub& events);

Routes comparisonRoutes(Storage& storage, EventHub& events);
Routes differenceRoutes(Storage& storage);

} // namespace trainyard
