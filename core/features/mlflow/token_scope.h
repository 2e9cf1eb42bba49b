#pragma once

#include "features/tracking/run_secrets.h"
#include "routing/route.h"
#include "store/mlflow_run_table.h"
#include "store/storage.h"

#include <set>

namespace trainyard {

// Wraps the route's handler so that a step's token can reach only the step's own run and the runs that the
// step has opened.
BoundRoute::Handler withinOwnRun(Storage& storage, const BoundRoute& route);
// Whether the request's token may reach the run with this MLflow id. Call it on the main thread.
bool mayReach(Storage& storage, const Request& request, const std::string& id);
// The run that the request's token is limited to, with the runs that it has opened. Empty if there is no
// limit.
std::string runOfStepToken(const Request& request);
// To a step, every run is in the default experiment, and the step itself has the id of the asking process.
MlflowRunRow asSeenBy(const Request& request, MlflowRunRow row);

// The experiments that a search names.
class ExperimentChoice {
public:
    ExperimentChoice(const Request& request, const Json& call);
    bool covers(const std::string& experiment) const { return m_all || m_ids.contains(experiment); }

private:
    std::set<std::string> m_ids;
    bool m_all = false;
};

// If a step sent the request, marks its attempt as having used the registry: a cached result would skip the
// step's changes to the registry, and miss what has changed there. Call this and maskSecrets() on the main
// thread.
void noteRegistryUse(Storage& storage, const Request& request);
// Masks secrets in the keys, values and descriptions of an MLflow call about that run, at any depth.
void maskSecrets(RunSecrets& secrets, const Request& request, const std::string& run, Json& call);

} // namespace trainyard
