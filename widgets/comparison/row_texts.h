#pragma once

#include "comparison/comparison.h"
#include "kit/text_table.h"

namespace trainyard {

// A page of GET /comparisons/:id/rows: the row's number, the truth, each version's answer, and the columns.
TextRows rowTexts(const Comparison& comparison, const Json& page);

} // namespace trainyard
