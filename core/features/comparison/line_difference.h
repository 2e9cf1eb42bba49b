#pragma once

#include "base/text.h"

namespace trainyard {

// The lines that differ, each with the prefix "- " or "+ ". Lines of context begin with two spaces, and "…"
// stands for lines that are left out. A long answer is cut short.
Strings lineDifference(std::string_view before, std::string_view after);

} // namespace trainyard
