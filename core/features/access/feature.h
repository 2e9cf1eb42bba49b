#pragma once

#include "routing/route.h"
#include "store/storage.h"

namespace trainyard {

Routes accessRoutes(Storage& storage);

} // namespace trainyard
