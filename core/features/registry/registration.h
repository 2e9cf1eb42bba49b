#pragma once

#include "scheduler/services.h"

// The one way into the registry, for steps, folders, MLflow's client and archives.
namespace trainyard {

struct Registration {
    ModelVersion candidate;
    ChangeCause cause;
    std::vector<VersionEvaluation> evaluations;
    Json lineage; // as lineageOf() gives it
};

// Checks the names, stores all of it or nothing, and tells the clients. For the main thread.
ModelVersion registerVersion(Services& services, const Registration& registration);
// The same for one alias.
ModelVersion moveAlias(Services& services, const std::string& reference, const std::string& alias,
                       const ChangeCause& cause);
void publishRegistry(Services& services);

// The last value of each metric that the step reported.
Json lastMetricsOf(Services& services, const StepRecord& step);
// Reads a stored evaluation folder, and refuses one of another model.
VersionEvaluation storedEvaluation(const ArtifactStore& artifacts, const std::string& digest,
                                   const std::string& model);
// Throws unless they are numbers by name.
Json checkedMetrics(const Json& metrics);

} // namespace trainyard
