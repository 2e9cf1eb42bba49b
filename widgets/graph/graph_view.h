#pragma once

#include "graph/graph_scene.h"

#include <QGraphicsView>

namespace trainyard {

class Minimap;

// Shows a graph, with panning, zooming, selecting and exporting. Canvas adds the editing.
class GraphView : public QGraphicsView {
    Q_OBJECT

public:
    explicit GraphView(bool editable = false);

    GraphScene& graph() { return m_graph; }
    const GraphScene& graph() const { return m_graph; }
    QRectF visibleArea() const { return mapToScene(viewport()->rect()).boundingRect(); }
    double zoom() const { return transform().m11(); }

    // The graph then stays fitted as the view is resized, until the user moves the view.
    void zoomToFit();
    void zoomBy(double factor);
    void lookAt(QPointF point);
    // Selects the step and centres on it, at a readable size.
    void reveal(const std::string& step);
    // Call it after the scene has been given another group or iteration. `selected` may be empty.
    void showPlace(const std::string& prefix, bool otherGroup, const std::string& selected);
    void setMinimapWanted(bool wanted);
    // SVG or PNG, by the file's extension. Throws when it cannot be written.
    void exportPicture(const QString& file);

signals:
    // By a double click or Enter.
    void stepOpened(const std::string& step);
    void groupOpened(const std::string& group);
    // By Backspace.
    void groupLeft();

protected:
    void drawBackground(QPainter* painter, const QRectF& area) override;
    bool viewportEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

    NodeItem* nodeAt(QPoint point) const;
    // While the space bar is held, the left button pans.
    bool startsPanning(const QMouseEvent& event) const;
    void stopFitting() { m_fitted = false; }

private:
    void open(const NodeItem& node);
    void panBy(QPoint pixels);
    void selectTowards(QPointF direction, bool extend);

    GraphScene m_graph;
    Minimap* m_minimap;
    bool m_fitted = true;
    bool m_spaceHeld = false;
    std::optional<QPoint> m_panningFrom;
    std::string m_cursorStep; // where the arrow keys go on from
};

// The unit vector of an arrow key; null for any other key.
QPointF arrowDirection(int key);

} // namespace trainyard
