#pragma once

#include "contract/route.h"

namespace trainyard::api {

struct Notice {
    std::int64_t id = 0;
    double time = 0;
    std::string kind;
    std::string subject; // a run, a trigger, a model or an endpoint
    std::string text;
};

} // namespace trainyard::api
