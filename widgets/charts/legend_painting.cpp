#include "charts/chart_painting.h"
#include "kit/text.h"
#include "kit/theme.h"

namespace trainyard {
namespace {

constexpr int kInset = 12;
constexpr int kTitleHeight = 26;
constexpr int kLegendRow = 16;

QString shown(const Chart& chart, double value, int digits)
{
    return qs(roundedText(value / chart.look().unit, digits));
}

QString valueText(const Chart& chart, const Trace& trace, const TraceColumn& column, bool exact)
{
    const int digits = std::max(exact ? 6 : 4, chart.plot().yAxis->numberPrecision());
    if (std::isnan(column.mean)) {
        const auto mark = std::ranges::find(trace.nonFinite, column.x, &NonFiniteMark::x);
        return mark == trace.nonFinite.end() ? QStringLiteral("–")
               : mark->nan                   ? "NaN"
               : mark->above                 ? "+∞"
                                             : "−∞";
    }
    QString text = shown(chart, column.mean, digits);
    if (trace.isSpread)
        text += QStringLiteral(" ± %1").arg(shown(chart, column.greatest - column.mean, 2));
    else if (exact && column.least < column.greatest)
        text = Chart::tr("%1 (%2 to %3)")
                   .arg(shown(chart, column.mean, 4), shown(chart, column.least, 4),
                        shown(chart, column.greatest, 4));

    const auto& traces = chart.content().traces;
    const auto baseline = std::ranges::find(traces, true, &Trace::isBaseline);
    const double change =
        baseline == traces.end() || trace.isBaseline || baseline->columns.empty()
            ? NAN
            : column.mean - (column.mean == trace.last && column.x == baseline->near(INFINITY)->x
                                 ? baseline->last
                                 : baseline->valueAt(column.x));
    if (!std::isnan(change))
        text += "  " + changeText(change / chart.look().unit);
    return text;
}

// A curve that does not reach the cursor has no value there.
const TraceColumn* columnUnder(const Chart& chart, const Trace& trace, double cursor)
{
    const TraceColumn* column = trace.near(cursor);
    const double slack = chart.plot().xAxis->range().size() / 40;
    return column && cursor >= trace.columns.front().x - slack && cursor <= trace.columns.back().x + slack
               ? column
               : nullptr;
}

QString legendValue(const Chart& chart, const Trace& trace, std::optional<double> cursor)
{
    const TraceColumn* column =
        cursor ? columnUnder(chart, trace, *cursor) : trace.near(chart.plot().xAxis->range().upper);
    if (!column)
        return QStringLiteral("–");
    // The last column's mean is not the last value, which is what tables show.
    TraceColumn reported = *column;
    if (!cursor && column == &trace.columns.back() && std::isfinite(trace.last))
        reported.mean = trace.last;
    return valueText(chart, trace, reported, false);
}

// With room for any value, so that the legend stands still while the cursor moves.
int legendEntryWidth(const Chart& chart)
{
    const QFontMetrics font(Theme::font(Theme::kSmallText));
    int label = 0;
    int value = 0;
    // Many traces sit closer, and a long value takes its room from the label.
    const int number = chart.content().traces.size() > 4 ? 44 : 70;
    for (const auto& trace : chart.content().traces) {
        label = std::max(label, font.horizontalAdvance(trace.label));
        value = std::max(value, number + (trace.isSpread ? 44 : 0) + (trace.isBaseline ? 48 : 0));
    }
    return std::min(28 + label + value,
                    chart.content().traces.size() > 2 ? chart.width() / 2 - kInset : INT_MAX);
}

int legendColumns(const Chart& chart)
{
    return std::max(1, (chart.width() - 2 * kInset) / legendEntryWidth(chart));
}

QString placeText(const Chart& chart, double x, std::int64_t points)
{
    if (chart.look().axis == XAxis::Dates)
        return QDateTime::fromSecsSinceEpoch(static_cast<qint64>(x))
            .toString(QStringLiteral("yyyy-MM-dd HH:mm:ss"));
    return chart.look().axis == XAxis::Steps
               ? (points > 1 ? Chart::tr("Around step %L1") : Chart::tr("Step %L1")).arg(qRound64(x))
               : Chart::tr("After %1").arg(qs(durationText(std::max(0.0, x))));
}

void paintSwatch(QPainter& painter, const Trace& trace, QPointF left)
{
    painter.setPen(QPen(Theme::seriesColour(trace.colour), 2.5, trace.dashed ? Qt::DotLine : Qt::SolidLine,
                        Qt::FlatCap));
    painter.drawLine(left, left + QPointF(12, 0));
}

struct Reading {
    const Trace* trace;
    const TraceColumn* column;
    double distance; // from the pointer; negative for a trace that stands apart
};

void paintReadout(QPainter& painter, const Chart& chart, std::vector<Reading> readings, double cursorPixel)
{
    constexpr int kRow = 16;
    const QRect area = chart.plot().axisRect()->rect();
    const auto offset = [&](const Reading& reading) {
        return std::abs(chart.pixelAt(reading.column->x, 1).x() - cursorPixel);
    };
    const TraceColumn& nearest = *std::ranges::min(readings, {}, offset).column;
    QString place = placeText(chart, nearest.x, nearest.count);
    std::ranges::sort(readings, {}, &Reading::distance);
    if (const auto room = static_cast<std::size_t>(std::max(1, (chart.height() - 12) / kRow - 1));
        readings.size() > room) {
        place = Chart::tr("%1 (%2 of %3 curves)")
                    .arg(place, QString::number(room), QString::number(readings.size()));
        readings.resize(room);
    }
    std::ranges::sort(readings, {}, [](const Reading& reading) {
        return std::pair(std::min(0.0, reading.distance), reading.trace);
    });

    painter.setFont(Theme::font(Theme::kSmallText));
    const QFontMetrics font = painter.fontMetrics();
    QStringList lines;
    int width = font.horizontalAdvance(place);
    for (const auto& [trace, column, distance] : readings) {
        lines << font.elidedText(trace->label, Qt::ElideMiddle, chart.width() / 2) + "  " +
                     valueText(chart, *trace, *column, true);
        width = std::max(width, 18 + font.horizontalAdvance(lines.back()));
    }
    QRectF box(cursorPixel + 10, area.top() + 4, width + 16,
               static_cast<double>(lines.size() + 1) * kRow + 8);
    if (box.right() > chart.width() - 2)
        box.moveLeft(std::max(2.0, cursorPixel - 10 - box.width()));
    box.moveBottom(std::min(box.bottom(), chart.height() - 2.0));
    painter.setPen(Theme::colours().border);
    painter.setBrush(Theme::colours().raised);
    painter.drawRoundedRect(box, 5, 5);
    painter.setPen(Theme::colours().muted);
    painter.drawText(box.topLeft() + QPointF(8, kRow), place);
    for (int row = 0; row < lines.size(); ++row) {
        const QPointF start = box.topLeft() + QPointF(8, (row + 2) * kRow);
        if (!chart.look().isHeatMap)
            paintSwatch(painter, *readings[static_cast<std::size_t>(row)].trace, start - QPointF(0, 4));
        painter.setPen(Theme::colours().text);
        painter.drawText(start + QPointF(chart.look().isHeatMap ? 0 : 18, 0), lines[row]);
    }
}

void paintHeatReadout(QPainter& painter, const Chart& chart, double cursor, QPointF pointer)
{
    const auto& layers = chart.content().traces;
    const double row = chart.plot().yAxis->pixelToCoord(pointer.y());
    if (row < 0 || row >= static_cast<double>(layers.size()))
        return;
    const Trace& layer = layers[static_cast<std::size_t>(row)];
    if (const TraceColumn* column = columnUnder(chart, layer, cursor))
        paintReadout(painter, chart, {{&layer, column, 0}}, chart.pixelAt(cursor, 1).x());
}

void paintTitle(QPainter& painter, const Chart& chart)
{
    int room = chart.width() - 2 * kInset - 28;
    const QFontMetrics small(Theme::font(Theme::kSmallText));
    const QString remark = small.elidedText(chart.content().remark, Qt::ElideRight, room * 3 / 5);
    room -= small.horizontalAdvance(remark);
    painter.setFont(Theme::font(Theme::kBodyText, true));
    painter.setPen(Theme::colours().text);
    const QString title = painter.fontMetrics().elidedText(chart.look().title, Qt::ElideMiddle, room);
    painter.drawText(kInset, 21, title);
    const int end = kInset + painter.fontMetrics().horizontalAdvance(title);
    painter.setFont(Theme::font(Theme::kSmallText));
    painter.setPen(Theme::colours().muted);
    painter.drawText(end + 8, 21, remark);
}

} // namespace

int legendRows(const Chart& chart)
{
    const int entries = chart.look().isHeatMap ? 1 : static_cast<int>(chart.content().traces.size());
    return std::max(1, (entries - 1) / legendColumns(chart) + 1);
}

int headingHeight(const Chart& chart, int mostRows)
{
    return kTitleHeight + kLegendRow * std::min(legendRows(chart), mostRows) + 8;
}

std::vector<std::size_t> legendOrder(const Chart& chart)
{
    std::vector<std::size_t> order = chart.oddOnes();
    for (std::size_t place = 0; place < chart.content().traces.size(); ++place) {
        if (!contains(chart.oddOnes(), place))
            order.push_back(place);
    }
    const int rows = std::max(1, (chart.plot().axisRect()->margins().top() - kTitleHeight) / kLegendRow);
    // The last place then says how many more there are.
    if (const int places = rows * legendColumns(chart); std::ssize(order) > places)
        order.resize(static_cast<std::size_t>(std::max(1, places - 1)));
    return order;
}

void paintHeading(QPainter& painter, const Chart& chart, std::optional<double> cursor)
{
    const int room = chart.width() - 2 * kInset;
    paintTitle(painter, chart);
    if (chart.look().isHeatMap) {
        paintHeatScale(painter, chart, {kInset, kTitleHeight + kLegendRow - 4});
        return;
    }
    const QFontMetrics font = painter.fontMetrics();
    const auto& traces = chart.content().traces;
    const int columns = legendColumns(chart);
    const int width = std::min(room / columns, legendEntryWidth(chart));
    const std::vector<std::size_t> order = legendOrder(chart);
    for (int i = 0; i < std::ssize(traces); ++i) {
        const QPoint start(kInset + i % columns * width, kTitleHeight + (i / columns + 1) * kLegendRow - 4);
        painter.setPen(Theme::colours().muted);
        if (i == std::ssize(order)) {
            painter.drawText(start, Chart::tr("and %1 more").arg(std::ssize(traces) - i));
            return;
        }
        const Trace& trace = traces[order[static_cast<std::size_t>(i)]];
        const QString value = legendValue(chart, trace, cursor);
        const QString label =
            trace.label.isEmpty()
                ? ""
                : font.elidedText(trace.label, Qt::ElideMiddle, width - 28 - font.horizontalAdvance(value)) +
                      ": ";
        painter.drawText(start + QPoint(16, 0), label);
        painter.setPen(Theme::colours().text);
        painter.drawText(start + QPoint(16 + font.horizontalAdvance(label), 0), value);
        paintSwatch(painter, trace, start - QPoint(0, 4));
    }
}

void paintCursor(QPainter& painter, const Chart& chart, double cursor, std::optional<QPointF> pointer)
{
    const QRect area = chart.plot().axisRect()->rect();
    if (!chart.plot().xAxis->range().contains(cursor))
        return;
    const double x = chart.pixelAt(cursor, 1).x();
    painter.setPen(QPen(Theme::colours().muted, 1));
    painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));
    if (chart.look().isHeatMap) {
        if (pointer)
            paintHeatReadout(painter, chart, cursor, *pointer);
        return;
    }
    std::vector<Reading> readings;
    // More than a few would crowd out the curves near the pointer.
    const auto odd = std::span(chart.oddOnes()).first(std::min<std::size_t>(chart.oddOnes().size(), 4));
    for (const auto& trace : chart.content().traces) {
        const TraceColumn* column = columnUnder(chart, trace, cursor);
        if (!column)
            continue;
        const QPointF point = chart.pixelAt(column->x, std::isnan(column->mean) ? 1 : column->mean);
        const auto oddity =
            odd.end() -
            std::ranges::find(odd, static_cast<std::size_t>(&trace - chart.content().traces.data()));
        readings.push_back({&trace, column,
                            oddity > 0 ? -static_cast<double>(oddity)
                            : pointer  ? QLineF(point, *pointer).length()
                                       : 0});
        painter.setPen(Theme::colours().panel);
        painter.setBrush(Theme::seriesColour(trace.colour));
        if (!std::isnan(column->mean) && area.adjusted(-1, -1, 1, 1).contains(point.toPoint()))
            painter.drawEllipse(point, 3.5, 3.5);
    }
    if (pointer && !readings.empty())
        paintReadout(painter, chart, std::move(readings), x);
}

} // namespace trainyard
