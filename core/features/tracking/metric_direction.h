#pragma once

#include <cstdint>
#include <string>

namespace trainyard {

enum class Better : std::uint8_t { Unknown, Lower, Higher };

// Knows the common metrics, also inside a longer name such as val_loss or eval/F1-macro.
Better builtInDirection(const std::string& metric);

} // namespace trainyard
