#pragma once

#include "features/comparison/step_changes.h"

namespace trainyard {

// How one version was made.
struct Provenance {
    std::string reference;
    std::string digest; // of the model
    Json steps;         // its lineage
};

// A tuned step becomes its best trial, under its own name, with the trial's name as `trial`.
Json withTrialsFolded(Json lineage);

// The entry of the lineage that made the model; null if there is none.
const Json* trainingStep(const Provenance& version);

// Both lineages as one graph: {summary, steps, links}, with the steps in the order of dependency.
Json pipelineDifference(const Provenance& baseline, const Provenance& candidate, const TextOfDigest& textOf);

} // namespace trainyard
