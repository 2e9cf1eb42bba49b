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
    for (const auto& trace : chart.content().traces) {
        label = std::max(label, font.horizontalAdvance(trace.label));
        value = std::max(value, 70 + (trace.isSpread ? 44 : 0) + (trace.isBaseline ? 48 : 0));
    }
    return std::min(24 + label + value,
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
    double distance;
};

void paintReadout(QPainter& painter, const Chart& chart, std::vector<Reading> readings, double cursorPixel)
{
    constexpr int kRow = 16;
    const QRect area = chart.plot().axisRect()->rect();
    const auto offset = [&](const Reading& reading) {
        return std::abs(chart.pixelAt(reading.column->x, 1).x() - cursorPixel);
    };
    const TraceColumn& nearest = *std::ranges::min(readings, {}, offset).column;
    const QString place = placeText(chart, nearest.x, nearest.count);
    std::ranges::sort(readings, {}, &Reading::distance);
    readings.resize(
        std::min(readings.size(), static_cast<std::size_t>(std::max(1, area.height() / kRow - 2))));
    std::ranges::sort(readings, {}, &Reading::trace);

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
    painter.setPen(Theme::colours().border);
    painter.setBrush(Theme::colours().raised);
    painter.drawRoundedRect(box, 5, 5);
    painter.setPen(Theme::colours().muted);
    painter.drawText(box.topLeft() + QPointF(8, kRow), place);
    for (int row = 0; row < lines.size(); ++row) {
        const QPointF start = box.topLeft() + QPointF(8, (row + 2) * kRow);
        paintSwatch(painter, *readings[static_cast<std::size_t>(row)].trace, start - QPointF(0, 4));
        painter.setPen(Theme::colours().text);
        painter.drawText(start + QPointF(18, 0), lines[row]);
    }
}

} // namespace

int headingHeight(const Chart& chart, int mostRows)
{
    const int rows = (static_cast<int>(chart.content().traces.size()) - 1) / legendColumns(chart) + 1;
    return kTitleHeight + kLegendRow * std::clamp(rows, 1, mostRows) + 8;
}

void paintHeading(QPainter& painter, const Chart& chart, std::optional<double> cursor)
{
    const int room = chart.width() - 2 * kInset;
    painter.setFont(Theme::font(Theme::kBodyText, true));
    painter.setPen(Theme::colours().text);
    painter.drawText(kInset, 21,
                     painter.fontMetrics().elidedText(chart.look().title, Qt::ElideMiddle, room - 28));

    painter.setFont(Theme::font(Theme::kSmallText));
    const QFontMetrics font = painter.fontMetrics();
    const auto& traces = chart.content().traces;
    const int columns = legendColumns(chart);
    const int width = std::min(room / columns, legendEntryWidth(chart));
    const int places = columns * ((chart.plot().axisRect()->top() - kTitleHeight) / kLegendRow);
    for (int i = 0; i < std::min<int>(places, static_cast<int>(traces.size())); ++i) {
        const QPoint start(kInset + i % columns * width, kTitleHeight + (i / columns + 1) * kLegendRow - 4);
        painter.setPen(Theme::colours().muted);
        if (i == places - 1 && std::ssize(traces) > places) {
            painter.drawText(start, Chart::tr("and %1 more").arg(std::ssize(traces) - i));
            return;
        }
        const Trace& trace = traces[static_cast<std::size_t>(i)];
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
    std::vector<Reading> readings;
    for (const auto& trace : chart.content().traces) {
        const TraceColumn* column = columnUnder(chart, trace, cursor);
        if (!column)
            continue;
        const QPointF point = chart.pixelAt(column->x, std::isnan(column->mean) ? 1 : column->mean);
        readings.push_back({&trace, column, pointer ? QLineF(point, *pointer).length() : 0});
        painter.setPen(Theme::colours().panel);
        painter.setBrush(Theme::seriesColour(trace.colour));
        if (!std::isnan(column->mean) && area.adjusted(-1, -1, 1, 1).contains(point.toPoint()))
            painter.drawEllipse(point, 3.5, 3.5);
    }
    if (pointer && !readings.empty())
        paintReadout(painter, chart, std::move(readings), x);
}

} // namespace trainyard
