#pragma once

#include <cstdint>
#include <string>

namespace trainyard {

enum class Better : std::uint8_t { Unknown, Lower, Higher };

// Of the well-known metrics, also with words around them, as in val_loss or eval/F1-macro.
Better builtInDirection(const std::string& metric);

} // namespace trainyard
