#pragma once

#include "comparison/comparison.h"
#include "kit/text_table.h"

namespace trainyard {

// For each row: the row's number, the truth, each version's answer, and the columns.
TextRows rowTexts(const Comparison& comparison, const api::ComparedRows& page);

} // namespace trainyard
