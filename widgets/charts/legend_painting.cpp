#include "charts/chart_painting.h"
#include "common/text.h"
#include "theme/theme.h"

namespace trainyard {
namespace {

QString shown(const Chart& chart, double value, int digits)
{
    return qs(roundedText(value / chart.look().unit, digits));
}

QString valueText(const Chart& chart, const Trace& trace, const TraceColumn& column, bool exact)
{
    const int digits = exact ? 6 : 4;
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

QString placeText(const Chart& chart, double x)
{
    if (chart.look().axis == XAxis::Dates)
        return QDateTime::fromSecsSinceEpoch(static_cast<qint64>(x))
            .toString(QStringLiteral("yyyy-MM-dd HH:mm:ss"));
    return chart.look().axis == XAxis::Steps ? Chart::tr("Step %L1").arg(qRound64(x))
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
    const QString place = placeText(chart, std::ranges::min(readings, {}, offset).column->x);
    std::ranges::sort(readings, {}, &Reading::distance);
    readings.resize(
        std::min(readings.size(), static_cast<std::size_t>(std::max(1, area.height() / kRow - 2))));
    std::ranges::sort(readings, {}, &Reading::trace);

    painter.setFont(Theme::font(Theme::kSmallText));
    const QFontMetrics font = painter.fontMetrics();
    QStringList lines;
    int width = font.horizontalAdvance(place);
    for (const auto& [trace, column, distance] : readings) {
        lines << font.elidedText(trace->label, Qt::ElideMiddle, 130) + "  " +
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

void paintHeading(QPainter& painter, const Chart& chart, std::optional<double> cursor)
{
    constexpr int kLeft = 12;
    constexpr int kBaseline = 38;
    const int right = chart.plot().viewport().width() - kLeft;
    painter.setFont(Theme::font(Theme::kBodyText, true));
    painter.setPen(Theme::colours().text);
    painter.drawText(kLeft, 21,
                     painter.fontMetrics().elidedText(chart.look().title, Qt::ElideMiddle, right - 40));

    painter.setFont(Theme::font(Theme::kSmallText));
    const QFontMetrics font = painter.fontMetrics();
    const auto& traces = chart.content().traces;
    int x = kLeft;
    for (std::size_t i = 0; i < traces.size(); ++i) {
        const Trace& trace = traces[i];
        const TraceColumn* column =
            cursor ? columnUnder(chart, trace, *cursor) : trace.near(chart.plot().xAxis->range().upper);
        const QString label =
            trace.label.isEmpty() ? "" : font.elidedText(trace.label, Qt::ElideMiddle, 120) + ": ";
        // The last column's mean is not the last value, which is what tables show.
        std::optional<TraceColumn> reported = column ? std::optional(*column) : std::nullopt;
        if (reported && !cursor && column == &trace.columns.back() && std::isfinite(trace.last))
            reported->mean = trace.last;
        const QString value = reported ? valueText(chart, trace, *reported, false) : QStringLiteral("–");
        const int width = 16 + font.horizontalAdvance(label + value);
        if (i > 0 && x + width > right - (i + 1 < traces.size() ? 24 : 0)) {
            painter.setPen(Theme::colours().muted);
            painter.drawText(x, kBaseline, QStringLiteral("+%1").arg(traces.size() - i));
            return;
        }
        paintSwatch(painter, trace, QPointF(x, kBaseline - 4));
        painter.setPen(Theme::colours().muted);
        painter.drawText(x + 16, kBaseline, label);
        painter.setPen(Theme::colours().text);
        painter.drawText(x + 16 + font.horizontalAdvance(label), kBaseline, value);
        x += width + 12;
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
