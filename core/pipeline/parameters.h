#pragma once

#include "pipeline/template.h"
#include "pipeline/yaml_tree.h"

#include <map>
#include <memory>
#include <set>

namespace trainyard {

// Values as typed after -p, by name.
using Overrides = std::map<std::string, std::string>;

// Thrown for a placeholder whose value is known only at run time.
class NotYetKnown : public std::exception {};

// Parses a scalar that holds a JSON list or map. Returns any other node unchanged.
std::shared_ptr<const YamlNode> unpacked(std::shared_ptr<const YamlNode> node);

// Holds a pipeline's `params` and the other values that placeholders can refer to, and substitutes them. The
// substituting functions throw on a bad placeholder.
class Parameters {
public:
    Parameters(const YamlNode& declared, const Overrides& overrides, Problems& problems);

    Json toJson() const;

    // Returns a copy in which `scope` (`item`, `steps`, `status` or `run`) has this value. Without a value,
    // the scope exists but is not known yet.
    Parameters binding(const std::string& scope, std::optional<YamlNode> value) const;
    // Returns the parameters that the steps inside a group see.
    Parameters inside(const YamlNode& groupParameters) const;
    std::shared_ptr<const YamlNode> valueOf(const TemplatePart& part) const;

    // A value that consists of one placeholder keeps the parameter's type.
    YamlNode substitute(const YamlNode& node) const;
    // Leaves `inputs` and `outputs` placeholders in place. If the text is one placeholder for a list, each
    // item becomes an argument.
    std::vector<Template> substituteArgument(const std::string& text) const;
    // Returns {text, values}. Each placeholder becomes a bound value and never enters the SQL text.
    Json bindSql(const std::string& text) const;
    // Whether the text starts with an overridden parameter. Such a path is relative to the caller's folder
    // rather than the pipeline file's.
    bool startsWithOverride(const std::string& text) const;

private:
    using Values = std::map<std::string, std::shared_ptr<const YamlNode>>; // null until it is known

    std::string textOf(const TemplatePart& part) const;

    Values m_values;
    Values m_scopes{{"steps", {}}, {"status", {}}, {"run", {}}};
    std::set<std::string> m_overridden;
};

} // namespace trainyard
