#pragma once

#include "base/error.h"

namespace trainyard {

bool isOutOfMemory(const std::exception& exception);
// Also true if a library refuses a tensor because it has too many values.
bool isTooLarge(const std::exception& exception);
// Leaves out libtorch's backtrace.
Error errorForUser(const std::exception& exception);

} // namespace trainyard
