#pragma once

#include "pipeline/template.h"
#include "pipeline/yaml_tree.h"

#include <map>
#include <set>

namespace trainyard {

// Values as typed after -p, by name.
using Overrides = std::map<std::string, std::string>;

// A pipeline's `params`, and their substitution. The substituting functions throw on a bad placeholder.
class Parameters {
public:
    Parameters(const YamlNode& declared, const Overrides& overrides, Problems& problems);

    Json toJson() const;

    // A placeholder that is a whole value keeps the parameter's type.
    YamlNode substitute(const YamlNode& node) const;
    // Leaves `inputs` and `outputs` placeholders in place. A whole value that is a list gives several.
    std::vector<Template> substituteArgument(const std::string& text) const;
    // {text, values}: each placeholder becomes a bound value and never enters the SQL text.
    Json bindSql(const std::string& text) const;
    // Such a path starts at the caller's folder rather than the file's.
    bool startsWithOverride(const std::string& text) const;

private:
    const YamlNode& valueOf(const TemplatePart& part) const;
    std::string textOf(const TemplatePart& part) const;

    std::map<std::string, YamlNode> m_values;
    std::set<std::string> m_overridden;
};

} // namespace trainyard
