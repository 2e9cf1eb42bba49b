#pragma once

#include "pipeline/yaml_tree.h"

namespace trainyard {

using YamlEntries = std::vector<std::pair<std::string, YamlNode>>;

// Makes a scalar that is a string even if it looks like a number or a boolean.
YamlNode yamlText(std::string text);
// Makes an unquoted scalar, whose type follows from its spelling: 1e-5 is a number and is written as 1e-5.
YamlNode yamlPlain(std::string text);
YamlNode yamlList(std::vector<YamlNode> items);
YamlNode yamlMap(const YamlEntries& entries, bool flow = false);
YamlNode yamlFrom(const Json& value);

// Writes the node on one line. With `json`, all strings are quoted, so that a JSON file stays valid JSON.
std::string flowYaml(const YamlNode& node, bool json = false);
// Writes what follows "key:" in a block map whose keys are indented by `indent`, with no final line break.
std::string blockYaml(const YamlNode& node, std::size_t indent);

} // namespace trainyard
