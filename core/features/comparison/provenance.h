#pragma once

#include "contract/lineage.h"

namespace trainyard {

struct ProvenanceStep : api::LineageStep {
    std::optional<std::string> trial; // the name of the best trial, if the step was tuned
    std::optional<std::int64_t> rows; // how many it read from its files

    // Groups and loops only pass on what the steps inside them made.
    bool doesWork() const { return parameters.has_value(); }
};

using ProvenanceSteps = std::vector<ProvenanceStep>;

// How one version was made.
struct Provenance {
    std::string reference;
    std::string digest; // of the model
    ProvenanceSteps steps;
};

// Replaces each tuned step with its best trial, which takes the step's name.
ProvenanceSteps withTrialsFolded(const api::Lineage& lineage);

// The step that made the model; null if the version has no steps.
const ProvenanceStep* trainingStep(const Provenance& version);

} // namespace trainyard
