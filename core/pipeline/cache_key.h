#pragma once

#include "pipeline/submission.h"

namespace trainyard {

// Everything that a step's result depends on, as JSON. The parts are stored, so that a miss can say why.
// `inputs` has the digests by port. `program` describes a command's image or a component's interpreter.
Json keyParts(const Step& step, const Submission& submission,
              const std::map<std::string, std::string>& inputs, const Json& program);
std::string cacheKey(const Json& parts);
// What a checkpoint depends on: the same, but for where it runs, and how its processes share the work.
std::string resumeKey(Json parts);

// What differs, for people: "learning_rate 0.001 → 0.01".
Strings describeChanges(const Json& before, const Json& after);

} // namespace trainyard
