#pragma once

#include "base/text.h"

namespace trainyard {

// The lines that differ, each behind "- " or "+ ", with a line of context behind two spaces, and "…" where
// lines are left out. A long answer is cut short.
Strings lineDifference(std::string_view before, std::string_view after);

} // namespace trainyard
