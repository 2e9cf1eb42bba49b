#pragma once

#include "base/json.h"

// The `filter` and `order_by` of Vertex AI's lists.
namespace trainyard::vertex {

// Takes comparisons with =, !=, <, <=, >, >= and `:`, joined by AND, OR, NOT and brackets. Throws on a field
// that it does not know, since ignoring that would give a wrong list.
void keepMatching(std::vector<Json>& items, const std::string& filter);
// Takes fields that are separated by commas, each perhaps with `desc`.
void sortAsAsked(std::vector<Json>& items, const std::string& order);

} // namespace trainyard::vertex
