#pragma once

#include "workers/sql/duck.h"

// What the window shows of the view `source`.
namespace trainyard {

Json pageOfRows(Duck& duck, std::int64_t offset, std::int64_t limit);
// A histogram of each column, and its relation to `target` if the table has that column.
Json profileOfColumns(Duck& duck, const std::string& target);

} // namespace trainyard
