#include "charts/chart_painting.h"
#include "kit/theme.h"

namespace trainyard {
namespace {

// Wide antialiased pens are many times slower, so a chart gets them only for this many segments.
constexpr std::size_t kMostFineSegments = 2500;
constexpr double kLeastDotSpacing = 7;

QColor faded(QColor colour, int alpha)
{
    colour.setAlpha(alpha);
    return colour;
}

class TracePainter {
public:
    TracePainter(QCPPainter& painter, const Chart& chart)
        : m_painter(painter), m_chart(chart), m_area(chart.plot().axisRect()->rect())
    {
        std::size_t segments = 0;
        for (const auto& trace : chart.content().traces)
            segments += trace.columns.size();
        m_fine = segments <= kMostFineSegments;
    }

    void paintBackdrop(const Trace& trace)
    {
        const QColor colour = Theme::seriesColour(trace.colour);
        const QColor abandoned =
            m_chart.content().traces.size() > 2 ? faded(colour, 90) : Theme::tint(Tone::Muted, 150);
        paintExtremes(trace.abandoned, abandoned, Qt::DashLine);
        paintNonFinite(trace.abandonedNonFinite, abandoned);
        if (trace.isSpread)
            paintBand(trace, faded(colour, 50));
        else if (m_chart.look().smoothing > 0)
            paintExtremes(trace.columns, faded(colour, 70), Qt::SolidLine);
    }

    void paintLine(const Trace& trace)
    {
        const QColor colour = Theme::seriesColour(trace.colour);
        const Qt::PenStyle style = trace.dashed ? Qt::DashLine : Qt::SolidLine;
        if (m_chart.look().smoothing == 0 && !trace.isSpread) {
            paintExtremes(trace.columns, colour, style);
            return;
        }
        const auto values = trace.smoothed(m_chart.look().smoothing);
        QPolygonF line;
        for (std::size_t i = 0; i < values.size(); ++i)
            line << place(trace.columns[i].x, values[i]);
        stroke(line, colour, style, true);
    }

    // A ring at the edge stands for what a logarithmic axis cannot hold.
    void paintMarks(const Trace& trace)
    {
        const QColor colour = Theme::seriesColour(trace.colour);
        paintNonFinite(trace.nonFinite, colour);
        m_painter.setBrush(Qt::NoBrush);
        m_painter.setPen(QPen(colour, 1));
        Spacing rings;
        for (const auto& column : trace.columns) {
            if (m_chart.look().logarithmic && column.least <= 0 && rings.admits(pixelOf(column.x)))
                m_painter.drawEllipse(QPointF(pixelOf(column.x), m_area.bottom() - 5), 2.5, 2.5);
        }
        m_painter.setFont(Theme::font(Theme::kSmallText));
        Spacing lines;
        for (const double resume : trace.resumes) {
            const double x = pixelOf(resume);
            if (!lines.admits(x))
                continue;
            m_painter.setPen(QPen(colour, 1, Qt::DotLine));
            m_painter.drawLine(QPointF(x, m_area.top()), QPointF(x, m_area.bottom()));
            m_painter.setPen(Theme::colours().muted);
            if (!std::exchange(m_resumeNamed, true))
                m_painter.drawText(QPointF(x + 4, m_area.top() + 30),
                                   trace.resumes.size() == 1
                                       ? Chart::tr("resumed")
                                       : Chart::tr("resumed %1 times").arg(trace.resumes.size()));
        }
    }

private:
    // Keeps marks from running into each other.
    struct Spacing {
        bool admits(double x) { return std::abs(x - last) >= 7 && std::exchange(last, x) != x; }
        double last = -1e9;
    };

    double pixelOf(double x) const { return m_chart.pixelAt(x, 1).x(); }

    // At the edges: a cross for NaN, an arrow for an infinity.
    void paintNonFinite(const std::vector<NonFiniteMark>& marks, const QColor& colour)
    {
        const double top = m_area.top() + 5;
        const double bottom = m_area.bottom() - 5;
        m_painter.setAntialiasing(true);
        m_painter.setPen(QPen(colour, 1.5));
        m_painter.setBrush(colour);
        std::array<Spacing, 3> spacing;
        for (const auto& mark : marks) {
            const double x = pixelOf(mark.x);
            if (mark.nan && spacing[0].admits(x))
                m_painter.drawLines(
                    QList<QLineF>{{x - 3, top + 7, x + 3, top + 13}, {x - 3, top + 13, x + 3, top + 7}});
            if (mark.above && spacing[1].admits(x))
                m_painter.drawPolygon(QPolygonF({{x - 3, top + 2}, {x + 3, top + 2}, {x, top - 3}}));
            if (mark.below && spacing[2].admits(x))
                m_painter.drawPolygon(QPolygonF({{x - 3, bottom - 2}, {x + 3, bottom - 2}, {x, bottom + 3}}));
        }
    }

    // Drawing takes as long as a line is, also where it is not seen, so its ends are brought in.
    void trimEnds(QPolygonF& line) const
    {
        const auto trim = [this](QPointF& end, const QPointF& next) {
            const double x = std::clamp<double>(end.x(), m_area.left() - 10, m_area.right() + 10);
            if (x != end.x() && next.x() != end.x() && !std::isnan(next.x()))
                end += (next - end) * std::clamp((x - end.x()) / (next.x() - end.x()), 0.0, 1.0);
        };
        if (line.size() < 2)
            return;
        trim(line.front(), line[1]);
        trim(line.back(), line[line.size() - 2]);
    }

    // NaN where the line has to break.
    QPointF place(double x, double value) const
    {
        return std::isnan(value) || (m_chart.look().logarithmic && value <= 0) ? QPointF(NAN, NAN)
                                                                               : m_chart.pixelAt(x, value);
    }

    double lowestOf(const TraceColumn& column) const
    {
        const bool cutOff = m_chart.look().logarithmic && column.least <= 0 && column.greatest > 0;
        return cutOff ? m_chart.plot().yAxis->range().lower * m_chart.look().unit : column.least;
    }

    // Through both extremes of each column, the nearer one first.
    void paintExtremes(const std::vector<TraceColumn>& columns, const QColor& colour, Qt::PenStyle style)
    {
        QPolygonF line;
        line.reserve(2 * std::ssize(columns));
        for (const auto& column : columns) {
            QPointF first = place(column.x, column.greatest);
            QPointF second = place(column.x, lowestOf(column));
            if (!line.empty() &&
                std::abs(line.back().y() - second.y()) < std::abs(line.back().y() - first.y()))
                std::swap(first, second);
            line << first;
            if (column.least < column.greatest)
                line << second;
        }
        const bool dense = line.size() > m_area.width() / 2;
        stroke(line, colour, dense ? Qt::SolidLine : style, !dense);
    }

    void stroke(QPolygonF line, const QColor& colour, Qt::PenStyle style, bool smooth)
    {
        trimEnds(line);
        const bool fine = smooth && m_fine && colour.alpha() == 255;
        QPen pen(colour, fine ? 1.6 : 1, style, Qt::RoundCap);
        pen.setCosmetic(!fine);
        m_painter.setAntialiasing(smooth);
        for (auto start = line.begin(); start != line.end();) {
            const auto end =
                std::find_if(start, line.end(), [](const QPointF& point) { return std::isnan(point.y()); });
            m_painter.setPen(pen);
            if (fine && style == Qt::SolidLine) {
                // Segment by segment, since the outline of a long wide path takes quadratic time.
                for (auto point = start; end - point > 1; ++point)
                    m_painter.QPainter::drawLine(*point, *(point + 1));
            } else if (end - start > 1) {
                m_painter.drawPolyline(&*start, static_cast<int>(end - start));
            }
            if (end - start == 1 ||
                (fine && end != start &&
                 (end - 1)->x() - start->x() >= kLeastDotSpacing * static_cast<double>(end - start - 1))) {
                m_painter.setPen(Qt::NoPen);
                m_painter.setBrush(colour);
                std::for_each(start, end,
                              [&](const QPointF& point) { m_painter.drawEllipse(point, 2.2, 2.2); });
            }
            start = end == line.end() ? end : end + 1;
        }
    }

    void paintBand(const Trace& trace, const QColor& colour)
    {
        QPolygonF upper;
        QPolygonF lower;
        const auto least = trace.smoothed(m_chart.look().smoothing, &TraceColumn::least);
        const auto greatest = trace.smoothed(m_chart.look().smoothing, &TraceColumn::greatest);
        for (std::size_t i = 0; i < least.size(); ++i) {
            const TraceColumn column{trace.columns[i].x, least[i], greatest[i]};
            if (std::isnan(place(column.x, column.greatest).y()))
                continue;
            upper << place(column.x, column.greatest);
            lower << place(column.x, lowestOf(column));
        }
        std::ranges::reverse(lower);
        m_painter.setAntialiasing(false);
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(colour);
        m_painter.drawPolygon(QPolygonF(upper + lower));
    }

    QCPPainter& m_painter;
    const Chart& m_chart;
    QRect m_area;
    bool m_fine = false;
    bool m_resumeNamed = false;
};

} // namespace

void paintTraces(QCPPainter& painter, const Chart& chart)
{
    painter.setClipRect(chart.plot().axisRect()->rect().adjusted(-4, -4, 4, 4));
    TracePainter traces(painter, chart);
    for (const auto pass :
         {&TracePainter::paintBackdrop, &TracePainter::paintLine, &TracePainter::paintMarks}) {
        for (const auto& trace : chart.content().traces)
            (traces.*pass)(trace);
    }
}

} // namespace trainyard
