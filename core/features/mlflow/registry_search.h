#pragma once

#include "routing/route.h"
#include "store/storage.h"

// The registry's models and versions as MLflow's client sees them, and its searches for them.
namespace trainyard {

// The label that holds the stage which a version had in MLflow, such as Production.
constexpr auto kStageLabel = "mlflow.stage";

Json versionInMlflow(const ModelVersion& version);
Json modelInMlflow(Storage& storage, const RegisteredModel& model);
// The newest version of each of these stages, or of every stage if there are none.
Json newestOfStages(Storage& storage, const std::string& name, const Strings& stages = {});

// For the server's threads.
Response searchRegisteredModels(const Workspace& workspace, const Request& request);
Response searchModelVersions(const Workspace& workspace, const Request& request);

} // namespace trainyard
