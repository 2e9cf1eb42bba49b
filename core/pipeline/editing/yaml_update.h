#pragma once

#include "pipeline/yaml_tree.h"

namespace trainyard {

// Turns the tree of `before` into that of `after`, by parsing only the entries that differ. `before` must
// have no duplicate keys. Returns false where the whole text has to be parsed, and the tree is then of no
// use.
bool updateTree(YamlNode& root, std::string_view before, std::string_view after);

} // namespace trainyard
