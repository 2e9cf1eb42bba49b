#pragma once

#include "contract/lineage.h"

#include <QWidget>

namespace trainyard {

// Draws a lineage graph in layers. A click, or the arrow keys and Enter, choose a node.
class LineageCanvas : public QWidget {
    Q_OBJECT

public:
    LineageCanvas();
    void present(const api::LineageGraph& graph);
    // Empty if no node has that label.
    QRect placeOf(const std::string& label) const;

signals:
    void chosen(const trainyard::api::LineageNode& node);
    void focusMoved(QPoint centre);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Node {
        api::LineageNode shown;
        int layer = 0;
        int place = 0; // within its layer
        bool fed = false;
    };

    struct Edge {
        std::size_t from = 0;
        std::size_t to = 0;
        bool madeFrom = true;
    };

    void assignLayers();
    void assignPlaces();
    QRect rectOf(const Node& node) const;
    const Node* nodeAt(QPoint point) const;
    void paintEdge(QPainter& painter, const Edge& edge) const;
    void paintNode(QPainter& painter, const Node& node) const;

    std::vector<Node> m_nodes;
    std::vector<Edge> m_edges;
    std::vector<std::size_t> m_order; // the nodes in reading order, for the arrow keys
    std::string m_subject;
    bool m_downward = true;
    const Node* m_pointed = nullptr;
    std::size_t m_focus = 0; // in m_order
};

} // namespace trainyard
