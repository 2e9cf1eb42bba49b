#pragma once

#include "features/targets/feature.h"
#include "features/tracking/metric_ingest.h"

namespace trainyard {

// Examines each running step every few seconds, and raises what it finds as alerts.
void addDiagnosis(Extensions& extensions, MetricIngest& ingest);
Routes diagnosisRoutes(HostMonitor& monitor, Targets& targets, const Workspace& workspace);

} // namespace trainyard
