#include "comparison/figures/curve_figure.h"

#include "base/text.h"
#include "charts/plot.h"

namespace trainyard {
namespace {

constexpr int kCurveLegendRow = 18;
constexpr int kSwatch = 19;
constexpr Ink kLegendInk{Tone::Text, Theme::kSmallText};

QPen penOf(const CurveFigure::Curve& curve)
{
    const bool dashed = curve.stroke == CurveFigure::Stroke::Dashes;
    return {curve.series < 0 ? Theme::tint(Tone::Muted, 150) : Theme::seriesColour(curve.series),
            curve.series < 0 ? 1
            : dashed         ? 1.3
                             : 2,
            dashed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin};
}

void fit(QCPAxis& axis, double least, double greatest)
{
    // Nothing but zeros is usually a count.
    if (least == 0 && greatest == 0)
        greatest = 1;
    const double margin = greatest > least ? (greatest - least) * 0.04 : std::max(std::abs(least) * 0.1, 0.5);
    axis.setRange(least - margin, greatest + margin);
}

} // namespace

CurveFigure::CurveFigure(Axes axes, std::vector<Curve> curves)
    : m_axes(std::move(axes)), m_curves(std::move(curves)), m_plot(std::make_unique<Plot>(m_axes.x, m_axes.y))
{
    QPolygonF all;
    for (auto& curve : m_curves) {
        curve.points.removeIf([](QPointF point) { return !std::isfinite(point.x() + point.y()); });
        all += curve.points;
    }
    const QRectF extent = m_axes.unitSquare ? QRectF(0, 0, 1, 1) : all.boundingRect();
    fit(*m_plot->xAxis, extent.left(), extent.right());
    fit(*m_plot->yAxis, extent.top(), extent.bottom());
    m_plot->axisRect()->setMinimumMargins({0, 6, 10, 0});
    for (auto* axis : {m_plot->xAxis, m_plot->yAxis}) {
        axis->setPadding(0);
        axis->setLabelPadding(4);
        axis->setNumberFormat(QStringLiteral("g"));
        axis->setNumberPrecision(7);
    }
}

CurveFigure::~CurveFigure() = default;

std::vector<QRectF> CurveFigure::legendAreas(int width) const
{
    std::vector<QRectF> areas;
    QPointF next;
    for (const auto& curve : m_curves) {
        const double wanted = std::min<double>(width, kSwatch + textWidth(curve.label, kLegendInk) + 4 +
                                                          textWidth(curve.detail, kSmallInk));
        if (curve.label.isEmpty()) {
            areas.emplace_back();
            continue;
        }
        if (next.x() + wanted > width)
            next = {0, next.y() + kCurveLegendRow};
        areas.emplace_back(next, QSizeF(wanted, kCurveLegendRow));
        next.rx() += wanted + 10;
    }
    return areas;
}

int CurveFigure::legendHeight(int width) const
{
    double bottom = 0;
    for (const auto& area : legendAreas(width))
        bottom = std::max(bottom, area.bottom());
    return static_cast<int>(bottom) + 4;
}

int CurveFigure::heightFor(int width) const
{
    return m_axes.height + legendHeight(width);
}

QPointF CurveFigure::pixelOf(QPointF point) const
{
    return {m_plot->xAxis->coordToPixel(point.x()), m_plot->yAxis->coordToPixel(point.y())};
}

void CurveFigure::paintCurve(QPainter& painter, const Curve& curve) const
{
    QPolygonF pixels;
    for (const QPointF point : curve.points)
        pixels << pixelOf(point);
    const QPen pen = penOf(curve);
    if (curve.stroke != Stroke::Dots) {
        painter.setPen(pen);
        painter.drawPolyline(pixels);
    }
    if (curve.stroke == Stroke::Dots || curve.stroke == Stroke::LineAndDots || pixels.size() == 1) {
        const bool cloud = curve.stroke == Stroke::Dots;
        for (const QPointF pixel : pixels)
            drawDot(painter, pixel, withAlpha(pen.color(), cloud ? 130 : 255), cloud ? 2 : 3);
    }
}

void CurveFigure::paint(QCPPainter& painter, QSize size) const
{
    const int plotHeight = size.height() - legendHeight(size.width());
    painter.save();
    m_plot->toPainter(&painter, size.width(), plotHeight);
    painter.restore();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& curve : m_curves)
        paintCurve(painter, curve);
    QPainter& plain = painter;

    const std::vector<QRectF> areas = legendAreas(size.width());
    for (std::size_t index = 0; index < areas.size(); ++index) {
        if (areas[index].isEmpty())
            continue;
        const Curve& curve = m_curves[index];
        QRectF area = areas[index].translated(0, plotHeight + 4);
        const double y = area.center().y();
        plain.setPen(penOf(curve));
        if (curve.stroke == Stroke::Dots)
            drawDot(plain, {area.left() + 7, y}, penOf(curve).color());
        else
            plain.drawLine(QLineF(area.left(), y, area.left() + 14, y));
        area.setLeft(area.left() + kSwatch);
        area.setLeft(area.left() + drawLine(plain, area, curve.label, kLegendInk) + 4);
        drawLine(plain, area, curve.detail, kSmallInk);
    }
}

void CurveFigure::paintPointer(QPainter& painter, QSize size, QPointF pointer) const
{
    double nearest = 40;
    const Curve* owner = nullptr;
    QPointF found;
    for (const auto& curve : m_curves) {
        for (const QPointF point : curve.series < 0 ? QPolygonF() : curve.points) {
            if (const double distance = QLineF(pixelOf(point), pointer).length(); distance < nearest)
                std::tie(nearest, owner, found) = std::tuple(distance, &curve, point);
        }
    }
    if (!owner)
        return;
    const QPointF pixel = pixelOf(found);
    drawDot(painter, pixel, Theme::colours().panel, 6);
    drawDot(painter, pixel, Theme::seriesColour(owner->series));
    const QStringList lines{owner->label, m_axes.x + "  " + QString::fromStdString(roundedText(found.x(), 4)),
                            m_axes.y + "  " + QString::fromStdString(roundedText(found.y(), 4))};
    QRectF box(0, 0, 0, 3 * 16 + 10);
    for (const auto& line : lines)
        box.setWidth(std::max(box.width(), textWidth(line, kLegendInk) + 20));
    box.moveTo(std::max(0.0, pixel.x() + 10 + box.width() > size.width() ? pixel.x() - 10 - box.width()
                                                                         : pixel.x() + 10),
               std::min(pixel.y() + 10, size.height() - box.height()));
    painter.setPen(Theme::colours().border);
    painter.setBrush(Theme::colours().raised);
    painter.drawRoundedRect(box, 6, 6);
    for (int line = 0; line < lines.size(); ++line)
        drawLine(painter, {box.left() + 8, box.top() + 5 + 16 * line, box.width() - 10, 16}, lines[line],
                 {Tone::Text, Theme::kSmallText, line == 0});
}

QString CurveFigure::text() const
{
    QStringList lines{QStringList{{}, m_axes.x, m_axes.y}.join('\t')};
    for (const auto& curve : m_curves) {
        for (const QPointF point : curve.series < 0 ? QPolygonF() : curve.points)
            lines << QStringList{curve.label, QString::number(point.x()), QString::number(point.y())}.join(
                '\t');
    }
    return lines.join('\n');
}

} // namespace trainyard
