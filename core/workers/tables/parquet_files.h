#pragma once

#include "workers/sql/duck.h"
#include "workers/tables/reading_options.h"

namespace trainyard {

// The query for the rows of a Parquet relation, with `types` and `missing` applied.
std::string selectFromParquet(Duck& duck, const std::string& relation, const ReadingOptions& options);

} // namespace trainyard
