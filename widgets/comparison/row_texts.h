#pragma once

#include "common/text_table.h"
#include "comparison/comparison.h"

namespace trainyard {

// A page of GET /comparisons/:id/rows: the row's number, the truth, each version's answer, and the columns.
TextRows rowTexts(const Comparison& comparison, const Json& page);

} // namespace trainyard
