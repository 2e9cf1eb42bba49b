#pragma once

#include "contract/artifacts.h"

#include <QPainter>

namespace trainyard {

// Draws a bar for each bin, and over them the target's mean in each, if the column is related to one.
void paintHistogram(QPainter& painter, const QRectF& area, const api::PreviewHistogram& column);
// The bins in words, for a tooltip.
QString histogramText(const api::PreviewHistogram& column);

} // namespace trainyard
