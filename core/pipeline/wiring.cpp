#include "pipeline/wiring.h"

#include "qt/tr.h"

#include <algorithm>

namespace trainyard {

PortType typeOfPort(const Pipeline& pipeline, const PortRef& port)
{
    const Step* step = pipeline.find(port.step);
    if (!step || !step->type)
        return PortType::Any;
    const Port* declared = findPort(port.output ? step->outputs : step->type->inputs, port.port);
    return declared ? declared->type : step->type->namedInputs.value_or(PortType::Any);
}

std::vector<bool> reachableFrom(const Pipeline& pipeline, const Strings& steps, bool upstream)
{
    auto neighbours = pipeline.upstreamSteps();
    if (!upstream) {
        const auto sources = std::exchange(neighbours, decltype(neighbours)(neighbours.size()));
        for (std::size_t step = 0; step < sources.size(); ++step) {
            for (const std::size_t source : sources[step])
                neighbours[source].push_back(step);
        }
    }
    std::vector<bool> reached(neighbours.size());
    std::vector<std::size_t> open;
    for (const auto& id : steps) {
        if (pipeline.indices.contains(id))
            open.push_back(pipeline.indices.at(id));
    }
    while (!open.empty()) {
        const std::size_t step = open.back();
        open.pop_back();
        if (!reached[step])
            open.insert(open.end(), neighbours[step].begin(), neighbours[step].end());
        reached[step] = true;
    }
    return reached;
}

ConnectionChecker::ConnectionChecker(const Pipeline& pipeline, PortRef start)
    : m_pipeline(pipeline),
      m_start(std::move(start)),
      m_closesCycle(reachableFrom(pipeline, {m_start.step}, m_start.output))
{
}

std::optional<std::string> ConnectionChecker::fault(const PortRef& end) const
{
    if (end.output == m_start.output)
        return Tr::tr("A wire joins an output to an input.");
    const PortRef& from = end.output ? end : m_start;
    const PortRef& to = end.output ? m_start : end;
    if (from.step == to.step)
        return Tr::tr("A step cannot feed itself.");
    if (m_closesCycle[m_pipeline.indices.at(end.step)])
        return Tr::tr("That would make a cycle: %1 already feeds %2.", to.step, from.step);
    const PortType given = typeOfPort(m_pipeline, from);
    const PortType taken = typeOfPort(m_pipeline, to);
    if (given != PortType::Any && !accepts(taken, given))
        return Tr::tr("Wrong type: this input takes %1, but %2 gives %3.", portTypeName(taken), from.text(),
                      portTypeName(given));
    return std::nullopt;
}

std::optional<PortRef> bestPort(const Step& step, bool output, const std::string& otherName,
                                PortType otherType)
{
    if (!step.type)
        return std::nullopt;
    if (!output && step.type->namedInputs) {
        // An input that has a name but no wire, as a component's do at first, comes before a new one.
        const auto open =
            std::ranges::find_if(step.inputs, [](const auto& input) { return input.second.step.empty(); });
        return accepts(*step.type->namedInputs, otherType)
                   ? std::optional(PortRef{step.id, open == step.inputs.end() ? "" : open->first})
                   : std::nullopt;
    }
    std::optional<PortRef> best;
    for (const auto& port : output ? step.outputs : step.type->inputs) {
        const bool fits = output ? port.type == PortType::Any || accepts(otherType, port.type)
                                 : (otherType == PortType::Any || accepts(port.type, otherType)) &&
                                       !step.inputs.contains(port.name);
        if (fits && (!best || port.name == otherName))
            best = PortRef{step.id, port.name, output};
    }
    return best;
}

Step blankStep(const StepType& type)
{
    return {.uses = type.name, .type = &type, .outputs = type.outputs};
}

} // namespace trainyard
