#pragma once

#include "features/endpoints/endpoint_change.h"
#include "features/endpoints/endpoints.h"
#include "protocol/endpoint_config.h"
#include "protocol/worker_job.h"

#include <mutex>

// These wait for an endpoint's process, so they are not for the main thread.
namespace trainyard {

// Where this machine reaches what listens on the settings' `host`.
std::string reachableHost(const Json& settings);

// Its view, with what its front says of the versions now.
Json endpointStatus(Endpoints& endpoints, const std::string& name);
// What its process says of itself. Null if that does not answer.
Json frontStatus(const EndpointConfig& config);
// Why the endpoint's process does not serve that configuration; empty unless it has refused it.
std::string refusalOfConfig(const EndpointConfig& config);
// With that version alone, and without the contract if it cannot keep that.
EndpointConfig configWithOnly(EndpointConfig config, const ServedModel& model);
// {status, answer, seconds}. It is left out of the log.
Json tryEndpoint(const EndpointConfig& config, const Json& body);
// Runs one of trainyard-endpoint's jobs, and gives its report.
Json runEndpointJob(const Workspace& workspace, WorkerJob job, const EndpointConfig& config);
// A row that its main version takes: the middle value of each field. Null for a user's own server.
Json exampleInstance(const EndpointConfig& config);
const ServedModel& mainModelOf(const EndpointConfig& config);

} // namespace trainyard
