#pragma once

#include "base/text.h"

#include <functional>

namespace trainyard {

struct ValueCounts {
    std::int64_t rows = 0;
    std::int64_t filled = 0;
    std::int64_t distinct = 0;
};

// Returns the column that identifies people or accounts with several rows each, if there is one, and logs a
// warning. A random split would test a model on people that it has memorised. `columns` are those of text or
// integers.
Strings repeatingEntity(const Strings& columns, const std::function<ValueCounts(const std::string&)>& count);

} // namespace trainyard
