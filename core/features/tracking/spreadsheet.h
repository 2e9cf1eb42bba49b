#pragma once

#include "base/json.h"

namespace trainyard {

// One line of CSV from an array. Null is an empty cell, and no text can be taken for a formula.
std::string csvLine(const Json& cells);

} // namespace trainyard
