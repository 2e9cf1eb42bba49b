#pragma once

#include "scheduler/attempt.h"
#include "store/storage.h"

namespace trainyard {

// Moves what an attempt wrote into the artifact store. Throws when an output is absent or not of its type.
Artifacts storeOutputs(const AttemptContext& context);

// A loop's outputs from its iterations', in order: a list for values, and else a folder. Not for the main
// thread.
Artifacts collectOutputs(Storage& storage, const std::vector<Port>& ports,
                         const std::vector<Artifacts>& iterations);
// The input that a one_of step passes on, and its outputs. Throws unless there is exactly one.
std::pair<std::string, Artifacts> choiceAmong(const Step& step, const Artifacts& inputs);

} // namespace trainyard
