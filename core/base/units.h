#pragma once

#include "base/text.h"

namespace trainyard {

// Parses a size such as 512MB or 4Gi. Units are powers of 1,000, or of 1,024 with an i.
std::optional<double> parseBytes(std::string_view text);
std::string bytesText(double bytes);
// Parses a duration such as 90, 45s or 1h 30m into seconds.
std::optional<double> parseDuration(std::string_view text);

} // namespace trainyard
