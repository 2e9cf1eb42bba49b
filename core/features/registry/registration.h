#pragma once

#include "scheduler/event_hub.h"
#include "store/storage.h"

// The one way into the registry, for steps, folders, MLflow's client and archives.
namespace trainyard {

struct Registration {
    ModelVersion candidate;
    ChangeCause cause;
    std::vector<VersionEvaluation> evaluations;
    Json lineage; // as lineageOf() gives it
};

// Checks the names, stores all of it or nothing, and tells the clients. For the main thread.
ModelVersion registerVersion(Storage& storage, EventHub& events, const Registration& registration);
// The same for one alias.
ModelVersion moveAlias(Storage& storage, EventHub& events, const std::string& reference,
                       const std::string& alias, const ChangeCause& cause);

// The last value of each metric that the step reported.
Json lastMetricsOf(Storage& storage, const StepRecord& step);
// Reads a stored evaluation folder, and refuses one of another model.
VersionEvaluation storedEvaluation(const ArtifactStore& artifacts, const std::string& digest,
                                   const std::string& model);
// Throws unless they are numbers by name.
Json checkedMetrics(const Json& metrics);

} // namespace trainyard
