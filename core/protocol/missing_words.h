#pragma once

#include "base/text.h"

namespace trainyard {

// In lower case. What a cell may say for "no value", unless table.read's `missing` says otherwise.
inline const Strings kMissingWords = {"na",      "n/a",     "nan",   "null",   "<na>",  "#n/a",  "\\n",
                                      "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"};
// Missing among numbers, but values among words.
inline const Strings kPlaceholders = {"-", "--", "–", "—", "?", ".", "none", "nat", "n.a.", "missing"};

} // namespace trainyard
