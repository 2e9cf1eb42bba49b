#include "graph/graph_view.h"

#include "graph/minimap.h"
#include "kit/text.h"

#include <QBuffer>
#include <QScrollBar>
#include <QSvgGenerator>
#include <QToolTip>
#include <QWheelEvent>

#include <algorithm>

namespace trainyard {
namespace {

constexpr double kLeastZoom = 0.02;
constexpr double kGreatestZoom = 2.5;

} // namespace

QPointF arrowDirection(int key)
{
    const auto pressed = [key](Qt::Key arrow) { return key == arrow ? 1.0 : 0.0; };
    return {pressed(Qt::Key_Right) - pressed(Qt::Key_Left), pressed(Qt::Key_Down) - pressed(Qt::Key_Up)};
}

GraphView::GraphView(bool editable) : m_graph(editable), m_minimap(new Minimap(this))
{
    setScene(&m_graph);
    // Far enough that panning never meets an edge.
    constexpr double kReach = 2e7;
    setSceneRect(-kReach, -kReach, 2 * kReach, 2 * kReach);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    setDragMode(RubberBandDrag);
    setTransformationAnchor(NoAnchor);
    setAccessibleName(tr("Pipeline graph"));
    setMinimumSize(240, 160);
    connect(&m_graph, &GraphScene::presented, m_minimap, &Minimap::redraw);
    connect(&Theme::instance(), &Theme::changed, m_minimap, &Minimap::redraw);
}

void GraphView::zoomToFit()
{
    const QRectF content = m_graph.itemsBoundingRect();
    const QSizeF room = QSizeF(viewport()->size()) - QSizeF(2 * Theme::kMargin, 2 * Theme::kMargin);
    const double scale =
        content.isEmpty()
            ? 1
            : std::clamp(std::min(room.width() / content.width(), room.height() / content.height()),
                         kLeastZoom, 1.0);
    setTransform(QTransform::fromScale(scale, scale));
    lookAt(content.center());
    m_fitted = true;
}

void GraphView::zoomBy(double factor)
{
    const QPointF centre = visibleArea().center();
    const double scale = std::clamp(zoom() * factor, kLeastZoom, kGreatestZoom);
    setTransform(QTransform::fromScale(scale, scale));
    lookAt(centre);
}

void GraphView::lookAt(QPointF point)
{
    m_fitted = false;
    centerOn(point);
    m_minimap->followView();
}

void GraphView::reveal(const std::string& step)
{
    m_graph.select({step});
    if (const NodeItem* node = m_graph.node(step)) {
        zoomBy(zoom() < 0.6 ? 1 / zoom() : 1);
        lookAt(node->sceneBody().center());
    }
}

void GraphView::setMinimapWanted(bool wanted)
{
    m_minimap->setWanted(wanted);
}

void GraphView::exportPicture(const QString& file)
{
    const Strings selection = m_graph.selectedSteps();
    m_graph.select({});
    const QRectF area = m_graph.itemsBoundingRect().adjusted(-24, -24, 24, 24);
    const auto draw = [&](QPaintDevice* device, const QRectF& target) {
        QPainter painter(device);
        painter.setRenderHints(renderHints());
        painter.fillRect(target, Theme::colours().canvas);
        for (const auto& node : m_graph.nodes())
            node.second->setCacheMode(QGraphicsItem::NoCache);
        m_graph.render(&painter, target, area);
        for (const auto& node : m_graph.nodes())
            node.second->setCacheMode(QGraphicsItem::DeviceCoordinateCache);
    };
    QBuffer bytes;
    if (file.endsWith(".svg", Qt::CaseInsensitive)) {
        QSvgGenerator drawing;
        drawing.setOutputDevice(&bytes);
        drawing.setSize(area.size().toSize());
        drawing.setViewBox(QRectF({}, area.size()));
        draw(&drawing, drawing.viewBoxF());
    } else {
        constexpr double kMaxSide = 6000;
        QImage image((area.size() * std::min(2.0, kMaxSide / std::max(area.width(), area.height())))
                         .toSize()
                         .expandedTo({1, 1}),
                     QImage::Format_RGB32);
        draw(&image, image.rect());
        image.save(&bytes, "PNG");
    }
    m_graph.select(selection);
    replaceFile(file.toStdString(), bytes.data().toStdString());
}

void GraphView::drawBackground(QPainter* painter, const QRectF& area)
{
    painter->fillRect(area, Theme::colours().canvas);
    if (zoom() < 0.4)
        return;
    constexpr double kPitch = NodeShape::kGrid * 2;
    const QRect cells = QRectF(area.topLeft() / kPitch, area.size() / kPitch).toAlignedRect();
    const QSizeF dot(1.5 / zoom(), 1.5 / zoom());
    painter->setRenderHint(QPainter::Antialiasing, false);
    for (int row = cells.top(); row <= cells.bottom() + 1; ++row) {
        for (int column = cells.left(); column <= cells.right() + 1; ++column)
            painter->fillRect(QRectF(QPointF(column, row) * kPitch, dot), Theme::colours().border);
    }
    painter->setRenderHint(QPainter::Antialiasing);
}

bool GraphView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QGraphicsView::viewportEvent(event);
    const auto* request = static_cast<QHelpEvent*>(event);
    QString tip;
    if (const auto port = m_graph.portAt(mapToScene(request->pos()))) {
        const NodeShape& shape = m_graph.node(port->step)->form();
        const Port* declared = findPort(port->output ? shape.outputs : shape.inputs, port->port);
        tip =
            (declared->optional ? tr("Optional: %1") : tr("Type: %1")).arg(qs(portTypeName(declared->type)));
    } else if (const NodeItem* node = nodeAt(request->pos())) {
        tip = QStringLiteral("%1: %2\n%3")
                  .arg(qs(node->form().id), node->status().look.word, node->status().detail)
                  .trimmed();
    }
    QToolTip::showText(request->globalPos(), plainTip(tip), this);
    return true;
}

void GraphView::resizeEvent(QResizeEvent* event)
{
    QGraphicsView::resizeEvent(event);
    // A press on a node may open the dock, and the node must stay under the pointer.
    if (m_fitted && !scene()->mouseGrabberItem())
        zoomToFit();
    m_minimap->followView();
}

void GraphView::scrollContentsBy(int dx, int dy)
{
    QGraphicsView::scrollContentsBy(dx, dy);
    m_minimap->followView();
}

void GraphView::panBy(QPoint pixels)
{
    m_fitted = false;
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() - pixels.x());
    verticalScrollBar()->setValue(verticalScrollBar()->value() - pixels.y());
}

void GraphView::wheelEvent(QWheelEvent* event)
{
    // Two fingers on a touchpad pan; a wheel zooms.
    if (event->device()->type() == QInputDevice::DeviceType::TouchPad &&
        !event->modifiers().testFlag(Qt::ControlModifier)) {
        panBy(event->pixelDelta().isNull() ? event->angleDelta() / 2 : event->pixelDelta());
        return;
    }
    const QPoint cursor = event->position().toPoint();
    const QPointF held = mapToScene(cursor);
    zoomBy(std::pow(1.15, event->angleDelta().y() / 120.0));
    panBy(cursor - mapFromScene(held));
}

bool GraphView::startsPanning(const QMouseEvent& event) const
{
    return event.button() == Qt::MiddleButton || (event.button() == Qt::LeftButton && m_spaceHeld);
}

void GraphView::mousePressEvent(QMouseEvent* event)
{
    if (startsPanning(*event)) {
        m_panningFrom = event->pos();
        viewport()->setCursor(Qt::ClosedHandCursor);
    } else if (event->button() != Qt::LeftButton) {
        event->accept();
    } else if (const auto port = m_graph.portAt(mapToScene(event->pos()))) {
        m_graph.selectPort(*port);
    } else {
        QGraphicsView::mousePressEvent(event);
    }
}

void GraphView::mouseMoveEvent(QMouseEvent* event)
{
    if (m_panningFrom)
        panBy(event->pos() - std::exchange(*m_panningFrom, event->pos()));
    else
        QGraphicsView::mouseMoveEvent(event);
}

void GraphView::mouseReleaseEvent(QMouseEvent* event)
{
    m_panningFrom.reset();
    viewport()->unsetCursor();
    QGraphicsView::mouseReleaseEvent(event);
}

void GraphView::open(const NodeItem& node)
{
    // A copy, since opening may delete the node.
    if (const std::string id = node.form().id; node.form().opens)
        emit groupOpened(id);
    else
        emit stepOpened(id);
}

void GraphView::showPlace(const std::string& prefix, bool otherGroup, const std::string& selected)
{
    m_graph.setPrefix(prefix);
    m_graph.select(otherGroup || !selected.empty() ? Strings{selected} : m_graph.selectedSteps());
    if (otherGroup)
        zoomToFit();
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const NodeItem* node = nodeAt(event->pos()))
        open(*node);
}

void GraphView::keyPressEvent(QKeyEvent* event)
{
    const QPointF direction = arrowDirection(event->key());
    if (!direction.isNull() && event->modifiers().testFlag(Qt::ControlModifier))
        panBy((-direction * 80).toPoint());
    else if (!direction.isNull())
        selectTowards(direction, event->modifiers().testFlag(Qt::ShiftModifier));
    else if (event->key() == Qt::Key_Space)
        m_spaceHeld = true;
    else if (event->key() == Qt::Key_Escape)
        m_graph.select({});
    else if (event->key() == Qt::Key_Return && !m_graph.selectedStep().empty())
        open(*m_graph.node(m_graph.selectedStep()));
    else if (event->key() == Qt::Key_Backspace)
        emit groupLeft();
    else
        event->ignore();
}

void GraphView::keyReleaseEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat())
        m_spaceHeld = false;
}

NodeItem* GraphView::nodeAt(QPoint point) const
{
    return qgraphicsitem_cast<NodeItem*>(itemAt(point));
}

void GraphView::selectTowards(QPointF direction, bool extend)
{
    Strings selection = m_graph.selectedSteps();
    const NodeItem* current = m_graph.node(contains(selection, m_cursorStep) ? m_cursorStep
                                           : selection.empty()               ? ""
                                                                             : selection.front());
    const NodeItem* nearest = nullptr;
    double leastCost = INFINITY;
    for (const auto& [id, node] : m_graph.nodes()) {
        const QPointF offset = node->pos() - (current ? current->pos() : visibleArea().topLeft());
        const double ahead = QPointF::dotProduct(offset, direction);
        // Straight ahead counts as nearer than off to a side.
        const double cost = offset.manhattanLength() + (current ? 2 * (offset.manhattanLength() - ahead) : 0);
        if ((!current || ahead > 0) && cost < leastCost) {
            nearest = node.get();
            leastCost = cost;
        }
    }
    if (!nearest)
        return;
    if (!extend)
        selection.clear();
    selection.push_back(m_cursorStep = nearest->form().id);
    m_graph.select(selection);
    ensureVisible(nearest, 0, 0);
}

} // namespace trainyard
