#pragma once

#include "pipeline/pipeline.h"

#include <QGraphicsItem>

namespace trainyard {

class NodeItem;

// A titled box behind a group of nodes. It is held by its title and resized by its bottom right corner, so
// that a rubber band can start inside it.
class FrameItem : public QGraphicsItem {
public:
    // NOLINTNEXTLINE(readability-identifier-naming): qgraphicsitem_cast needs this name
    static constexpr int Type = UserType + 3;
    static constexpr double kTitleHeight = 32;

    explicit FrameItem(std::string title);

    const std::string& title() const { return m_title; }
    Frame frame() const { return {x(), y(), m_size.width(), m_size.height()}; }
    void setFrame(const Frame& frame);
    QList<NodeItem*> framedNodes() const;

    int type() const override { return Type; }
    QRectF boundingRect() const override { return QRectF({}, m_size).adjusted(-1, -1, 1, 1); }
    QPainterPath shape() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

protected:
    QVariant itemChange(GraphicsItemChange change, const QVariant& value) override;
    void mousePressEvent(QGraphicsSceneMouseEvent* event) override;
    void mouseMoveEvent(QGraphicsSceneMouseEvent* event) override;

private:
    QRectF grip() const { return {m_size.width() - 18, m_size.height() - 18, 18, 18}; }

    std::string m_title;
    QSizeF m_size;
    bool m_resizing = false;
    QList<std::pair<QGraphicsItem*, QPointF>> m_carried; // during a drag: the nodes inside, and their offsets
};

} // namespace trainyard
