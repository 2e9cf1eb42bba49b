#pragma once

#include "store/curve.h"
#include "store/storage.h"

// Curves, reduced to what a chart can show. docs/api.md describes the shapes.
namespace trainyard {

// `request` is the body of POST /charts.
Json chartData(Reader& reader, const Json& request);
// Every point of the same curves in the same range.
void writeChartCsv(Reader& reader, const Json& request, const ByteSink& sink);
// Columns on an axis of absolute time. The line breaks where there is none for more than `longestGap`
// seconds.
Json timeLine(const std::vector<Extent>& columns, double longestGap);

} // namespace trainyard
