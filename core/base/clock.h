#pragma once

#include <chrono>

namespace trainyard {

// Seconds since the Unix epoch: the one form in which times are stored and sent.
inline double now()
{
    return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

} // namespace trainyard
