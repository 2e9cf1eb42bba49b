#include "graph/wire_item.h"

#include "graph/node_item.h"

#include <QGraphicsScene>
#include <QPainter>

#include <cmath>

namespace trainyard {
namespace {

// The curve keeps moving right, so its heights at a body's two sides tell whether it passes through.
bool crosses(const QPainterPath& curve, const QRectF& body)
{
    const auto heightAt = [&](double x) {
        QPointF point;
        double t = 0.5;
        for (int halvings = 2; halvings < 10; ++halvings) {
            const double change = std::ldexp(1.0, -halvings);
            const double s = 1 - t;
            point = s * s * s * QPointF(curve.elementAt(0)) + 3 * s * s * t * QPointF(curve.elementAt(1)) +
                    3 * s * t * t * QPointF(curve.elementAt(2)) + t * t * t * QPointF(curve.elementAt(3));
            t += point.x() < x ? change : -change;
        }
        return point.y();
    };
    const double left = heightAt(body.left());
    const double right = heightAt(body.right());
    return std::min(left, right) <= body.bottom() && std::max(left, right) >= body.top();
}

QPainterPath roundedPath(const QPolygonF& corners)
{
    constexpr double kRadius = 12;
    const auto towards = [](QPointF corner, QPointF other) {
        const double length = QLineF(corner, other).length();
        return length == 0 ? corner : corner + (other - corner) * std::min(kRadius / length, 0.5);
    };
    QPainterPath path(corners.first());
    for (qsizetype i = 1; i + 1 < corners.size(); ++i) {
        path.lineTo(towards(corners[i], corners[i - 1]));
        path.quadTo(corners[i], towards(corners[i], corners[i + 1]));
    }
    path.lineTo(corners.last());
    return path;
}

} // namespace

QPainterPath wireCurve(QPointF from, QPointF to)
{
    const QPointF pull(std::max(24.0, std::abs(to.x() - from.x()) / 2), 0);
    QPainterPath path(from);
    path.cubicTo(from + pull, to - pull, to);
    return path;
}

WireItem::WireItem(NodeItem* from, PortRef output, NodeItem* to, PortRef input)
    : m_from(from), m_to(to), m_output(std::move(output)), m_input(std::move(input))
{
    setFlag(ItemIsSelectable, isPlugged());
    setZValue(-1);
    m_from->wires.insert(this);
    m_to->wires.insert(this);
}

WireItem::~WireItem()
{
    m_from->wires.erase(this);
    m_to->wires.erase(this);
}

void WireItem::route()
{
    const QPointF start = m_from->anchorOf(m_output);
    const QPointF end = m_to->anchorOf(m_input);
    const bool forwards = end.x() - start.x() >= 12;
    // Nothing fits between neighbours, so their wire depends on its ends alone.
    if (const QLineF ends(start, end);
        std::exchange(m_ends, ends) == ends && forwards && ends.dx() <= NodeShape::kWidth)
        return;
    const QPainterPath curve = wireCurve(start, end);
    // Behind another node, a wire would seem to come from that one.
    QRectF inTheWay;
    for (const auto* item : end.x() - start.x() > NodeShape::kWidth
                                ? m_from->scene()->items(curve.controlPointRect().adjusted(0, -1, 0, 1),
                                                         Qt::IntersectsItemBoundingRect)
                                : QList<QGraphicsItem*>()) {
        const auto* node = qgraphicsitem_cast<const NodeItem*>(item);
        if (node && node != m_from && node != m_to && crosses(curve, node->sceneBody()))
            inTheWay |= node->sceneBody();
    }
    if (forwards && inTheWay.isNull()) {
        setPath(curve);
        return;
    }
    // Otherwise it takes a lane: below what is in the way, between its two nodes, or below both.
    const QRectF source = m_from->sceneBody();
    const QRectF target = m_to->sceneBody();
    const auto lane = static_cast<double>(m_from->rowOf(m_output) % 4) * 6;
    const double y = forwards                              ? inTheWay.bottom() + 14 + lane
                     : target.top() > source.bottom() + 40 ? target.top() - 16 - lane
                     : source.top() > target.bottom() + 40
                         ? source.top() - 16 - lane
                         : std::max(source.bottom(), target.bottom()) + 16 + lane;
    const double out = start.x() + (forwards ? 14 : 28 - lane);
    const double in = end.x() - 16 - static_cast<double>(m_to->rowOf(m_input) % 4) * 6;
    setPath(roundedPath({start, {out, start.y()}, {out, y}, {in, y}, {in, end.y()}, end}));
}

double WireItem::distanceTo(QPointF point) const
{
    constexpr int kSamples = 100;
    double least = INFINITY;
    for (int sample = 0; sample <= kSamples; ++sample)
        least = std::min(least, QLineF(point, path().pointAtPercent(sample / double{kSamples})).length());
    return least;
}

// The line alone: the inherited shape also has the area that it bends around.
QPainterPath WireItem::shape() const
{
    return QPainterPathStroker(QPen(Qt::black, 2 * kReach)).createStroke(path());
}

void WireItem::setMarked(bool marked)
{
    m_marked = marked;
    update();
}

void WireItem::paint(QPainter* painter, const QStyleOptionGraphicsItem*, QWidget*)
{
    const Port* port = findPort(m_from->form().outputs, m_output.port);
    const bool prominent = isSelected() || m_marked;
    painter->strokePath(
        path(), QPen(prominent ? Theme::colours().text : Theme::portColour(port ? port->type : PortType::Any),
                     prominent ? 3 : 1.6, isPlugged() ? Qt::SolidLine : Qt::DashLine));
}

} // namespace trainyard
