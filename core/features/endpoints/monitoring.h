#pragma once

#include "protocol/endpoint_config.h"
#include "protocol/worker_job.h"

// Not for the main thread.
namespace trainyard {

class Endpoints;

// Histograms, distances and live scores, as one of the served versions sees the requests; by default the main
// one.
Json monitoringReport(Endpoints& endpoints, const std::string& endpoint, const std::string& model = {});
// The same, and it raises one alert for whatever has begun to alert since the last check.
Json checkForAlerts(Endpoints& endpoints, const std::string& endpoint);
} // namespace trainyard
