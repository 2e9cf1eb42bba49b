#pragma once

#include "charts/chart.h"
#include "charts/plot.h"

// What a Chart draws between and around QCustomPlot's axes.
namespace trainyard {

void paintTraces(QCPPainter& painter, const Chart& chart);
// A row for each trace, coloured by its values.
void paintHeatMap(QPainter& painter, const Chart& chart);
void paintHeatScale(QPainter& painter, const Chart& chart, QPoint start);
// For the title and as much of the legend as fits in `mostRows`.
int headingHeight(const Chart& chart, int mostRows);
// The rows that the whole legend needs.
int legendRows(const Chart& chart);
// The places of the traces that the legend has room for, those that stand apart first.
std::vector<std::size_t> legendOrder(const Chart& chart);
// The title, and the legend with each trace's value at the cursor or else its last.
void paintHeading(QPainter& painter, const Chart& chart, std::optional<double> cursor);
// With a `pointer`, the cursor also gets a box with the exact values.
void paintCursor(QPainter& painter, const Chart& chart, double cursor, std::optional<QPointF> pointer);

} // namespace trainyard
