#pragma once

#include "store/logged_models.h"
#include "store/storage.h"

// Which of a run's metrics describe which of the models that it logs through MLflow. For the main thread.
namespace trainyard {

LoggedModelRecord addLoggedModel(Storage& storage, const MetricSource& source, const std::string& name);

// For points that came with the model's id. Returns whether a version of the registry has changed.
bool linkMetrics(Storage& storage, LoggedModelRecord model, const MetricBatch& batch);
// For those that came without one. A script scores its models either before it logs them, or after; a metric
// that it had not reported before its first model is taken to describe the newest.
bool attributeMetrics(Storage& storage, std::int64_t step, const MetricBatch& batch);

// Values by name.
Json metricsOfLoggedModel(Storage& storage, const LoggedModelRecord& model);

} // namespace trainyard
