#pragma once

#include "features/endpoints/endpoint_change.h"
#include "protocol/endpoint_config.h"
#include "protocol/worker_job.h"

#include <mutex>

// These wait for an endpoint's process, so they are not for the main thread.
namespace trainyard {

struct Services;

// Where this machine reaches what listens on the settings' `host`.
std::string reachableHost(const Json& settings);

// Its view, with what its front says of the versions now.
Json endpointStatus(Services& services, const std::string& name);
// Returns when the change is in effect. If it cannot be, the endpoint stays as it was, and this throws why.
Json changeEndpoint(Services& services, const std::string& name, const EndpointChange& change);
// One change at a time is made to an endpoint.
std::unique_lock<std::timed_mutex> awaitTurnAt(const std::string& name);
// Returns when what is stored is being served, or has been refused, which the endpoint's status then says.
void awaitStoredState(Services& services, const std::string& name);
// Why the endpoint's process does not serve that configuration; empty unless it has refused it.
std::string refusalOfConfig(const EndpointConfig& config);
// With that version alone, and without the contract if it cannot keep that.
EndpointConfig configWithOnly(EndpointConfig config, const ServedModel& model);
// {status, answer, seconds}. It is left out of the log.
Json tryEndpoint(const EndpointConfig& config, const Json& body);
// Runs one of trainyard-endpoint's jobs, and gives its report.
Json runEndpointJob(const Services& services, WorkerJob job, const EndpointConfig& config);
// A row that its main version takes: the middle value of each field. Null for a user's own server.
Json exampleInstance(const EndpointConfig& config);
const ServedModel& mainModelOf(const EndpointConfig& config);

} // namespace trainyard
