#pragma once

#include "base/json.h"

namespace trainyard {

// Whether a query of DuckDB's or SQLite's may answer differently for the same tables, because it asks for the
// time or for chance. It takes the query's {text, values}, and in doubt says yes.
bool isVolatileSql(const Json& query);

} // namespace trainyard
