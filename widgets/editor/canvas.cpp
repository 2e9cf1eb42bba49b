#include "editor/canvas.h"

#include "editor/component_shelf.h"

#include <QDir>
#include <QMimeData>
#include <QMouseEvent>

#include <algorithm>

namespace trainyard {
namespace {

// A dropped step is held by the middle of its title.
constexpr QPointF kGrip(NodeShape::kWidth / 2, 24);

const StepType* draggedType(const QMimeData& data)
{
    return findStepType(data.data(kStepMimeType).toStdString());
}

} // namespace

Canvas::Canvas(PipelineDocument& document) : GraphView(true), m_document(document), m_hint(makeLabel())
{
    setAcceptDrops(true);
    setMouseTracking(true);
    m_hint->setParent(this);
    m_hint->setObjectName("hint");
    m_hint->setWordWrap(true);
    m_hint->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_hint->hide();
    m_hintTime.setSingleShot(true);
    connect(&m_hintTime, &QTimer::timeout, m_hint, &QWidget::hide);
    connect(&document, &PipelineDocument::changed, this, &Canvas::follow);
    follow();
}

void Canvas::follow()
{
    endWire();
    markWireFor(nullptr, {});
    const bool wasEmpty = graph().nodes().empty();
    graph().setPrefix(m_document.groupPath().prefix());
    graph().present(m_document.pipeline(), m_document.positions());
    if (wasEmpty || graph().nodes().empty())
        viewport()->update();
}

bool Canvas::edit(const QString& label, const std::function<void(PipelineEditor&)>& change)
{
    stopFitting();
    const auto refusal = m_document.edit(label, change);
    if (refusal) {
        follow();
        showHint(*refusal);
    }
    return !refusal;
}

void Canvas::create(const QString& label, const std::function<Strings(PipelineEditor&)>& change)
{
    Strings made;
    if (!edit(label, [&](PipelineEditor& editor) { made = change(editor); }) || made.empty())
        return;
    graph().select(made);
    if (const NodeItem* first = graph().node(made.front()))
        ensureVisible(first, Theme::kGap, Theme::kGap);
    setFocus();
}

void Canvas::showHint(const QString& text)
{
    m_hint->setText(text);
    m_hint->setFixedWidth(std::min(m_hint->fontMetrics().horizontalAdvance(text) + 36, 340));
    m_hint->adjustSize();
    const QPoint wanted = m_cursor.value_or(QPoint()) + QPoint(16, 20);
    m_hint->move(std::max(0, std::min(wanted.x(), width() - m_hint->width() - 4)),
                 std::max(0, std::min(wanted.y(), height() - m_hint->height() - 4)));
    m_hint->setVisible(!text.isEmpty());
    m_hintTime.start(5000);
}

bool Canvas::event(QEvent* event)
{
    if (event->type() == QEvent::Leave)
        m_cursor.reset();
    // Tab would otherwise move the focus.
    if (event->type() == QEvent::KeyPress && hasFocus() &&
        static_cast<QKeyEvent*>(event)->keyCombination() == QKeyCombination(Qt::Key_Tab)) {
        quickAdd();
        return true;
    }
    return GraphView::event(event);
}

void Canvas::keyPressEvent(QKeyEvent* event)
{
    // Keys that the rename field leaves unused arrive here too.
    if (!hasFocus())
        return;
    const QPointF direction = arrowDirection(event->key());
    if (event->key() == Qt::Key_Escape && m_drag) {
        endWire();
    } else if (!direction.isNull() && event->modifiers().testFlag(Qt::AltModifier)) {
        for (auto* item : graph().selectedItems()) {
            if (item->flags().testFlag(QGraphicsItem::ItemIsMovable))
                item->setPos(item->pos() + direction * NodeShape::kGrid);
        }
        commitMoves();
    } else {
        GraphView::keyPressEvent(event);
    }
}

void Canvas::mousePressEvent(QMouseEvent* event)
{
    m_hint->hide();
    m_cursor = m_pressedAt = event->pos();
    const auto port = event->button() == Qt::LeftButton && !startsPanning(*event)
                          ? graph().portAt(mapToScene(event->pos()))
                          : std::nullopt;
    if (port) {
        beginWire(*port, event->pos());
        return;
    }
    // The context menu acts on what is under the cursor.
    if (auto* item = itemAt(event->pos());
        event->button() == Qt::RightButton && item && !item->isSelected()) {
        graph().select({});
        item->setSelected(true);
    }
    GraphView::mousePressEvent(event);
}

void Canvas::mouseMoveEvent(QMouseEvent* event)
{
    m_cursor = event->pos();
    if (m_drag) {
        moveWire(event->pos());
        return;
    }
    GraphView::mouseMoveEvent(event);
    if (graph().mouseGrabberItem())
        markWireForDraggedNode();
    else if (event->buttons() == Qt::NoButton)
        viewport()->setCursor(graph().portAt(mapToScene(event->pos())) ? Qt::CrossCursor : Qt::ArrowCursor);
}

void Canvas::mouseReleaseEvent(QMouseEvent* event)
{
    if (m_drag) {
        dropWire(event->pos());
        return;
    }
    const bool dragging = graph().mouseGrabberItem() != nullptr;
    const auto ontoWire = m_markedWire ? std::optional(m_markedWire->input()) : std::nullopt;
    markWireFor(nullptr, {});
    GraphView::mouseReleaseEvent(event);
    if (dragging)
        commitMoves(ontoWire);
    if (const NodeItem* node = nodeAt(event->pos());
        node && event->button() == Qt::LeftButton && (event->pos() - m_pressedAt).manhattanLength() < 3)
        emit stepClicked(std::string(node->form().id));
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    const QGraphicsItem* item = itemAt(event->pos());
    if (!item && event->button() == Qt::LeftButton)
        offerSteps(event->pos(), {});
    else if (item && item->type() == FrameItem::Type)
        rename();
    else
        GraphView::mouseDoubleClickEvent(event);
}

void Canvas::commitMoves(const std::optional<PortRef>& ontoWire)
{
    Positions moved;
    for (const auto& [id, node] : graph().nodes()) {
        if (const Position place{node->x(), node->y()}; place != m_document.positions().at(id))
            moved[id] = place;
    }
    std::map<std::string, Frame> frames;
    for (const auto& [title, item] : graph().frames()) {
        if (item->isSelected() && item->frame() != m_document.pipeline().frames.at(title))
            frames[title] = item->frame();
    }
    if (moved.empty() && frames.empty())
        return;
    edit(ontoWire ? tr("insert a step") : tr("move"), [&](PipelineEditor& editor) {
        editor.place(moved);
        for (const auto& [title, frame] : frames)
            editor.placeFrame(title, frame);
        if (ontoWire)
            insertOnWire(editor, *m_document.pipeline().find(graph().selectedStep()), *ontoWire,
                         editor.shown().at(graph().selectedStep()));
    });
}

void Canvas::dragEnterEvent(QDragEnterEvent* event)
{
    if (event->mimeData()->hasFormat(kStepMimeType) ||
        std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile))
        hover(event);
}

void Canvas::hover(QDropEvent* event)
{
    m_cursor = event->position().toPoint();
    if (const StepType* type = draggedType(*event->mimeData())) {
        const Step step = blankStep(*type);
        markWireFor(&step, QRectF(mapToScene(*m_cursor), QSizeF()).adjusted(-20, -20, 20, 20));
    }
    // Never a move: the file manager would then delete the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void Canvas::dragMoveEvent(QDragMoveEvent* event)
{
    hover(event);
}

void Canvas::dragLeaveEvent(QDragLeaveEvent*)
{
    markWireFor(nullptr, {});
}

void Canvas::dropEvent(QDropEvent* event)
{
    hover(event);
    const auto ontoWire = m_markedWire ? std::optional(m_markedWire->input()) : std::nullopt;
    Position place = freePlaceNear(mapToScene(event->position().toPoint()) - kGrip);
    if (const auto name = event->mimeData()->data(kStepMimeType).toStdString();
        ComponentShelf::instance().has(name)) {
        addComponent(name, place);
        return;
    }
    Strings made;
    create(tr("add a step"), [&](PipelineEditor& editor) {
        if (const StepType* type = draggedType(*event->mimeData())) {
            Step step = blankStep(*type);
            step.id = made.emplace_back(editor.addStep(type->name, place));
            if (ontoWire)
                insertOnWire(editor, step, *ontoWire, place);
        }
        for (const QUrl& url : event->mimeData()->urls()) {
            if (url.isLocalFile()) {
                made.push_back(
                    editor.addStepForFile(QDir::cleanPath(url.toLocalFile()).toStdString(), place));
                place.y += 10 * NodeShape::kGrid;
            }
        }
        return made;
    });
    completeScripts(made);
}

void Canvas::drawForeground(QPainter* painter, const QRectF&)
{
    if (m_drag && m_drag->moved) {
        const auto& drag = *m_drag;
        const QPointF start = graph().node(drag.start.step)->anchorOf(drag.start);
        painter->strokePath(
            drag.start.output ? wireCurve(start, drag.cursor) : wireCurve(drag.cursor, start),
            QPen(Theme::portColour(typeOfPort(m_document.pipeline(), drag.start)), 2, Qt::DashLine));
    }
    if (!graph().nodes().empty())
        return;
    painter->resetTransform();
    painter->setPen(Theme::colours().muted);
    painter->drawText(
        viewport()->rect(), Qt::AlignCenter,
        m_document.reading().tree
            ? tr("Drop a table or a script here, drag a step from the palette,\nor press Tab to add one.")
            : tr("This file is not valid YAML. Problems, below, says where.\nIt is loaded again as soon as "
                 "it is saved."));
}

} // namespace trainyard
