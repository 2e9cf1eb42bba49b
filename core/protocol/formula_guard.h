#pragma once

#include <string_view>

namespace trainyard {

// A spreadsheet takes a cell that starts like this for a formula; a leading apostrophe keeps it text.
constexpr std::string_view kFormulaStarts = "=+-@\t\r";

} // namespace trainyard
