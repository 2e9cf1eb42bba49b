#pragma once

#include "contract/tracking.h"
#include "store/storage.h"

namespace trainyard {

// Throws on an unknown column, or on a filter that cannot be applied.
api::RunTable runTable(Reader& reader, const api::RunQuery& query);
std::string csvOf(const api::RunTable& table);

api::ColumnChoices columnChoices(Reader& reader);

} // namespace trainyard
