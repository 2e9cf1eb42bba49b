#include "graph/minimap.h"

#include "graph/graph_view.h"

#include <QMouseEvent>
#include <QPainter>

namespace trainyard {

Minimap::Minimap(GraphView* view) : QWidget(view), m_view(view)
{
    setFixedSize(150, 96);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAccessibleName(GraphView::tr("Minimap"));
    setCursor(Qt::PointingHandCursor);
    hide();
}

void Minimap::redraw()
{
    m_content = m_view->graph().itemsBoundingRect();
    const double scale = std::min((width() - 16) / std::max(m_content.width(), 1.0),
                                  (height() - 16) / std::max(m_content.height(), 1.0));
    m_toMap = QTransform()
                  .translate(width() / 2.0, height() / 2.0)
                  .scale(scale, scale)
                  .translate(-m_content.center().x(), -m_content.center().y());
    m_picture = QPixmap(size() * devicePixelRatioF());
    m_picture.setDevicePixelRatio(devicePixelRatioF());
    m_picture.fill(Theme::colours().panel);
    QPainter painter(&m_picture);
    for (const auto& node : m_view->graph().nodes()) {
        const QRectF body = m_toMap.mapRect(node.second->sceneBody());
        painter.fillRect(QRectF(body.topLeft(), body.size().expandedTo({1, 1})),
                         Theme::tint(Tone::Muted, 150));
    }
    followView();
}

void Minimap::followView()
{
    move(m_view->width() - width() - Theme::kGap, m_view->height() - height() - Theme::kGap);
    setVisible(m_wanted && !m_content.isEmpty() && !m_view->visibleArea().contains(m_content));
    update();
}

void Minimap::setWanted(bool wanted)
{
    m_wanted = wanted;
    followView();
}

void Minimap::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_picture);
    painter.setPen(Theme::colours().border);
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
    painter.setPen(Theme::colours().accent);
    painter.setBrush(Theme::tint(Tone::Accent, 30));
    painter.drawRect(m_toMap.mapRect(m_view->visibleArea()));
}

void Minimap::mouseMoveEvent(QMouseEvent* event)
{
    m_view->lookAt(m_toMap.inverted().map(event->position()));
}

} // namespace trainyard
