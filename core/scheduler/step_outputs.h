#pragma once

#include "scheduler/attempt.h"
#include "store/storage.h"

namespace trainyard {

// Moves what an attempt wrote into the artifact store. Throws when an output is absent or not of its type.
Artifacts storeOutputs(const AttemptContext& context);

// Combines the outputs of a loop's iterations, in order: values into a list, and anything else into a folder.
// Not for the main thread.
Artifacts collectOutputs(Storage& storage, const std::vector<Port>& ports,
                         const std::vector<Artifacts>& iterations);
// Returns the input that a one_of step passes on, and the step's outputs. Throws unless exactly one input is
// present.
std::pair<std::string, Artifacts> choiceAmong(const Step& step, const Artifacts& inputs);

} // namespace trainyard
