#pragma once

#include "workers/sql/duck.h"

// The SQL expressions of a step's options. DuckDB parses them, so that their columns can be found and
// replaced.
namespace trainyard {

// `written` is {text, values}. Returns the expression with its values in place. Throws an error that names
// `option` unless it is one expression.
std::string expressionSql(Duck& duck, const Json& written, const std::string& option);

// Rewrites an expression over a table's `columns` as one over the raw columns that those were derived from.
// Returns nothing if it looks beyond its own row, as a window function or a subquery does.
std::optional<Derivation> derivationOf(Duck& duck, const std::string& sql, const Columns& columns);

} // namespace trainyard
