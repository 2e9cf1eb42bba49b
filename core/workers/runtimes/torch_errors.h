#pragma once

#include "base/error.h"

namespace trainyard {

bool isOutOfMemory(const std::exception& exception);
// Also what a library refuses because a tensor has too many values for it.
bool isTooLarge(const std::exception& exception);
// Without libtorch's backtrace.
Error errorForUser(const std::exception& exception);

} // namespace trainyard
