#include "graph/node_item.h"

#include "graph/graph_scene.h"
#include "graph/wire_item.h"
#include "kit/text.h"
#include "pipeline/editing/group_path.h"

#include <QPainter>
#include <QStyleOptionGraphicsItem>

#include <algorithm>

namespace trainyard {
namespace {

constexpr double kHeadHeight = 46;
constexpr double kRowHeight = 20;
constexpr double kFootHeight = 56;
constexpr double kPadding = 10;
constexpr double kCorner = 8;
constexpr double kPortRadius = 5;
constexpr double kReadableFromZoom = 0.3;

void drawElided(QPainter& painter, const QRectF& area, const QString& text, Tone tone,
                Qt::Alignment side = Qt::AlignLeft)
{
    painter.setPen(Theme::colour(tone));
    painter.drawText(area, static_cast<int>(side | Qt::AlignVCenter),
                     QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, area.width()));
}

void drawCurve(QPainter& painter, const QRectF& area, const QList<double>& values)
{
    const auto [least, greatest] = std::ranges::minmax(values);
    QPolygonF line;
    for (qsizetype i = 0; i < values.size(); ++i) {
        line << QPointF(
            area.left() + area.width() * static_cast<double>(i) / static_cast<double>(values.size() - 1),
            area.bottom() -
                area.height() * (greatest > least ? (values[i] - least) / (greatest - least) : 0.5));
    }
    painter.setPen(QPen(Theme::seriesColour(0), 1));
    painter.drawPolyline(line);
}

// Such as "8 workers, 8 GPUs · ". Empty for one process without a GPU.
QString resourcesOf(const Compute& compute)
{
    QStringList parts;
    if (const int workers = compute.processCount(); workers > 1)
        parts << GraphScene::tr("%1 workers").arg(workers);
    if (const int gpus = compute.total(&Pool::gpus); gpus > 0)
        parts << (gpus == 1 ? GraphScene::tr("1 GPU") : GraphScene::tr("%1 GPUs").arg(gpus));
    return parts.isEmpty() ? QString() : parts.join(", ") + QStringLiteral(" · ");
}

QString subtitleOf(const Step& step)
{
    if (isBoundary(step))
        return GraphScene::tr("of the group");
    if (!step.group)
        return resourcesOf(step.compute) +
               (step.tune ? GraphScene::tr("%1, tuned").arg(qs(step.uses)) : qs(step.uses));
    const std::size_t count = step.group->body.steps.size();
    const QString steps = count == 1 ? GraphScene::tr("1 step") : GraphScene::tr("%1 steps").arg(count);
    return step.group->loops ? GraphScene::tr("loop of %1").arg(steps)
                             : GraphScene::tr("group of %1").arg(steps);
}

} // namespace

NodeShape::NodeShape(const Step& step, bool takesWires)
    : id(step.id),
      uses(step.uses),
      subtitle(subtitleOf(step)),
      opens(step.group != nullptr),
      loops(opens && step.group->loops),
      hasFoot(!isBoundary(step)),
      inputs(step.inputPorts()),
      outputs(step.outputs)
{
    if (!step.condition.empty())
        condition = GraphScene::tr("if %1").arg(
            qs(shortened(step.condition, 200)).simplified().remove("steps.").remove("params."));
    else if (step.always)
        condition = GraphScene::tr("runs even after a failure");
    for (auto* side : {&inputs, &outputs})
        std::erase_if(*side, [](const Port& port) { return isCompanion(port.name); });
    if (takesWires && step.type && step.type->namedInputs)
        inputs.push_back({{}, *step.type->namedInputs, true});
}

QRectF NodeShape::body() const
{
    const std::size_t rows = std::max(inputs.size(), outputs.size()) + (condition.isEmpty() ? 0 : 1);
    return {0, 0, kWidth,
            kHeadHeight + kRowHeight * static_cast<double>(rows) + 6 + (hasFoot ? kFootHeight : 0)};
}

QRectF NodeShape::foot() const
{
    const double height = hasFoot ? kFootHeight : 0;
    return {0, body().height() - height, kWidth, height};
}

QPointF NodeShape::anchor(bool output, std::size_t row) const
{
    const bool exists = row < (output ? outputs : inputs).size();
    return {output ? kWidth : 0,
            exists ? kHeadHeight + kRowHeight * (static_cast<double>(row) + 0.5) : kHeadHeight / 2};
}

QPointF snappedToGrid(QPointF point)
{
    return QPointF((point / NodeShape::kGrid).toPoint()) * NodeShape::kGrid;
}

NodeItem::NodeItem(NodeShape shape) : m_shape(std::move(shape))
{
    setFlags(ItemIsSelectable | ItemSendsGeometryChanges);
    // Panning then copies pixels rather than laying text out.
    setCacheMode(DeviceCoordinateCache);
}

void NodeItem::setForm(NodeShape shape)
{
    if (shape == m_shape)
        return;
    prepareGeometryChange();
    m_shape = std::move(shape);
    update();
}

void NodeItem::setStatus(NodeStatus status)
{
    const auto drawn = [](const NodeStatus& one) {
        return std::tie(one.look.icon, one.look.word, one.look.tone, one.time, one.detail, one.curve,
                        one.outlined);
    };
    if (drawn(status) != drawn(m_status) || !std::isnan(status.progress) || !std::isnan(m_status.progress))
        update();
    m_status = std::move(status);
}

std::vector<PortRef> NodeItem::ports() const
{
    std::vector<PortRef> all;
    for (const bool output : {false, true}) {
        for (const auto& port : output ? m_shape.outputs : m_shape.inputs)
            all.push_back({m_shape.id, port.name, output});
    }
    return all;
}

std::size_t NodeItem::rowOf(const PortRef& port) const
{
    const auto& side = port.output ? m_shape.outputs : m_shape.inputs;
    return static_cast<std::size_t>(std::ranges::find(side, port.port, &Port::name) - side.begin());
}

QPointF NodeItem::anchorOf(const PortRef& port) const
{
    return pos() + m_shape.anchor(port.output, rowOf(port));
}

std::optional<PortRef> NodeItem::portNear(QPointF scenePoint, double reach) const
{
    for (const auto& port : ports()) {
        const QPointF offset = scenePoint - anchorOf(port);
        if (std::abs(offset.x()) <= reach && std::abs(offset.y()) <= kRowHeight / 2)
            return port;
    }
    return std::nullopt;
}

QRectF NodeItem::boundingRect() const
{
    return m_shape.body().adjusted(-11, -4, 11, 8);
}

QPainterPath NodeItem::shape() const
{
    QPainterPath outline;
    outline.addRect(m_shape.body());
    return outline;
}

QVariant NodeItem::itemChange(GraphicsItemChange change, const QVariant& value)
{
    if (change == ItemPositionChange && scene())
        return static_cast<GraphScene*>(scene())->dragged(value.toPointF());
    if (change == ItemPositionHasChanged) {
        for (auto* wire : wires)
            wire->route();
    }
    return value;
}

void NodeItem::paint(QPainter* painter, const QStyleOptionGraphicsItem*, QWidget*)
{
    const auto& colours = Theme::colours();
    const QRectF body = m_shape.body();
    if (QStyleOptionGraphicsItem::levelOfDetailFromTransform(painter->worldTransform()) < kReadableFromZoom) {
        painter->fillRect(body, isSelected() ? colours.accent : colours.border);
        painter->fillRect(m_shape.foot(), Theme::tint(m_status.look.tone, 150));
        return;
    }
    painter->setPen(Qt::NoPen);
    if (isSelected()) {
        painter->setBrush(Theme::tint(Tone::Accent, 90));
        painter->drawRoundedRect(body.adjusted(-3.5, -3.5, 3.5, 3.5), kCorner + 3, kCorner + 3);
    }
    // Like a stack of cards.
    for (int card = m_shape.opens ? 2 : 0; card > 0; --card) {
        painter->setPen(colours.border);
        painter->setBrush(colours.raised);
        painter->drawRoundedRect(body.adjusted(5.0 * card, kCorner, -5.0 * card, 3.5 * card), kCorner,
                                 kCorner);
    }
    painter->setPen(QPen(m_status.outlined ? Theme::colour(m_status.look.tone)
                         : isSelected()    ? colours.accent
                                           : colours.border,
                         1));
    painter->setBrush(colours.raised);
    painter->drawRoundedRect(body, kCorner, kCorner);

    (m_shape.loops ? Theme::icon("loop", Tone::Accent) : Theme::stepIcon(m_shape.uses))
        .paint(painter, QRect(static_cast<int>(kPadding), 12, 22, 22));
    const QRectF title(40, 6, NodeShape::kWidth - 40 - kPadding, 19);
    painter->setFont(Theme::font(Theme::kBodyText + 1, true));
    drawElided(*painter, title, qs(m_shape.id), Tone::Text);
    painter->setFont(Theme::font(Theme::kSmallText));
    drawElided(*painter, title.translated(0, 16), m_shape.subtitle, Tone::Muted);
    drawElided(
        *painter,
        {kPadding, m_shape.foot().top() - kRowHeight - 3, NodeShape::kWidth - 2 * kPadding, kRowHeight},
        m_shape.condition, Tone::Warning);

    painter->setFont(Theme::font(Theme::kSmallText + 1));
    paintPorts(*painter, false);
    paintPorts(*painter, true);
    if (m_shape.hasFoot)
        paintFoot(*painter);
}

void NodeItem::paintPorts(QPainter& painter, bool output) const
{
    const auto* graph = static_cast<const GraphScene*>(scene());
    const auto& ports = output ? m_shape.outputs : m_shape.inputs;
    for (std::size_t row = 0; row < ports.size(); ++row) {
        const Port& port = ports[row];
        const QPointF centre = m_shape.anchor(output, row);
        const auto emphasis = graph->emphasisOf({m_shape.id, port.name, output});
        QColor colour = Theme::portColour(port.type);
        painter.setOpacity(emphasis == GraphScene::Emphasis::Dimmed ? 0.3 : 1);
        painter.setPen(QPen(colour, 1.5));
        painter.setBrush(port.optional ? Theme::colours().raised : colour);
        painter.drawEllipse(centre, kPortRadius - 0.5, kPortRadius - 0.5);
        if (emphasis == GraphScene::Emphasis::Lit) {
            colour.setAlpha(70);
            painter.setBrush(colour);
            painter.drawEllipse(centre, kPortRadius + 4, kPortRadius + 4);
        }
        const bool sharesRow = row < (output ? m_shape.inputs : m_shape.outputs).size();
        const double width = (NodeShape::kWidth - 24) / (sharesRow ? 2 : 1);
        drawElided(painter,
                   {output ? centre.x() - 12 - width : 12, centre.y() - kRowHeight / 2, width, kRowHeight},
                   !port.name.empty() ? qs(port.name)
                   : m_shape.hasFoot  ? GraphScene::tr("new input")
                                      : GraphScene::tr("new output"),
                   port.name.empty() ? Tone::Muted : Tone::Text, output ? Qt::AlignRight : Qt::AlignLeft);
    }
    painter.setOpacity(1);
}

void NodeItem::paintFoot(QPainter& painter) const
{
    const QRectF foot = m_shape.foot();
    painter.fillRect(QRectF(0.5, foot.top(), foot.width() - 1, 1), Theme::colours().border);
    if (!std::isnan(m_status.progress))
        painter.fillRect(QRectF(0.5, foot.top() - 1, (foot.width() - 1) * m_status.progress, 3),
                         Theme::colours().accent);
    if (m_status.look.icon.isEmpty())
        return;

    const QRectF line(kPadding, foot.top() + 5, foot.width() - 2 * kPadding, 18);
    Theme::icon(m_status.look.icon, m_status.look.tone)
        .paint(&painter, QRectF(line.topLeft() + QPointF(-1, 1), QSizeF(16, 16)).toRect());
    painter.setFont(Theme::font(Theme::kSmallText + 1, true));
    drawElided(painter, line.adjusted(18, 0, 0, 0), m_status.look.word, m_status.look.tone);
    const double wordEnd = 22 + QFontMetricsF(painter.font()).horizontalAdvance(m_status.look.word);
    painter.setFont(Theme::font(Theme::kSmallText));
    drawElided(painter, line.adjusted(wordEnd, 0, 0, 0), m_status.time, Tone::Muted, Qt::AlignRight);

    QRectF detail(kPadding, line.bottom() + 1, line.width(), 28);
    if (m_status.curve.size() > 1) {
        drawCurve(painter, detail.adjusted(detail.width() / 2, 3, 0, -3), m_status.curve);
        detail.setWidth(detail.width() / 2);
    }
    painter.setPen(Theme::colours().muted);
    painter.drawText(
        detail, Qt::TextWordWrap,
        QFontMetricsF(painter.font())
            .elidedText(m_status.detail.left(200).simplified(), Qt::ElideRight, detail.width() * 1.7));
}

} // namespace trainyard
