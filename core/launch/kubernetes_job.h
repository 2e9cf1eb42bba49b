#pragma once

#include "launch/backend.h"

namespace trainyard {

constexpr auto kJobLabel = "trainyard.io/job";
// Where pods mount the persistent volume claim that holds a shared depot.
constexpr auto kDepotMount = "/trainyard/depot";

// Returns the manifest of an Indexed Job with a pod for each node. Throws on a malformed setting.
Json kubernetesJob(const JobRequest& job, const std::string& script, const Json& settings);
// Derives the status from the Job and its pods, as `kubectl get` lists them.
JobStatus kubernetesStatus(const Json& items, int nodes);

} // namespace trainyard
