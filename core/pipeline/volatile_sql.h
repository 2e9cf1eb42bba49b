#pragma once

#include "base/json.h"

namespace trainyard {

// Whether a DuckDB or SQLite query may give different results for the same tables, because it uses the time
// or random numbers. `query` is {text, values}. Returns true if in doubt.
bool isVolatileSql(const Json& query);

} // namespace trainyard
