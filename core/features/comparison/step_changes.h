#pragma once

#include "base/json.h"

#include <functional>
#include <optional>

namespace trainyard {

// The content of a stored file, if it is text of a size that is worth showing.
using TextOfDigest = std::function<std::optional<std::string>(const std::string&)>;

// As a change shows a digest. Null stays null.
Json shortDigest(const Json& digest);

// What was changed between two entries of a lineage, leaving out what only came in through their inputs.
// Each change is {kind, name, before, after}, and for a text also has `lines`.
Json stepChanges(const Json& before, const Json& after, const TextOfDigest& textOf);

} // namespace trainyard
