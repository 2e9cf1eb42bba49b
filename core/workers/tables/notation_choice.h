#pragma once

#include "workers/tables/column_profile.h"

namespace trainyard {

// A column's notation in one file. If the values allow two readings, `numberDoubt` or `dateDoubt` says which
// option settles it. That error applies only if the column turns out to hold numbers, or dates.
struct NotationChoice {
    Notation notation;
    std::optional<Error> numberDoubt;
    std::optional<Error> dateDoubt;
};

// The options come first, then the column's own values, then the file's other columns, and then the model.
std::vector<NotationChoice> chooseNotations(const CellSource& file, const Strings& names,
                                            const std::vector<ColumnRequest>& requests,
                                            const std::vector<NotationEvidence>& evidence);

// Throws if the file's last row holds the sums of the others.
void refuseTotalRow(const CellSource& file, std::int64_t lastRow,
                    const std::vector<NotationEvidence>& evidence);
Error totalRowError(std::int64_t row);

} // namespace trainyard
