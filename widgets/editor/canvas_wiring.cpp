#include "editor/canvas.h"
#include "editor/component_shelf.h"
#include "graph/auto_layout.h"

#include <QApplication>

#include <algorithm>

namespace trainyard {

void Canvas::beginWire(const PortRef& port, QPoint at)
{
    const Pipeline& pipeline = m_document.pipeline();
    const auto& inputs = pipeline.find(port.step)->inputs;
    const auto link = port.output ? inputs.end() : inputs.find(port.port);
    // Pulling at a connected input takes its wire off.
    const bool unplugs = link != inputs.end() && pipeline.find(link->second.step);
    const PortRef start = unplugs ? PortRef{link->second.step, link->second.port, true} : port;
    m_drag.emplace(WireDrag{port, start, unplugs ? std::optional(port) : std::nullopt,
                            ConnectionChecker(pipeline, start), at, mapToScene(at)});
    setFocus();
}

std::optional<PortRef> Canvas::wireTarget(QPoint at) const
{
    if (auto port = graph().portAt(mapToScene(at)); port || !m_drag)
        return port;
    const NodeItem* node = nodeAt(at);
    if (!node)
        return std::nullopt;
    // On a node's body, the port that suits best; failing that any, so that the refusal can say why.
    const Pipeline& pipeline = m_document.pipeline();
    const PortRef& start = m_drag->start;
    if (auto best =
            bestPort(*pipeline.find(node->form().id), !start.output, start.port, typeOfPort(pipeline, start)))
        return best;
    auto ports = node->ports();
    std::erase_if(ports, [&](const PortRef& port) { return port.output == start.output; });
    const auto fitting = std::ranges::find_if(
        ports, [this](const PortRef& port) { return m_drag && !m_drag->judge.fault(port); });
    return fitting != ports.end() ? *fitting
           : !ports.empty()       ? ports.front()
                                  : PortRef{node->form().id, {}, start.output};
}

void Canvas::moveWire(QPoint to)
{
    if (!m_drag ||
        (!m_drag->moved && (to - m_drag->pressedAt).manhattanLength() < QApplication::startDragDistance()))
        return;
    auto& drag = *m_drag;
    drag.moved = true;
    graph().setWireJudge(&drag.judge);
    const auto target = wireTarget(to);
    const auto fault = target && target->step != drag.start.step ? drag.judge.fault(*target) : std::nullopt;
    drag.cursor =
        target && !drag.judge.fault(*target) ? graph().node(target->step)->anchorOf(*target) : mapToScene(to);
    showHint(qs(fault.value_or("")));
    // Near an edge the view follows, to reach a node that is out of sight.
    if (!viewport()->rect().adjusted(8, 8, -8, -8).contains(to))
        lookAt(visibleArea().center() + (to - viewport()->rect().center()) * 0.04 / zoom());
}

void Canvas::dropWire(QPoint at)
{
    if (!m_drag)
        return;
    const WireDrag drag = *m_drag;
    const auto target = wireTarget(at);
    endWire();
    if (!drag.moved) {
        graph().selectPort(drag.pressed);
    } else if (!target && !drag.unplugs) {
        offerSteps(at, drag.start);
    } else if (target != drag.pressed) {
        edit(target ? tr("connect") : tr("disconnect"), [&](PipelineEditor& editor) {
            if (drag.unplugs)
                editor.disconnect(*drag.unplugs);
            if (target)
                editor.connect(drag.start, *target);
        });
    }
}

void Canvas::endWire()
{
    if (m_drag)
        graph().setWireJudge(nullptr);
    m_drag.reset();
}

void Canvas::offerSteps(QPoint at, const std::optional<PortRef>& wire)
{
    const auto portFor = [wire, carried = wire ? typeOfPort(m_document.pipeline(), *wire)
                                               : PortType::Any](const StepType& type) {
        return wire ? bestPort(blankStep(type), !wire->output, wire->port, carried) : std::nullopt;
    };
    const QPointF corner =
        mapToScene(at) - (wire ? QPointF(wire->output ? 0 : NodeShape::kWidth, 56) : QPointF());
    StepPicker::popUp(this, viewport()->mapToGlobal(at),
                      wire ? tr("Connect to a new step") : tr("Add a step"),
                      wire ? stepTypeEntries([&](const StepType& type) { return portFor(type).has_value(); })
                           : paletteEntries(),
                      [=, this](const std::string& uses) {
                          if (ComponentShelf::instance().has(uses)) {
                              addComponent(uses, freePlaceNear(corner));
                              return;
                          }
                          create(tr("add a step"), [&](PipelineEditor& editor) {
                              const std::string id = editor.addStep(uses, freePlaceNear(corner));
                              if (const auto port = portFor(*findStepType(uses)); port && wire)
                                  editor.connect(*wire, {id, port->port, port->output});
                              return Strings{id};
                          });
                      });
}

void Canvas::insertOnWire(PipelineEditor& editor, const Step& step, const PortRef& input, Position dropped)
{
    const Positions& places = m_document.positions();
    const Position source = places.at(m_document.pipeline().find(input.step)->inputs.at(input.port).step);
    const Position target = places.at(input.step);
    editor.insertOnWire(m_document.pipeline(), step, input);
    const bool hasRoom = dropped.x >= source.x + NodeShape::kWidth + NodeShape::kGrid &&
                         dropped.x <= target.x - NodeShape::kWidth - NodeShape::kGrid;
    if (hasRoom || target.x <= source.x)
        return;
    // It takes the target's row, in a column of its own.
    const double left = std::max(source.x + kColumnPitch, target.x - kColumnPitch);
    const double edge = std::max(source.x + 1, left - NodeShape::kWidth);
    double shift = left + kColumnPitch - target.x;
    std::vector<std::pair<std::string, Position>> later;
    for (const auto& [id, place] : places) {
        const bool inTheWay = place.x >= edge && std::abs(place.y - target.y) < kRowPitch;
        if (id != step.id && (place.x >= target.x || inTheWay)) {
            later.emplace_back(id, place);
            shift = std::max(shift, left + kColumnPitch - place.x);
        }
    }
    Positions moved{{step.id, {left, target.y}}};
    for (const auto& [id, place] : shift > 0 ? later : decltype(later)())
        moved[id] = {place.x + shift, place.y};
    editor.place(moved);
    for (auto [title, frame] : m_document.pipeline().frames) {
        if (shift > 0 && frame.x + frame.width > target.x) {
            (frame.x > source.x ? frame.x : frame.width) += shift;
            editor.placeFrame(title, frame);
        }
    }
}

void Canvas::markWireFor(const Step* step, const QRectF& body)
{
    if (m_markedWire)
        std::exchange(m_markedWire, nullptr)->setMarked(false);
    const Pipeline& pipeline = m_document.pipeline();
    for (auto* item : step ? graph().items(body) : QList<QGraphicsItem*>()) {
        auto* wire = qgraphicsitem_cast<WireItem*>(item);
        const bool fits = wire && wire->isPlugged() &&
                          bestPort(*step, false, {}, typeOfPort(pipeline, wire->output())) &&
                          bestPort(*step, true, {}, typeOfPort(pipeline, wire->input()));
        if (fits &&
            (!m_markedWire || wire->distanceTo(body.center()) < m_markedWire->distanceTo(body.center())))
            m_markedWire = wire;
    }
    if (m_markedWire)
        m_markedWire->setMarked(true);
}

void Canvas::markWireForDraggedNode()
{
    // Only a loose node is inserted: one that is merely moved across a wire must not be rewired.
    const NodeItem* node = graph().node(graph().selectedStep());
    const bool loose = node && node->wires.empty() && graph().mouseGrabberItem() == node;
    markWireFor(loose ? m_document.pipeline().find(node->form().id) : nullptr,
                loose ? node->sceneBody() : QRectF());
}

} // namespace trainyard
