#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace trainyard {

// An image's cell, shrunk by a whole factor until no side is longer. Nothing for bytes that are not an image.
std::optional<std::string> thumbnailOf(std::string_view cell, std::int64_t longestSide);

} // namespace trainyard
