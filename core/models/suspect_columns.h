#pragma once

#include "models/features.h"
#include "models/target.h"

namespace trainyard {

// Warns of inputs that train without an error and give a useless model: identifiers, and copies of the
// target.
void warnOfSuspectColumns(const RowBatch& rows, const Features& features, const Target& target);

// Warns of the target's classes that no row of a table has. `counts` are by class.
void warnOfAbsentClasses(const Target& target, const std::vector<std::int64_t>& counts,
                         std::string_view table);

} // namespace trainyard
