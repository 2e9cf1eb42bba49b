#pragma once

#include "pipeline/pipeline.h"
#include "pipeline/yaml_tree.h"

namespace trainyard {

// Rewrites a step's references to other steps and to parameters. A link is removed if the callback clears its
// `step`.
struct Redirection {
    // Called for each link in `inputs`, and for each entry of `after` as a link without a port.
    std::function<void(Link&)> link;
    // Called for each reference in a placeholder or the condition.
    std::function<void(TemplatePart&)> mention;

    static Redirection ofRenames(const std::map<std::string, std::string>& newIds);

    // Steps inside a group are left alone, since they cannot see outside it.
    YamlNode applyTo(YamlNode step) const;
};

} // namespace trainyard
