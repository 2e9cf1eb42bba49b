#pragma once

#include "features/endpoints/endpoints.h"
#include "features/tracking/outside_runs.h"
#include "features/vertex/launches.h"
#include "routing/route.h"

namespace trainyard::vertex {

// What the foreign protocols are translated onto.
struct Service {
    Storage& storage;
    EventHub& events;
    Endpoints& endpoints;
    MetricIngest& ingest;
    OutsideRuns& outside;
    // The engine's own API. Going through it gives a foreign call the same checks and roles as any other.
    Routes own;
    Launches launches;
};

} // namespace trainyard::vertex
