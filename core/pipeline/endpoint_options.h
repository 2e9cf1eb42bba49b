#pragma once

#include "pipeline/step_type.h"

namespace trainyard {

// An endpoint's settings: the flags of `endpoints deploy`, and the parameters of model.deploy.
const std::vector<Option>& endpointOptions();
// Returns `stored` with `changes` applied; null resets a setting to its default. Throws on invalid settings.
Json changedEndpointSettings(const Json& stored, const Json& changes);
// The rules that decide when a rollout ends. Changes are applied as for the endpoint's settings.
const std::vector<Option>& rolloutOptions();
Json changedRolloutRules(const Json& stored, const Json& changes);
// Whether a model.deploy step with these parameters starts a rollout.
bool isRollout(const Json& with);

// Splits a typed command into arguments. The text is a JSON list, or words with double quotes around any
// that contain spaces.
Json commandIn(const std::string& typed);
std::optional<std::string> endpointNameFault(std::string_view name);

} // namespace trainyard
