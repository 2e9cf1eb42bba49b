#include "comparison/figures/overlay_figure.h"

#include "graph/wire_item.h"

#include <qcustomplot.h>

#include <set>

namespace trainyard {
namespace {

constexpr double kLeastOverlayWidth = 118;
constexpr double kMostWidth = 176;
constexpr double kAcross = 22;
constexpr double kDown = 16;
constexpr double kHeading = 44;
constexpr double kMarkHeight = 18;
constexpr double kDetour = 12;

QString textOfNode(const OverlayFigure::Node& node)
{
    QStringList marks;
    for (const auto& mark : node.marks)
        marks << mark.text;
    return QStringLiteral("%1 (%2): %3").arg(node.name, node.detail, marks.join(QStringLiteral(", ")));
}

// A wire to anything but the next column goes round the nodes, above its target.
QPainterPath pathBetween(const QRectF& from, const QRectF& to)
{
    const QPointF start(from.right(), from.top() + kHeading / 2);
    const QPointF end(to.left(), to.top() + kHeading / 2);
    if (std::abs(end.x() - start.x() - kAcross) < 1)
        return wireCurve(start, end);
    const double lane = to.top() - kDown / 2;
    QPainterPath path(start);
    path.cubicTo(start + QPointF(kDetour, 0), {start.x() + kDetour, lane},
                 {start.x() + (end.x() > start.x() ? kAcross : 0), lane});
    path.lineTo(end.x() - (end.x() > start.x() ? kAcross : 0), lane);
    path.cubicTo({end.x() - kDetour, lane}, end - QPointF(kDetour, 0), end);
    return path;
}

void paintNode(QPainter& painter, const QRectF& body, const OverlayFigure::Node& node)
{
    const auto& colours = Theme::colours();
    fillRounded(painter, body, colours.raised, 8);
    const Tone tone = node.marks.front().tone;
    painter.setPen(QPen(node.stands ? Theme::colour(tone) : colours.border, node.stands ? 1.5 : 1,
                        node.dashed ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(node.stands ? Theme::tint(tone, 18) : QColor(Qt::transparent));
    painter.drawRoundedRect(body, 8, 8);

    QRectF line(body.left() + 10, body.top() + 6, body.width() - 14, 18);
    Theme::stepIcon(node.uses).paint(&painter,
                                     QRectF(line.topLeft() + QPointF(-1, 1), QSizeF(16, 16)).toRect());
    drawLine(painter, line.adjusted(20, 0, 0, 0), node.name, {.bold = true});
    drawLine(painter, line.translated(0, 17), node.detail, kSmallInk);
    painter.fillRect(QRectF(body.left() + 1, body.top() + kHeading, body.width() - 2, 1),
                     Theme::tint(Tone::Muted, 40));
    line.moveTop(body.top() + kHeading + 4);
    for (const auto& mark : node.marks) {
        drawLine(painter, line, mark.text, {mark.tone, Theme::kSmallText, mark.tone != Tone::Muted});
        line.translate(0, kMarkHeight);
    }
}

} // namespace

OverlayFigure::OverlayFigure(std::vector<Node> nodes, std::vector<Wire> wires)
    : m_nodes(std::move(nodes)), m_wires(std::move(wires))
{
    // The nodes come in the order of dependency. Two pipelines may disagree on it, and such wires go back.
    std::ranges::sort(m_wires, {}, &Wire::to);
    std::vector<std::size_t> depths(m_nodes.size());
    for (const auto& wire : m_wires) {
        if (wire.from < wire.to)
            depths[wire.to] = std::max(depths[wire.to], depths[wire.from] + 1);
    }
    for (std::size_t node = 0; node < m_nodes.size(); ++node) {
        m_columns.resize(std::max(m_columns.size(), depths[node] + 1));
        m_columns[depths[node]].push_back(node);
    }
    dropImpliedWires();
}

// A wire that both pipelines have says nothing when a longer way leads there too.
void OverlayFigure::dropImpliedWires()
{
    std::vector<std::set<std::size_t>> farAncestors(m_nodes.size());
    std::vector<std::set<std::size_t>> ancestors(m_nodes.size());
    for (const auto& wire : m_wires) {
        farAncestors[wire.to].insert(ancestors[wire.from].begin(), ancestors[wire.from].end());
        ancestors[wire.to].insert(ancestors[wire.from].begin(), ancestors[wire.from].end());
        ancestors[wire.to].insert(wire.from);
    }
    std::erase_if(m_wires, [&](const Wire& wire) {
        return wire.tone == Tone::Muted && farAncestors[wire.to].contains(wire.from);
    });
}

std::vector<QRectF> OverlayFigure::places(int width) const
{
    const double room = width - 2 * kDetour + kAcross;
    const auto perBand =
        std::clamp<std::size_t>(static_cast<std::size_t>(room / (kLeastOverlayWidth + kAcross)), 1,
                                std::max<std::size_t>(m_columns.size(), 1));
    const double pitch = std::min(room / static_cast<double>(perBand), kMostWidth + kAcross);
    std::vector<QRectF> found(m_nodes.size());
    double bandTop = kDown;
    double bottom = 0;
    for (std::size_t column = 0; column < m_columns.size(); ++column) {
        if (column > 0 && column % perBand == 0)
            bandTop = bottom + kDown;
        double top = bandTop;
        for (const std::size_t node : m_columns[column]) {
            found[node] = {kDetour + pitch * static_cast<double>(column % perBand), top, pitch - kAcross,
                           kHeading + 9 + kMarkHeight * static_cast<double>(m_nodes[node].marks.size())};
            top = found[node].bottom() + kDown;
        }
        bottom = std::max(bottom, top);
    }
    return found;
}

int OverlayFigure::heightFor(int width) const
{
    double bottom = 0;
    for (const auto& place : places(width))
        bottom = std::max(bottom, place.bottom());
    return static_cast<int>(bottom) + 6;
}

void OverlayFigure::paint(QCPPainter& painter, QSize size) const
{
    const std::vector<QRectF> bodies = places(size.width());
    for (const auto& wire : m_wires)
        painter.strokePath(
            pathBetween(bodies[wire.from], bodies[wire.to]),
            QPen(Theme::colour(wire.tone), 1.5, wire.tone == Tone::Bad ? Qt::DashLine : Qt::SolidLine));
    for (std::size_t node = 0; node < m_nodes.size(); ++node)
        paintNode(painter, bodies[node], m_nodes[node]);
    for (const auto& wire : m_wires)
        drawDot(painter, bodies[wire.to].topLeft() + QPointF(0, kHeading / 2), Theme::colour(wire.tone), 3);
}

std::vector<Figure::Spot> OverlayFigure::spots(QSize size) const
{
    std::vector<Spot> found;
    for (const auto& body : places(size.width())) {
        const Node& node = m_nodes[found.size()];
        found.push_back({body.adjusted(-4, -4, 4, 4), textOfNode(node), node.chosen, node.isCurrent});
    }
    return found;
}

QString OverlayFigure::text() const
{
    QStringList lines;
    for (const auto& node : m_nodes)
        lines << textOfNode(node);
    return lines.join('\n');
}

} // namespace trainyard
