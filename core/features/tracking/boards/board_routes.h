#pragma once

#include "routing/route.h"
#include "store/storage.h"

namespace trainyard {

Routes boardRoutes(Storage& storage);

} // namespace trainyard
