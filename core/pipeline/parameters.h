#pragma once

#include "pipeline/template.h"
#include "pipeline/yaml_tree.h"

#include <map>
#include <memory>
#include <set>

namespace trainyard {

// Values as typed after -p, by name.
using Overrides = std::map<std::string, std::string>;

// Thrown for a placeholder whose value only a run knows.
class NotYetKnown : public std::exception {};

// A list or a map that was passed as text of JSON; else the node itself.
std::shared_ptr<const YamlNode> unpacked(std::shared_ptr<const YamlNode> node);

// A pipeline's `params`, the other values that placeholders name, and their substitution. The substituting
// functions throw on a bad placeholder.
class Parameters {
public:
    Parameters(const YamlNode& declared, const Overrides& overrides, Problems& problems);

    Json toJson() const;

    // These with the values of `item`, `steps`, `status` or `run`. Without a value, they exist but are not
    // known yet.
    Parameters binding(const std::string& scope, std::optional<YamlNode> value) const;
    // What the steps inside a group see.
    Parameters inside(const YamlNode& groupParameters) const;
    std::shared_ptr<const YamlNode> valueOf(const TemplatePart& part) const;

    // A placeholder that is a whole value keeps the parameter's type.
    YamlNode substitute(const YamlNode& node) const;
    // Leaves `inputs` and `outputs` placeholders in place. A whole value that is a list gives several.
    std::vector<Template> substituteArgument(const std::string& text) const;
    // {text, values}: each placeholder becomes a bound value and never enters the SQL text.
    Json bindSql(const std::string& text) const;
    // Such a path starts at the caller's folder rather than the file's.
    bool startsWithOverride(const std::string& text) const;

private:
    using Values = std::map<std::string, std::shared_ptr<const YamlNode>>; // null until it is known

    std::string textOf(const TemplatePart& part) const;

    Values m_values;
    Values m_scopes{{"steps", {}}, {"status", {}}, {"run", {}}};
    std::set<std::string> m_overridden;
};

} // namespace trainyard
