#pragma once

#include "store/storage.h"

// These may load the model, so they are not for the main thread.
namespace trainyard {

// Throws unless the model with that digest gives the probabilities of two classes. `positive` is one of them
// in any spelling, or empty for the model's own positive class.
api::DecisionThreshold thresholdFor(const Storage& storage, const std::string& model,
                                    const std::string& positive, double value);

// The same decision as a worker's option `threshold`, which is for the model's second class.
double thresholdOfSecondClass(const Storage& storage, const std::string& model,
                              const api::DecisionThreshold& threshold);

} // namespace trainyard
