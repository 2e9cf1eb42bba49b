#pragma once

#include "base/json.h"

namespace trainyard {

// Formats an array as one line of CSV. Null becomes an empty cell, and text is escaped so that a spreadsheet
// cannot take it for a formula.
std::string csvLine(const Json& cells);

} // namespace trainyard
