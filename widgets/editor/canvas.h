#pragma once

#include "editor/pipeline_document.h"
#include "graph/graph_view.h"

#include <QLabel>

namespace trainyard {

// The graph that can be edited. A gesture ends in an edit of the document, and the scene follows the
// document. canvas.cpp has the events, canvas_wiring.cpp the wire gestures, canvas_groups.cpp groups and
// components, canvas_scripts.cpp dropped scripts, and canvas_commands.cpp the menus' commands.
class Canvas : public GraphView {
    Q_OBJECT

public:
    explicit Canvas(PipelineDocument& document);

    void quickAdd();
    void addStep(const std::string& uses);
    void addFile(const QString& file);
    void find();
    void rename();
    void renameStep(const std::string& from, const std::string& to);
    void removeSelection();
    void selectAllSteps();
    void copy();
    void paste();
    void duplicate();
    void align(Qt::Edge edge);
    void arrange();
    void addFrame();
    void selectNextFrame();
    void fold();
    void unfold();
    void saveComponent();
    void removeComponent();

    // Says something beside the cursor for a few seconds.
    void showHint(const QString& text);
    QString hint() const { return m_hint->isHidden() ? QString() : m_hint->text(); }
    // A dropped script's step is complete only once the script has been read.
    bool isReadingScripts() const { return m_scriptsBeingRead > 0; }

signals:
    void scriptsRead();
    // Pressed and released without a move.
    void stepClicked(const std::string& step);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void drawForeground(QPainter* painter, const QRectF& area) override;

private:
    struct WireDrag {
        PortRef pressed;
        PortRef start;                  // the end that stays
        std::optional<PortRef> unplugs; // the input that the wire was pulled from
        ConnectionChecker judge;
        QPoint pressedAt;
        QPointF cursor;
        bool moved = false;
    };

    void follow();
    void hover(QDropEvent* event);
    // Shows a refusal as a hint, and returns whether the edit was made.
    bool edit(const QString& label, const std::function<void(PipelineEditor&)>& change);
    // For an edit that makes steps, which are then selected.
    void create(const QString& label, const std::function<Strings(PipelineEditor&)>& change);
    void addComponent(const std::string& name, Position place);
    void completeScripts(const Strings& steps);
    // Wires the step in, and moves the steps after it aside if it has no room.
    void insertOnWire(PipelineEditor& editor, const Step& step, const PortRef& input, Position dropped);
    void commitMoves(const std::optional<PortRef>& ontoWire = {});
    void offerSteps(QPoint at, const std::optional<PortRef>& wire);
    // The cursor if it is over empty canvas, else beside the selection.
    QPoint insertionPoint() const;
    Position freePlaceNear(QPointF corner) const;

    void beginWire(const PortRef& port, QPoint at);
    void moveWire(QPoint to);
    void dropWire(QPoint at);
    void endWire();
    std::optional<PortRef> wireTarget(QPoint at) const;
    // Marks the wire under `body` on which the step would be inserted. Null marks none.
    void markWireFor(const Step* step, const QRectF& body);
    void markWireForDraggedNode();

    PipelineDocument& m_document;
    std::optional<WireDrag> m_drag;
    WireItem* m_markedWire = nullptr;
    std::optional<QPoint> m_cursor;
    QPoint m_pressedAt;
    int m_scriptsBeingRead = 0;
    QLabel* m_hint;
    QTimer m_hintTime;
};

} // namespace trainyard
