#pragma once

#include "pipeline/step_type.h"
#include "pipeline/tuning/search_space.h"
#include "pipeline/yaml_tree.h"

// What `tune` may say, for its reader and its form.
namespace trainyard {

bool canBeTuned(const StepType& type);
// The keys beside `space`.
std::vector<Option> tuneOptions(const StepType& type);
// The parameters of a built-in step that a space may have.
Strings tunableNames(const StepType& type);
// What an entry of `space` is when it has no `type`. `option` is null for a command.
DimensionKind impliedKind(const YamlNode& written, const Option* option);

} // namespace trainyard
