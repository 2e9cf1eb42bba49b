#pragma once

#include "contract/charts.h"
#include "store/curve.h"
#include "store/storage.h"

namespace trainyard {

// Reduces curves to the columns that a chart can show.
api::ChartData chartData(Reader& reader, const api::ChartRequest& request);
// Writes every point of the same curves in the same range.
void writeChartCsv(Reader& reader, const api::ChartRequest& request, const ByteSink& sink);
// Places the columns on the axis of steps. `last` is the series' latest point.
api::ChartCurve stepCurve(const std::vector<Extent>& columns, const MetricPoint& last);
// Places the columns on an axis of absolute time. The line breaks where two are more than `longestGap`
// seconds apart.
api::ChartLine timeLine(const std::vector<Extent>& columns, double longestGap);

} // namespace trainyard
