#pragma once

#include "graph/node_status.h"
#include "pipeline/wiring.h"

#include <QGraphicsItem>

#include <set>

namespace trainyard {

class WireItem;

// What is drawn of a step, and where each part lies, relative to its top left corner.
struct NodeShape {
    static constexpr double kWidth = 176;
    static constexpr double kGrid = 16;

    explicit NodeShape(const Step& step, bool takesWires = true);
    bool operator==(const NodeShape&) const = default;

    QRectF body() const;
    QRectF foot() const;
    QPointF anchor(bool output, std::size_t row) const;

    std::string id;
    std::string uses;
    QString subtitle;
    QString condition;  // when it runs, if not as usual
    bool opens = false; // there are steps inside
    bool loops = false;
    bool hasFoot = true;
    std::vector<Port> inputs; // one without a name stands for a new input
    std::vector<Port> outputs;
};

QPointF snappedToGrid(QPointF point);

class NodeItem : public QGraphicsItem {
public:
    // NOLINTNEXTLINE(readability-identifier-naming): qgraphicsitem_cast needs this name
    static constexpr int Type = UserType + 1;

    explicit NodeItem(NodeShape shape);

    const NodeShape& form() const { return m_shape; }
    void setForm(NodeShape shape);
    const NodeStatus& status() const { return m_status; }
    void setStatus(NodeStatus status);

    std::vector<PortRef> ports() const;
    // In scene coordinates. A port that the step lacks is drawn at its title.
    QPointF anchorOf(const PortRef& port) const;
    std::size_t rowOf(const PortRef& port) const;
    QRectF sceneBody() const { return m_shape.body().translated(pos()); }
    // `reach` is in scene units.
    std::optional<PortRef> portNear(QPointF scenePoint, double reach) const;

    int type() const override { return Type; }
    QRectF boundingRect() const override;
    QPainterPath shape() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

    std::set<WireItem*> wires;

protected:
    QVariant itemChange(GraphicsItemChange change, const QVariant& value) override;

private:
    void paintPorts(QPainter& painter, bool output) const;
    void paintFoot(QPainter& painter) const;

    NodeShape m_shape;
    NodeStatus m_status;
};

} // namespace trainyard
