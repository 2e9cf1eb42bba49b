#pragma once

#include "pipeline/step_type.h"
#include "pipeline/tuning/search_space.h"
#include "pipeline/yaml_tree.h"

// The options of `tune`, shared by its reader and its form in the window.
namespace trainyard {

bool canBeTuned(const StepType& type);
// Returns the keys of `tune` other than `space`.
std::vector<Option> tuneOptions(const StepType& type);
// Returns the parameters of a built-in step that may appear in `space`.
Strings tunableNames(const StepType& type);
// Infers the kind of an entry of `space` that has no `type`. `option` is null for a command.
DimensionKind impliedKind(const YamlNode& written, const Option* option);

} // namespace trainyard
