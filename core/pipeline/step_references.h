#pragma once

#include "pipeline/pipeline.h"
#include "pipeline/yaml_tree.h"

namespace trainyard {

// Changes what a step's text says of other steps and of parameters. A link whose step is emptied goes.
struct Redirection {
    // For `inputs` and, without a port, `after`.
    std::function<void(Link&)> link;
    // For placeholders and the condition.
    std::function<void(TemplatePart&)> mention;

    static Redirection ofRenames(const std::map<std::string, std::string>& newIds);

    // Steps inside a group are left alone, since they cannot see outside it.
    YamlNode applyTo(YamlNode step) const;
};

} // namespace trainyard
