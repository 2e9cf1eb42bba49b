#pragma once

#include "contract/endpoint_tests.h"
#include "contract/monitoring.h"

// Endpoints as the terminal shows them, from the API's answers.
namespace trainyard {

std::string describeEndpoints(const std::vector<api::Endpoint>& endpoints);
std::string describeEndpoint(const api::Endpoint& endpoint);
std::string describeRollouts(const std::vector<api::Rollout>& rollouts);
std::string describeMonitoring(const api::MonitoringReport& report);
std::string describeReplay(const api::ReplayReport& report);
std::string describeLoad(const std::vector<api::LoadLevel>& levels);

} // namespace trainyard
