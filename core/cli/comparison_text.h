#pragma once

#include "base/json.h"

// The answers of the comparison routes, for a terminal.
namespace trainyard {

std::string describeMetrics(const Json& comparison);
std::string describeConfusion(const Json& comparison);
std::string describeCurves(const Json& comparison);
std::string describeThresholds(const Json& comparison);
std::string describeResiduals(const Json& comparison);

std::string describeRows(const Json& comparison, const Json& page);
std::string describeSlices(const Json& comparison, const Json& view);
std::string describeImportance(const Json& comparison, const Json& view);
std::string describeLatency(const Json& comparison, const Json& view);

} // namespace trainyard
