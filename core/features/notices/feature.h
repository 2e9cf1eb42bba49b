#pragma once

#include "features/notices/notifications.h"
#include "routing/route.h"

namespace trainyard {

Routes noticeRoutes(Storage& storage);

} // namespace trainyard
