#include "editor/canvas.h"
#include "editor/component_shelf.h"
#include "graph/auto_layout.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QShortcut>

#include <algorithm>

namespace trainyard {
namespace {

Frame frameAround(const QRectF& content)
{
    const QRectF area = content.adjusted(-16, -16 - FrameItem::kTitleHeight, 16, 16);
    return {area.x(), area.y(), area.width(), area.height()};
}

QRectF boundsOf(const QList<NodeItem*>& nodes)
{
    QRectF bounds;
    for (const auto* node : nodes)
        bounds |= node->sceneBody();
    return bounds;
}

} // namespace

QPoint Canvas::insertionPoint() const
{
    if (m_cursor && !itemAt(*m_cursor))
        return *m_cursor;
    const QRectF selection = boundsOf(graph().selected<NodeItem>());
    return selection.isEmpty() ? viewport()->rect().center() - QPoint(90, 70)
                               : mapFromScene(selection.topRight() + QPointF(48, 0));
}

Position Canvas::freePlaceNear(QPointF corner) const
{
    const auto isTaken = [this](QPointF place) {
        return std::ranges::any_of(graph().items(QRectF(place, QSizeF(NodeShape::kWidth, 128))),
                                   [](const auto* item) { return item->type() == NodeItem::Type; });
    };
    corner = graph().snapped(corner);
    for (double distance = 0;; distance += 2 * NodeShape::kGrid) {
        for (const QPointF direction : {QPointF(0, 1), QPointF(1, 0), QPointF(0, -1), QPointF(-1, 0)}) {
            if (const QPointF place = corner + direction * distance; !isTaken(place))
                return {place.x(), place.y()};
        }
    }
}

void Canvas::quickAdd()
{
    offerSteps(insertionPoint(), {});
}

void Canvas::addStep(const std::string& uses)
{
    if (ComponentShelf::instance().has(uses)) {
        addComponent(uses, freePlaceNear(mapToScene(insertionPoint())));
        return;
    }
    create(tr("add a step"), [&](PipelineEditor& editor) {
        return Strings{editor.addStep(uses, freePlaceNear(mapToScene(insertionPoint())))};
    });
}

void Canvas::addFile(const QString& file)
{
    Strings made;
    create(tr("add a step"), [&](PipelineEditor& editor) {
        return made = {
                   editor.addStepForFile(file.toStdString(), freePlaceNear(mapToScene(insertionPoint())))};
    });
    completeScripts(made);
}

void Canvas::selectNextFrame()
{
    const auto& frames = graph().frames();
    auto next = std::ranges::find_if(frames, [](const auto& frame) { return frame.second->isSelected(); });
    next = std::distance(next, frames.end()) > 1 ? std::next(next) : frames.begin();
    if (next == frames.end())
        return;
    graph().select({});
    next->second->setSelected(true);
    ensureVisible(next->second.get());
}

void Canvas::find()
{
    std::vector<PickerEntry> entries;
    for (const auto& step : m_document.pipeline().steps)
        entries.push_back({step.id, step.uses, {}, qs(step.uses)});
    StepPicker::popUp(this, mapToGlobal(QPoint(width() / 2 - 125, Theme::kGap)), tr("Find a step"),
                      std::move(entries), [this](const std::string& step) {
                          reveal(step);
                          setFocus();
                      });
}

void Canvas::rename()
{
    const NodeItem* node = graph().node(graph().selectedStep());
    const auto frames = graph().selected<FrameItem>();
    if (!node && frames.size() != 1)
        return;
    const std::string name = node ? node->form().id : frames.first()->title();
    auto* field = new QLineEdit(qs(name), this);
    field->setAccessibleName(tr("New name"));
    field->setGeometry(
        QRect(mapFromScene(node ? node->pos() : frames.first()->pos()) + QPoint(4, 4), QSize(168, 28)));
    const auto dismiss = [this, field] {
        field->hide();
        field->deleteLater();
        setFocus();
    };
    connect(new QShortcut(Qt::Key_Escape, field, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated,
            this, dismiss);
    // Queued, so that the Return which ends the typing does not go on to the canvas.
    connect(
        field, &QLineEdit::editingFinished, field,
        [=, this, isStep = node != nullptr] {
            if (field->isHidden())
                return;
            const std::string wanted = field->text().trimmed().toStdString();
            dismiss();
            if (isStep)
                renameStep(name, wanted);
            else
                edit(tr("rename a frame"), [&](PipelineEditor& editor) { editor.renameFrame(name, wanted); });
        },
        Qt::QueuedConnection);
    field->show();
    field->selectAll();
    field->setFocus();
}

void Canvas::renameStep(const std::string& from, const std::string& to)
{
    if (edit(tr("rename a step"), [&](PipelineEditor& editor) { editor.renameStep(from, to); }))
        graph().select({to});
}

void Canvas::removeSelection()
{
    const Strings steps = graph().selectedSteps();
    edit(tr("delete"), [&](PipelineEditor& editor) {
        // A rubber band also catches wires that merely pass by, so wires count only when no step is selected.
        for (const auto* wire : steps.empty() ? graph().selected<WireItem>() : QList<WireItem*>())
            editor.disconnect(wire->input());
        editor.removeFrames(graph().selectedFrames());
        if (!steps.empty())
            editor.removeSteps(steps);
    });
}

void Canvas::selectAllSteps()
{
    graph().select(keysOf(graph().nodes()));
    for (const auto& frame : graph().frames())
        frame.second->setSelected(true);
}

void Canvas::copy()
{
    if (const Strings steps = graph().selectedSteps(); !steps.empty() || !graph().selectedFrames().empty())
        edit({}, [&](const PipelineEditor& editor) {
            QGuiApplication::clipboard()->setText(qs(editor.copy(steps, graph().selectedFrames())));
        });
}

void Canvas::paste()
{
    create(tr("paste"), [this](PipelineEditor& editor) {
        return editor.paste(QGuiApplication::clipboard()->text().toStdString(),
                            freePlaceNear(mapToScene(insertionPoint())));
    });
}

void Canvas::duplicate()
{
    if (const Strings steps = graph().selectedSteps(); !steps.empty()) {
        const Position place =
            freePlaceNear(boundsOf(graph().selected<NodeItem>()).bottomLeft() + QPointF(0, 32));
        create(tr("duplicate"), [&](PipelineEditor& editor) {
            return editor.paste(editor.copy(steps, graph().selectedFrames()), place);
        });
    }
}

void Canvas::align(Qt::Edge edge)
{
    const auto nodes = graph().selected<NodeItem>();
    const QRectF bounds = boundsOf(nodes);
    for (auto* node : nodes)
        node->setPos(edge == Qt::LeftEdge ? bounds.left() : node->x(),
                     edge == Qt::TopEdge ? bounds.top() : node->y());
    commitMoves();
}

void Canvas::arrange()
{
    edit(tr("arrange"), [this](PipelineEditor& editor) {
        const Positions places = automaticLayout(m_document.pipeline());
        editor.place(places);
        // A frame stays around its steps.
        for (const auto& [title, frame] : graph().frames()) {
            QRectF content;
            for (const auto* node : frame->framedNodes())
                content |= node->form().body().translated(places.at(node->form().id).x,
                                                          places.at(node->form().id).y);
            if (!content.isNull())
                editor.placeFrame(title, frameAround(content));
        }
    });
    zoomToFit();
}

void Canvas::addFrame()
{
    const QRectF selection = boundsOf(graph().selected<NodeItem>());
    const Frame area = frameAround(
        selection.isEmpty() ? QRectF(graph().snapped(mapToScene(insertionPoint())), QSizeF(288, 144))
                            : selection);
    std::string title;
    if (!edit(tr("add a frame"),
              [&](PipelineEditor& editor) { title = editor.addFrame(tr("Comment").toStdString(), area); }))
        return;
    graph().select({});
    if (const auto frame = graph().frames().find(title); frame != graph().frames().end())
        frame->second->setSelected(true);
    rename();
}

} // namespace trainyard
