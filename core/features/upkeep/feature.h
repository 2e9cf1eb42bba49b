#pragma once

#include "routing/route.h"
#include "store/storage.h"

namespace trainyard {

Routes upkeepRoutes(Storage& storage);

} // namespace trainyard
