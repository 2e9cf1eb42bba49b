#include "graph/frame_item.h"

#include "graph/graph_scene.h"
#include "kit/text.h"

#include <QGraphicsSceneMouseEvent>
#include <QPainter>

namespace trainyard {

FrameItem::FrameItem(std::string title) : m_title(std::move(title))
{
    setFlags(ItemIsSelectable | ItemSendsGeometryChanges);
    setZValue(-2);
}

void FrameItem::setFrame(const Frame& frame)
{
    m_carried.clear();
    prepareGeometryChange();
    m_size = QSizeF(frame.width, frame.height).expandedTo({96, 64});
    setPos(frame.x, frame.y);
}

QPainterPath FrameItem::shape() const
{
    QPainterPath handles;
    handles.addRect(0, 0, m_size.width(), kTitleHeight);
    handles.addRect(grip());
    return handles;
}

void FrameItem::paint(QPainter* painter, const QStyleOptionGraphicsItem*, QWidget*)
{
    painter->setPen(isSelected() ? Theme::colours().accent : Theme::colours().border);
    painter->setBrush(Theme::tint(Tone::Muted, 18));
    painter->drawRoundedRect(QRectF({}, m_size), 10, 10);
    painter->setPen(Theme::colours().muted);
    painter->drawLine(grip().bottomLeft() + QPointF(4, -4), grip().topRight() + QPointF(-4, 4));
    painter->setFont(Theme::font(Theme::kBodyText, true));
    const QRectF title(12, 0, m_size.width() - 24, kTitleHeight);
    painter->drawText(title, Qt::AlignVCenter,
                      QFontMetricsF(painter->font()).elidedText(qs(m_title), Qt::ElideRight, title.width()));
}

QVariant FrameItem::itemChange(GraphicsItemChange change, const QVariant& value)
{
    if (change == ItemPositionChange && scene())
        return static_cast<GraphScene*>(scene())->dragged(value.toPointF());
    return value;
}

void FrameItem::mousePressEvent(QGraphicsSceneMouseEvent* event)
{
    QGraphicsItem::mousePressEvent(event);
    m_resizing = grip().contains(event->pos()) && flags().testFlag(ItemIsMovable);
    m_carried.clear();
    for (auto* node : framedNodes()) {
        if (!node->isSelected())
            m_carried.emplace_back(node, node->pos() - pos());
    }
}

QList<NodeItem*> FrameItem::framedNodes() const
{
    QList<NodeItem*> nodes;
    for (auto* item : scene()->items(sceneBoundingRect(), Qt::ContainsItemShape)) {
        if (auto* node = qgraphicsitem_cast<NodeItem*>(item))
            nodes << node;
    }
    return nodes;
}

void FrameItem::mouseMoveEvent(QGraphicsSceneMouseEvent* event)
{
    if (m_resizing) {
        const QPointF corner = snappedToGrid(event->pos());
        setFrame({x(), y(), corner.x(), corner.y()});
        return;
    }
    QGraphicsItem::mouseMoveEvent(event);
    for (const auto& [item, offset] : m_carried)
        item->setPos(pos() + offset);
}

} // namespace trainyard
