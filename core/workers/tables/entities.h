#pragma once

#include "workers/tables/duck.h"

namespace trainyard {

// Returns the column of the view `source` that identifies people or accounts with several rows each, if there
// is one, and logs a warning. A random split would test a model on people that it has memorised.
Strings repeatingEntity(Duck& duck, const Columns& columns, const std::string& except);

} // namespace trainyard
