#include "graph/wire_item.h"

#include "graph/node_item.h"

#include <QPainter>

namespace trainyard {
namespace {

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
    setFlag(ItemIsSelectable);
    setZValue(-1);
    // This pen only sets how near a click must be.
    setPen(QPen(Qt::black, 12));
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
    if (end.x() - start.x() >= 12) {
        setPath(wireCurve(start, end));
        return;
    }
    // A wire that runs backwards takes a lane between the two nodes, or else below both.
    const QRectF source = m_from->sceneBody();
    const QRectF target = m_to->sceneBody();
    const auto lane = static_cast<double>(m_from->rowOf(m_output) % 4) * 6;
    const double y = target.top() > source.bottom() + 40 ? target.top() - 16 - lane
                     : source.top() > target.bottom() + 40
                         ? source.top() - 16 - lane
                         : std::max(source.bottom(), target.bottom()) + 16 + lane;
    const double out = start.x() + 28 - lane;
    const double in = end.x() - 16 - static_cast<double>(m_to->rowOf(m_input) % 4) * 6;
    setPath(roundedPath({start, {out, start.y()}, {out, y}, {in, y}, {in, end.y()}, end}));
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
                     prominent ? 3 : 1.6));
}

} // namespace trainyard
