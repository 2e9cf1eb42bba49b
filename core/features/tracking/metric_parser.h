#pragma once

#include "protocol/metric_lines.h"

namespace trainyard {

// Takes NaN and the infinities bare, as Python writes them, or quoted. Throws on a malformed line.
MetricLine parseMetricLine(std::string_view line);

} // namespace trainyard
