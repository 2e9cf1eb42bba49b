#pragma once

#include "base/json.h"
#include "pipeline/template.h"

// The expressions of a step's `if`. These functions throw on one that is not well formed.
namespace trainyard {

Template referencesIn(std::string_view condition);
std::string withReferences(std::string_view condition, const std::function<void(TemplatePart&)>& change);
// Also throws when values cannot be compared, or the result is neither true nor false.
bool holds(std::string_view condition, const std::function<Json(const TemplatePart&)>& valueOf);

} // namespace trainyard
