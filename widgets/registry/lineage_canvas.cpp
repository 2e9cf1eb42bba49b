#include "registry/lineage_canvas.h"

#include "kit/text.h"
#include "kit/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QPainterPath>
#include <QToolTip>

#include <numeric>

namespace trainyard {
namespace {

constexpr QSize kNode(150, 40);
constexpr QSize kStepDownward(164, 60);
constexpr QSize kStepSideways(178, 50);
constexpr int kEdgeRoom = 16;
constexpr int kBow = 22; // of an edge that passes layers by

QIcon iconOf(const api::LineageNode& node)
{
    switch (node.kind) {
    case api::LineageKind::Step:
        return Theme::stepIcon(node.detail);
    case api::LineageKind::Data:
        return Theme::icon("file", Tone::Muted);
    case api::LineageKind::Code:
        return Theme::icon("command", Tone::Muted);
    case api::LineageKind::Run:
        return Theme::icon("runs", Tone::Muted);
    case api::LineageKind::Version:
        return Theme::icon("models", Tone::Accent);
    default:
        return Theme::icon("folder", Tone::Muted);
    }
}

QString detailOf(const api::LineageNode& node)
{
    const QString detail = qs(node.detail);
    switch (node.kind) {
    case api::LineageKind::Folder:
        return LineageCanvas::tr("registered folder");
    case api::LineageKind::Import:
        return LineageCanvas::tr("imported archive");
    case api::LineageKind::Data:
        return LineageCanvas::tr("data %1").arg(detail.left(10));
    case api::LineageKind::Code:
        return LineageCanvas::tr("code %1").arg(detail.left(10));
    case api::LineageKind::Run:
        return LineageCanvas::tr("run %1").arg(detail.left(10));
    default:
        return detail.isEmpty() ? LineageCanvas::tr("version") : detail;
    }
}

QString tipOf(const api::LineageNode& node)
{
    QStringList lines{qs(node.path.value_or(node.label)), qs(node.digest.value_or(""))};
    for (const auto& file : node.files)
        lines << qs(file);
    if (node.parameters) {
        for (const auto& [name, value] : node.parameters->items())
            lines << qs(phrase("%1: %2", name, shortened(plainText(value))));
    }
    lines = lines.mid(0, 30);
    lines << (node.digest         ? LineageCanvas::tr("Click for every model that came from it.")
              : !node.run.empty() ? LineageCanvas::tr("Click to show the run.")
                                  : QString());
    lines.removeAll({});
    return plainTip(lines.join('\n'));
}

bool leadsOn(const api::LineageNode& node)
{
    return node.digest || !node.run.empty() || !node.reference.empty();
}

} // namespace

LineageCanvas::LineageCanvas()
{
    setAccessibleName(tr("Lineage graph"));
    setFocusPolicy(Qt::TabFocus);
    setMouseTracking(true);
}

void LineageCanvas::present(const api::LineageGraph& graph)
{
    m_nodes.clear();
    m_edges.clear();
    m_pointed = nullptr;
    m_focus = 0;
    m_subject = graph.subject;
    std::map<std::string, std::size_t> numbers;
    for (const auto& node : graph.nodes) {
        numbers[node.id] = m_nodes.size();
        m_nodes.push_back({node});
    }
    for (const auto& edge : graph.edges) {
        m_edges.push_back({numbers.at(edge.from), numbers.at(edge.to), edge.madeFrom});
        m_nodes[m_edges.back().to].fed = true;
    }
    assignLayers();
    assignPlaces();
    update();
}

void LineageCanvas::assignLayers()
{
    // The bound ends a cycle, which only an archive could bring.
    bool changed = true;
    for (std::size_t pass = 0; std::exchange(changed, false) && pass < m_nodes.size(); ++pass) {
        for (const auto& edge : m_edges) {
            if (m_nodes[edge.to].layer <= m_nodes[edge.from].layer) {
                m_nodes[edge.to].layer = m_nodes[edge.from].layer + 1;
                changed = true;
            }
        }
    }
    // A file or a run stands right before what it feeds.
    std::map<std::size_t, int> firstFed;
    for (const auto& edge : m_edges) {
        int& layer = firstFed.try_emplace(edge.from, INT_MAX).first->second;
        layer = std::min(layer, m_nodes[edge.to].layer);
    }
    for (const auto& [number, layer] : firstFed) {
        if (!m_nodes[number].fed)
            m_nodes[number].layer = layer - 1;
    }
}

void LineageCanvas::assignPlaces()
{
    m_order.resize(m_nodes.size());
    std::iota(m_order.begin(), m_order.end(), std::size_t{0});
    std::ranges::stable_sort(m_order, {}, [this](std::size_t number) {
        return std::pair(m_nodes[number].layer, !m_nodes[number].fed);
    });
    std::multimap<std::size_t, std::size_t> feeders;
    for (const auto& edge : m_edges)
        feeders.emplace(edge.to, edge.from);
    // Each node is as near as it can be to the first of those that feed it.
    const auto wanted = [&](std::size_t number) {
        int place = INT_MAX;
        for (auto [feeder, end] = feeders.equal_range(number); feeder != end; ++feeder)
            place = std::min(place, m_nodes[feeder->second].place);
        return place;
    };
    int layers = 0;
    int widest = 0;
    for (auto first = m_order.begin(); first != m_order.end();) {
        layers = m_nodes[*first].layer + 1;
        const auto last = std::find_if(first, m_order.end(),
                                       [&](std::size_t number) { return m_nodes[number].layer >= layers; });
        std::ranges::stable_sort(first, last, {}, wanted);
        for (int place = 0; first != last; ++first) {
            m_nodes[*first].place = place++;
            widest = std::max(widest, place);
        }
    }
    m_downward = layers > 3 || widest == 1;
    const QSize spread =
        m_downward
            ? QSize((widest - 1) * kStepDownward.width() + 2 * kBow, (layers - 1) * kStepDownward.height())
            : QSize((layers - 1) * kStepSideways.width(), (widest - 1) * kStepSideways.height());
    setFixedSize(m_nodes.empty() ? QSize(0, 0) : spread + kNode + QSize(2 * kEdgeRoom, 2 * kEdgeRoom));
}

QRect LineageCanvas::rectOf(const Node& node) const
{
    const QPoint corner =
        m_downward ? QPoint(kBow + node.place * kStepDownward.width(), node.layer * kStepDownward.height())
                   : QPoint(node.layer * kStepSideways.width(), node.place * kStepSideways.height());
    return {corner + QPoint(kEdgeRoom, kEdgeRoom), kNode};
}

QRect LineageCanvas::placeOf(const std::string& label) const
{
    const auto node = std::ranges::find(m_nodes, label, [](const Node& any) { return any.shown.label; });
    return node == m_nodes.end() ? QRect() : rectOf(*node);
}

const LineageCanvas::Node* LineageCanvas::nodeAt(QPoint point) const
{
    const auto node =
        std::ranges::find_if(m_nodes, [&](const Node& any) { return rectOf(any).contains(point); });
    return node == m_nodes.end() ? nullptr : &*node;
}

void LineageCanvas::paintEdge(QPainter& painter, const Edge& edge) const
{
    const QRectF from = rectOf(m_nodes[edge.from]);
    const QRectF to = rectOf(m_nodes[edge.to]);
    const int span = m_nodes[edge.to].layer - m_nodes[edge.from].layer;
    QPointF start(from.right(), from.center().y());
    QPointF end(to.left(), to.center().y());
    QPointF leaving(1, 0);
    QPointF arriving = leaving;
    double reach = (end.x() - start.x()) / 2;
    if (m_downward && span > 1 && from.left() == to.left()) {
        start.setX(from.left());
        leaving = {-1, 0};
        reach = std::min(kBow + kEdgeRoom + 6, 12 * span + 4);
    } else if (m_downward) {
        start = {from.center().x(), from.bottom()};
        end = {to.center().x() + std::clamp(from.left() - to.left(), -40.0, 40.0), to.top()};
        leaving = arriving = {0, 1};
        reach = (end.y() - start.y()) / 2;
    }
    QPainterPath path(start);
    path.cubicTo(start + leaving * reach, end - arriving * (reach + 4), end - arriving * 4);
    const QColor colour = Theme::colour(Tone::Muted);
    painter.strokePath(path, QPen(colour, 1.1, edge.madeFrom ? Qt::SolidLine : Qt::DashLine));
    const QPointF across = QPointF(arriving.y(), arriving.x()) * 3;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({end, end - arriving * 5 + across, end - arriving * 5 - across}));
}

void LineageCanvas::paintNode(QPainter& painter, const Node& node) const
{
    const auto& colours = Theme::colours();
    const QRect box = rectOf(node);
    const bool subject = node.shown.id == m_subject;
    const bool focused = hasFocus() && &node == &m_nodes[m_order[m_focus]];
    painter.setBrush(colours.raised);
    painter.setPen(QPen(focused                         ? colours.text
                        : subject || &node == m_pointed ? colours.accent
                                                        : colours.border,
                        subject ? 1.6 : 1));
    const double round = node.shown.kind == api::LineageKind::Step ? 6 : 12;
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), round, round);
    iconOf(node.shown).paint(&painter, QRect(box.left() + 9, box.top() + 11, 18, 18));
    const auto write = [&](int top, const QString& text, const QFont& font, const QColor& colour) {
        const QRect line(box.left() + 34, box.top() + top, box.width() - 40, 17);
        painter.setFont(font);
        painter.setPen(colour);
        painter.drawText(line, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(text, Qt::ElideMiddle, line.width()));
    };
    write(4, qs(node.shown.label), Theme::font(Theme::kBodyText - 1, true), colours.text);
    write(19, detailOf(node.shown), Theme::font(Theme::kSmallText), colours.muted);
}

void LineageCanvas::paintEvent(QPaintEvent* event)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& edge : m_edges)
        paintEdge(painter, edge);
    for (const auto& node : m_nodes) {
        if (rectOf(node).intersects(event->rect()))
            paintNode(painter, node);
    }
}

bool LineageCanvas::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Node* node = nodeAt(help->pos());
    QToolTip::showText(help->globalPos(), node ? tipOf(node->shown) : QString(), this);
    return true;
}

void LineageCanvas::mouseMoveEvent(QMouseEvent* event)
{
    const Node* node = nodeAt(event->pos());
    node = node && leadsOn(node->shown) ? node : nullptr;
    if (std::exchange(m_pointed, node) != node) {
        setCursor(node ? Qt::PointingHandCursor : Qt::ArrowCursor);
        update();
    }
}

void LineageCanvas::mouseReleaseEvent(QMouseEvent* event)
{
    if (const Node* node = nodeAt(event->pos()); node && event->button() == Qt::LeftButton)
        emit chosen(api::LineageNode(node->shown));
}

void LineageCanvas::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const bool onward = key == Qt::Key_Down || key == Qt::Key_Right;
    if (!m_nodes.empty() && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space)) {
        emit chosen(api::LineageNode(m_nodes[m_order[m_focus]].shown));
    } else if (!m_nodes.empty() && (onward || key == Qt::Key_Up || key == Qt::Key_Left)) {
        m_focus = (m_focus + (onward ? 1 : m_order.size() - 1)) % m_order.size();
        const Node& node = m_nodes[m_order[m_focus]];
        setAccessibleDescription(qs(node.shown.label));
        emit focusMoved(rectOf(node).center());
        update();
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace trainyard
