#pragma once

#include <QPixmap>
#include <QWidget>

namespace trainyard {

class GraphView;

// The whole graph in a corner, with the visible part marked. A click goes there. The nodes are drawn once per
// change of the graph, so a frame costs the same however many there are.
class Minimap : public QWidget {
public:
    explicit Minimap(GraphView* view);

    void redraw();
    // Shows itself only while a part of the graph is out of sight.
    void followView();
    void setWanted(bool wanted);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    GraphView* m_view;
    bool m_wanted = true;
    QRectF m_content;
    QTransform m_toMap;
    QPixmap m_picture;
};

} // namespace trainyard
