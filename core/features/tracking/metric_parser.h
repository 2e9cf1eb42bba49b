#pragma once

#include "protocol/metric_lines.h"

namespace trainyard {

// Accepts NaN and the infinities both bare, as Python writes them, and quoted. Throws on a malformed line.
MetricLine parseMetricLine(std::string_view line);

} // namespace trainyard
