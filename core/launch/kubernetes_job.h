#pragma once

#include "launch/backend.h"

namespace trainyard {

constexpr auto kJobLabel = "trainyard.io/job";
// Where pods see the claim that holds a shared depot.
constexpr auto kDepotMount = "/trainyard/depot";

// An Indexed Job with a pod for each node. It throws on a malformed setting.
Json kubernetesJob(const JobRequest& job, const std::string& script, const Json& settings);
// From the Job and its pods, as `kubectl get` lists them.
JobStatus kubernetesStatus(const Json& items, int nodes);

} // namespace trainyard
