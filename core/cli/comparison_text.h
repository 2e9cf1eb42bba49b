#pragma once

#include "contract/comparison_details.h"

// The answers of the comparison routes, for a terminal.
namespace trainyard {

std::string describeMetrics(const api::Comparison& comparison);
std::string describeConfusion(const api::Comparison& comparison);
std::string describeCurves(const api::Comparison& comparison);
std::string describeThresholds(const api::Comparison& comparison);
std::string describeResiduals(const api::Comparison& comparison);

std::string describeRows(const api::Comparison& comparison, const api::ComparedRows& page);
std::string describeSlices(const api::Comparison& comparison, const api::ComparedSlices& view);
std::string describeExplanations(const api::ComparedExplanations& view);
std::string describeImportance(const api::ComparedImportance& view);
std::string describeLatency(const api::ComparedLatency& view);

} // namespace trainyard
