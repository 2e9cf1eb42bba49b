#include "graph/graph_scene.h"

#include <QPixmapCache>

#include <algorithm>

namespace trainyard {

namespace {

// Updating the scene alone would leave the nodes' cached pictures as they are.
void redraw(GraphScene& scene)
{
    for (const auto& node : scene.nodes())
        node.second->update();
    scene.update();
}

// By input. What a step awaits has no port, so it gets a name that no port can have.
std::map<std::string, Link> drawnLinks(const Step& step)
{
    auto links = step.inputs;
    std::erase_if(links, [](const auto& input) { return isCompanion(input.first); });
    for (const auto& link : step.awaited) {
        const auto isWired = [&](const auto& drawn) { return drawn.second.step == link.step; };
        // A last step waits for all others, which would only hide the graph.
        if (link.place.line > 0 && (!link.port.empty() || std::ranges::none_of(links, isWired)))
            links[WireItem::kAwaited + link.text()] = link;
    }
    return links;
}

} // namespace

GraphScene::GraphScene(bool editable) : m_editable(editable)
{
    // Room for a screenful of nodes at 200%.
    QPixmapCache::setCacheLimit(96 * 1024);
    connect(this, &QGraphicsScene::selectionChanged, this, [this] {
        if (!m_selectedPort || m_selectedPort->step == selectedStep())
            return;
        m_selectedPort.reset();
        redraw(*this);
    });
    connect(&Theme::instance(), &Theme::changed, this, [this] { redraw(*this); });
}

GraphScene::~GraphScene()
{
    blockSignals(true);
    setItemIndexMethod(NoIndex);
    m_wires.clear();
}

template <typename Item>
void GraphScene::adopt(const std::unique_ptr<Item>& item)
{
    item->setFlag(QGraphicsItem::ItemIsMovable, m_editable);
    addItem(item.get());
}

void GraphScene::present(const Pipeline& pipeline, const Positions& positions)
{
    const Strings selectedBefore = selectedSteps();
    QSignalBlocker quiet(this);
    std::erase_if(m_wires, [&](const auto& wire) {
        const Step* step = pipeline.find(wire.first.step);
        const PortRef& output = wire.second->output();
        if (!step || !pipeline.find(output.step))
            return true;
        const auto links = drawnLinks(*step);
        const auto link = links.find(wire.first.port);
        return link == links.end() || link->second.step != output.step || link->second.port != output.port;
    });
    std::erase_if(m_nodes, [&](const auto& node) { return !pipeline.find(node.first); });
    std::erase_if(m_frames, [&](const auto& frame) { return !pipeline.frames.contains(frame.first); });

    for (const auto& step : pipeline.steps) {
        NodeShape shape(step, m_editable && !pipeline.translated);
        auto& item = m_nodes[step.id];
        if (!item)
            item = std::make_unique<NodeItem>(shape);
        item->setForm(std::move(shape));
        const Position& place = positions.at(step.id);
        item->setPos(place.x, place.y);
        if (!item->scene())
            adopt(item);
    }
    presentWires(pipeline);
    for (const auto& [title, frame] : pipeline.frames) {
        auto& item = m_frames[title];
        if (!item)
            adopt(item = std::make_unique<FrameItem>(title));
        item->setFrame(frame);
    }
    quiet.unblock();
    if (selectedSteps() != selectedBefore)
        emit selectionChanged();
    emit presented();
}

void GraphScene::presentWires(const Pipeline& pipeline)
{
    for (const auto& step : pipeline.steps) {
        for (const auto& [port, link] : drawnLinks(step)) {
            if (!node(link.step))
                continue;
            const PortRef input{step.id, port};
            auto& wire = m_wires[input];
            if (!wire)
                wire = std::make_unique<WireItem>(node(link.step), PortRef{link.step, link.port, true},
                                                  node(step.id), input);
            wire->route();
            if (!wire->scene())
                addItem(wire.get());
        }
    }
}

std::string GraphScene::selectedName() const
{
    return selectedStep().empty() ? "" : m_prefix + selectedStep();
}

NodeItem* GraphScene::nodeOfRun(const std::string& name) const
{
    return name.starts_with(m_prefix) ? node(name.substr(m_prefix.size())) : nullptr;
}

NodeItem* GraphScene::node(const std::string& step) const
{
    const auto found = m_nodes.find(step);
    return found == m_nodes.end() ? nullptr : found->second.get();
}

std::optional<PortRef> GraphScene::portAt(QPointF point) const
{
    constexpr double kReach = 14;
    for (auto* item :
         items(QRectF(point, point).adjusted(-kReach, -1, kReach, 1), Qt::IntersectsItemBoundingRect)) {
        const auto* candidate = qgraphicsitem_cast<NodeItem*>(item);
        if (auto port = candidate ? candidate->portNear(point, kReach) : std::nullopt)
            return port;
    }
    return std::nullopt;
}

Strings GraphScene::selectedSteps() const
{
    Strings steps;
    for (const auto* item : selected<NodeItem>())
        steps.push_back(item->form().id);
    std::ranges::sort(steps);
    return steps;
}

Strings GraphScene::selectedFrames() const
{
    Strings titles;
    for (const auto* item : selected<FrameItem>())
        titles.push_back(item->title());
    return titles;
}

std::string GraphScene::selectedStep() const
{
    const auto items = selected<NodeItem>();
    return items.size() == 1 ? items.first()->form().id : "";
}

void GraphScene::select(const Strings& steps)
{
    {
        const QSignalBlocker quiet(this);
        clearSelection();
        for (const auto& step : steps) {
            if (NodeItem* item = node(step))
                item->setSelected(true);
        }
    }
    emit selectionChanged();
}

void GraphScene::selectPort(const PortRef& port)
{
    m_selectedPort = port;
    select({port.step});
    redraw(*this);
    emit portSelected(port);
}

void GraphScene::setWireJudge(const ConnectionChecker* judge)
{
    if (std::exchange(m_judge, judge) != judge)
        redraw(*this);
    update();
}

GraphScene::Emphasis GraphScene::emphasisOf(const PortRef& port) const
{
    if (m_judge)
        return m_judge->fault(port) ? Emphasis::Dimmed : Emphasis::Lit;
    return m_selectedPort == port ? Emphasis::Lit : Emphasis::None;
}

} // namespace trainyard
