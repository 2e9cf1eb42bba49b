#pragma once

#include "contract/monitoring.h"

// Not for the main thread.
namespace trainyard {

class Endpoints;

// Histograms, distances and live scores for one version, by default the main one. `alerts` is left empty.
api::MonitoringReport monitoringReport(Endpoints& endpoints, const std::string& endpoint,
                                       const std::string& model = {});
// The main version's report. It also raises an alert for whatever is new since the last check.
api::MonitoringReport checkForAlerts(Endpoints& endpoints, const std::string& endpoint);

} // namespace trainyard
