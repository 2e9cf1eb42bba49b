#pragma once

#include "routing/route.h"

namespace trainyard {

// The OpenAPI 3.1 document of those routes.
Json openApiOf(const Routes& routes);

} // namespace trainyard
