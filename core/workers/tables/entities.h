#pragma once

#include "workers/tables/duck.h"

namespace trainyard {

// The column of the view `source` that names people or accounts with several rows each, if there is one. A
// random split would test a model on those whom it has learnt by heart. It warns of what it finds.
Strings repeatingEntity(Duck& duck, const Columns& columns, const std::string& except);

} // namespace trainyard
