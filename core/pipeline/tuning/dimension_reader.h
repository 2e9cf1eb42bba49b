#pragma once

#include "pipeline/step_type.h"
#include "pipeline/tuning/search_space.h"
#include "pipeline/yaml_tree.h"

namespace trainyard {

// Reads one entry of `space`, whose parameters are already substituted. Throws at the first mistake.
Dimension readDimension(const std::string& name, const YamlNode& written, const StepType& type);

} // namespace trainyard
