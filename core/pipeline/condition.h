#pragma once

#include "base/json.h"
#include "pipeline/template.h"

// Parses and evaluates a step's `if` expression. These functions throw if it is malformed.
namespace trainyard {

Template referencesIn(std::string_view condition);
std::string withReferences(std::string_view condition, const std::function<void(TemplatePart&)>& change);
// Also throws when values cannot be compared, or the result is neither true nor false.
bool holds(std::string_view condition, const std::function<Json(const TemplatePart&)>& valueOf);

} // namespace trainyard
