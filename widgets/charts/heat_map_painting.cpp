#include "charts/chart_painting.h"
#include "kit/text.h"
#include "kit/theme.h"

namespace trainyard {
namespace {

// Viridis, whose lightness rises evenly, and which reads the same with any colour blindness.
QCPColorGradient heatColours()
{
    QCPColorGradient gradient;
    gradient.setColorStops({{0, QColor(0x44, 0x01, 0x54)},
                            {0.25, QColor(0x3b, 0x52, 0x8b)},
                            {0.5, QColor(0x21, 0x91, 0x8c)},
                            {0.75, QColor(0x5e, 0xc9, 0x62)},
                            {1, QColor(0xfd, 0xe7, 0x25)}});
    return gradient;
}

// Of the positive values, since the scale is logarithmic.
QCPRange heatRange(const ChartContent& content)
{
    double least = INFINITY;
    double greatest = 0;
    for (const auto& trace : content.traces) {
        for (const auto& column : trace.columns) {
            if (column.greatest > 0)
                std::tie(least, greatest) =
                    std::pair(std::min(least, column.greatest), std::max(greatest, column.greatest));
        }
    }
    return greatest > least ? QCPRange(least, greatest)
           : greatest > 0   ? QCPRange(least / 2, least * 2)
                            : QCPRange(0.1, 1);
}

// The greatest value near `x`. It is infinite where one is not finite, and NaN where the layer has none.
double heatAt(const Trace& layer, double x)
{
    const TraceColumn* column = layer.near(x);
    if (!column ||
        (layer.columns.size() > 1 && (x < layer.columns.front().x - 1 || x > layer.columns.back().x + 1)))
        return NAN;
    const bool isBroken = std::ranges::binary_search(layer.nonFinite, column->x, {}, &NonFiniteMark::x);
    return isBroken ? HUGE_VAL : column->greatest;
}

} // namespace

void paintHeatMap(QPainter& painter, const Chart& chart)
{
    const auto& layers = chart.content().traces;
    const QRect area = chart.plot().axisRect()->rect();
    if (layers.empty() || area.isEmpty())
        return;
    QCPColorGradient colours = heatColours();
    const QCPRange range = heatRange(chart.content());
    // Layers that share a row of pixels show their greatest value, so that no spike is lost.
    const std::size_t rows = std::min(layers.size(), static_cast<std::size_t>(area.height()));
    QImage picture(area.width(), static_cast<int>(rows), QImage::Format_ARGB32);
    for (int pixel = 0; pixel < area.width(); ++pixel) {
        const double x = chart.plot().xAxis->pixelToCoord(area.left() + pixel + 0.5);
        for (std::size_t row = 0; row < rows; ++row) {
            double heat = NAN;
            for (std::size_t layer = row * layers.size() / rows; layer < (row + 1) * layers.size() / rows;
                 ++layer)
                heat = std::fmax(heat, heatAt(layers[layer], x));
            picture.setPixel(pixel, static_cast<int>(row),
                             std::isnan(heat)   ? qRgba(0, 0, 0, 0)
                             : std::isinf(heat) ? Theme::colours().bad.rgb()
                                                : colours.color(std::max(heat, range.lower), range, true));
        }
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
    painter.drawImage(area, picture);
}

void paintHeatScale(QPainter& painter, const Chart& chart, QPoint start)
{
    constexpr int kLength = 90;
    if (chart.content().traces.empty())
        return;
    const QCPRange range = heatRange(chart.content());
    const QString least = qs(roundedText(range.lower, 3));
    QCPColorGradient colours = heatColours();
    painter.setPen(Theme::colours().muted);
    painter.drawText(start, least);
    start.rx() += painter.fontMetrics().horizontalAdvance(least) + 6;
    for (int pixel = 0; pixel < kLength; ++pixel)
        painter.fillRect(start.x() + pixel, start.y() - 8, 1, 8, QColor(colours.color(pixel, {0, kLength})));
    const QString greatest = Chart::tr("%1, log scale").arg(qs(roundedText(range.upper, 3)));
    painter.drawText(start + QPoint(kLength + 6, 0), greatest);
    if (std::ranges::all_of(chart.content().traces,
                            [](const Trace& layer) { return layer.nonFinite.empty(); }))
        return;
    start.rx() += kLength + 18 + painter.fontMetrics().horizontalAdvance(greatest);
    painter.fillRect(start.x(), start.y() - 8, 8, 8, Theme::colours().bad);
    painter.drawText(start + QPoint(12, 0), QStringLiteral("NaN, ∞"));
}

} // namespace trainyard
