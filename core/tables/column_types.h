#pragma once

#include "tables/sources.h"

namespace trainyard {

// Decides each column's type from all of its values, and returns the SELECT that converts `cells`. Where the
// values allow two readings, or a few do not fit the rest, it throws an error that names the row and the
// option that settles it. A source column with an empty name is left out.
std::string typedSelect(Duck& duck, const CellSource& source, const WorkerJob& job);

// The `types` option by lower-case column name. Throws on a column that the table lacks.
std::map<std::string, std::string> requestedTypes(const Strings& names, const WorkerJob& job);
// The DuckDB type for one of the `types` option's words.
std::string duckType(const std::string& type);

} // namespace trainyard
