#pragma once

#include "charts/chart.h"
#include "charts/plot.h"

// What a Chart draws between and around QCustomPlot's axes.
namespace trainyard {

void paintTraces(QCPPainter& painter, const Chart& chart);
// For the title and as much of the legend as fits in `mostRows`.
int headingHeight(const Chart& chart, int mostRows);
// The title, and the legend with each trace's value at the cursor or else its last.
void paintHeading(QPainter& painter, const Chart& chart, std::optional<double> cursor);
// With a `pointer`, the cursor also gets a box with the exact values.
void paintCursor(QPainter& painter, const Chart& chart, double cursor, std::optional<QPointF> pointer);

} // namespace trainyard
