#pragma once

#include "features/tracking/outside_runs.h"
#include "routing/route.h"
#include "scheduler/extensions.h"

namespace trainyard {

Reporter reporterOfRank(const AttemptContext& context, int rank);

// Points commands at the engine, and follows what all processes report.
void addTracking(Extensions& extensions, EventHub& events, MetricIngest& ingest);

Routes chartRoutes(const Workspace& workspace);
Routes logRoutes(const Workspace& workspace);
Routes mediaRoutes(const Workspace& workspace);
Routes tableRoutes(Storage& storage, EventHub& events);
Routes boardRoutes(Storage& storage);
Routes importRoutes(Storage& storage, OutsideRuns& outside, MetricIngest& ingest);
Routes wandbImportRoutes(Storage& storage, OutsideRuns& outside, MetricIngest& ingest);

} // namespace trainyard
