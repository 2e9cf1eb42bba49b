#pragma once

#include "charts/chart.h"
#include "charts/plot.h"

// What a Chart draws between and around QCustomPlot's axes.
namespace trainyard {

constexpr int kChartHeadingHeight = 50;

void paintTraces(QCPPainter& painter, const Chart& chart);
// The title, and the legend with each trace's value at the cursor or else its last.
void paintHeading(QPainter& painter, const Chart& chart, std::optional<double> cursor);
// With a `pointer`, the cursor also gets a box with the exact values.
void paintCursor(QPainter& painter, const Chart& chart, double cursor, std::optional<QPointF> pointer);

} // namespace trainyard
