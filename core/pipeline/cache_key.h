#pragma once

#include "pipeline/submission.h"

namespace trainyard {

// Under `trainyard vertex`: the state of each place in a bucket that a component mentions.
constexpr auto kBucketsPart = "buckets";

// The part with the lock of a step's requirements. In a plan it is empty if they have not been locked yet.
constexpr auto kLockPart = "lock";

// Marks the parts of a step that was told to finish early. It is never cached.
constexpr auto kStoppedEarlyPart = "stopped_early";
// The commit of each model that a recipe names on Hugging Face; empty where that is not known.
constexpr auto kPretrainedPart = "pretrained";

// Returns everything that a step's result depends on, as JSON. These parts are stored, so that a cache miss
// can be explained. `inputs` has the digests by port. `program` describes a command's image or a component's
// interpreter.
Json keyParts(const Step& step, const Submission& submission,
              const std::map<std::string, std::string>& inputs, const Json& program);
std::string cacheKey(const Json& parts);
// Returns the key under which a checkpoint can be resumed. Unlike the cache key, it ignores where the step
// runs and how its processes share the work.
std::string resumeKey(Json parts);

// Describes how two results of keyParts() differ, in lines such as "learning_rate 0.001 → 0.01".
Strings describeChanges(const Json& before, const Json& after);

} // namespace trainyard
