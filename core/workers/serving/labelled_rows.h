#pragma once

#include "protocol/endpoint_config.h"
#include "workers/statistics/predictions.h"

namespace trainyard {

// One row of a request, with the answer that it got and the truth that came later.
struct LabelledRow {
    std::string id;
    std::size_t row = 0;
    double time = 0; // when the request arrived
    double labelled = 0;
    std::string model;    // NAME@VERSION
    std::string instance; // as JSON
    Json prediction;
    std::string label;
};

// Oldest request first. Of several labels for a row, the last counts.
std::vector<LabelledRow> readLabelledRows(const EndpointConfig& config);
void appendLabelledRows(const EndpointConfig& config, const std::vector<LabelledRow>& rows);

// Converts each list of answers into the Predictions that the gate's statistics take. Returns an empty list
// if the answers cannot be scored.
std::vector<Predictions> predictionsOf(const EndpointConfig& config, const Strings& labels,
                                       const std::vector<std::vector<Json>>& answers);

// Returns the metric that a gate uses by default.
std::string usualMetricOf(const std::vector<Predictions>& versions);

} // namespace trainyard
