#pragma once

#include "pipeline/yaml_tree.h"

namespace trainyard {

using YamlEntries = std::vector<std::pair<std::string, YamlNode>>;

// Text, whatever it looks like.
YamlNode yamlText(std::string text);
// Spelled exactly so, and typed by that spelling: 1e-5 is a number and stays 1e-5.
YamlNode yamlPlain(std::string text);
YamlNode yamlList(std::vector<YamlNode> items);
YamlNode yamlMap(const YamlEntries& entries, bool flow = false);
YamlNode yamlFrom(const Json& value);

// On one line. With `json`, all text is quoted, so that a JSON file stays one.
std::string flowYaml(const YamlNode& node, bool json = false);
// What follows "key:" in a block map whose keys are indented that far, without a last line break.
std::string blockYaml(const YamlNode& node, std::size_t indent);

} // namespace trainyard
