#pragma once

#include "scheduler/services.h"
#include "store/logged_models.h"

// Which of a run's metrics describe which of the models that it logs through MLflow. For the main thread.
namespace trainyard {

LoggedModelRecord addLoggedModel(Services& services, const MetricSource& source, const std::string& name);

// For points that came with the model's id. Returns whether a version of the registry has changed.
bool linkMetrics(Services& services, LoggedModelRecord model, const MetricBatch& batch);
// For those that came without one. A script scores its models either before it logs them, or after; a metric
// that it had not reported before its first model is taken to describe the newest.
bool attributeMetrics(Services& services, std::int64_t step, const MetricBatch& batch);

// Values by name.
Json metricsOfLoggedModel(Services& services, const LoggedModelRecord& model);

} // namespace trainyard
