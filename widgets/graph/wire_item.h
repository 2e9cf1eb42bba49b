#pragma once

#include "pipeline/wiring.h"

#include <QGraphicsPathItem>

namespace trainyard {

class NodeItem;

// A smooth curve from an output to an input.
QPainterPath wireCurve(QPointF from, QPointF to);

// A wire must be deleted before either of its nodes.
class WireItem : public QGraphicsPathItem {
public:
    // NOLINTNEXTLINE(readability-identifier-naming): qgraphicsitem_cast needs this name
    static constexpr int Type = UserType + 2;

    // The input's name for a dependency without a port: a mentioned value or an ordering. Its wire is dashed.
    static constexpr auto kAwaited = ".";

    WireItem(NodeItem* from, PortRef output, NodeItem* to, PortRef input);
    ~WireItem() override;

    const PortRef& output() const { return m_output; }
    const PortRef& input() const { return m_input; }
    bool isPlugged() const { return !m_input.port.starts_with(kAwaited); }
    void route();
    double distanceTo(QPointF point) const;
    void setMarked(bool marked);

    int type() const override { return Type; }
    QRectF boundingRect() const override
    {
        return path().controlPointRect().adjusted(-kReach, -kReach, kReach, kReach);
    }
    QPainterPath shape() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    static constexpr double kReach = 6; // how near a click must be

    NodeItem* m_from;
    NodeItem* m_to;
    PortRef m_output;
    PortRef m_input;
    QLineF m_ends;
    bool m_marked = false;
};

} // namespace trainyard
