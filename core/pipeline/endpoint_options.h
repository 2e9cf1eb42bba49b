#pragma once

#include "pipeline/step_type.h"

namespace trainyard {

// An endpoint's settings: the flags of `endpoints deploy`, and the parameters of model.deploy.
const std::vector<Option>& endpointOptions();
// `stored` with those changes, where null goes back to the default. Throws on any that make no sense.
Json changedEndpointSettings(const Json& stored, const Json& changes);
// When a rollout ends, likewise.
const std::vector<Option>& rolloutOptions();
Json changedRolloutRules(const Json& stored, const Json& changes);
// Whether a model.deploy with these parameters starts one.
bool isRollout(const Json& with);

// The words of a command as it is typed: a JSON list, or words with double quotes around those with spaces.
Json commandIn(const std::string& typed);
std::optional<std::string> endpointNameFault(std::string_view name);

} // namespace trainyard
