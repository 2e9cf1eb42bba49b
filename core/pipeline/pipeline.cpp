#include "pipeline/pipeline.h"

namespace trainyard {

std::vector<Port> Step::inputPorts() const
{
    if (type && !type->namedInputs)
        return type->inputs;
    std::vector<Port> ports;
    ports.reserve(inputs.size());
    for (const auto& input : inputs)
        ports.push_back({input.first, type ? type->namedInputs.value_or(PortType::Any) : PortType::Any});
    return ports;
}

const Step* Pipeline::find(const std::string& id) const
{
    const auto found = indices.find(id);
    return found == indices.end() ? nullptr : &steps[found->second];
}

std::vector<std::vector<std::size_t>> Pipeline::upstreamSteps() const
{
    std::vector<std::vector<std::size_t>> upstream(steps.size());
    for (std::size_t step = 0; step < steps.size(); ++step) {
        for (const auto& input : steps[step].inputs) {
            const auto source = indices.find(input.second.step);
            if (source != indices.end() && !contains(upstream[step], source->second))
                upstream[step].push_back(source->second);
        }
    }
    return upstream;
}

void Pipeline::visitSteps(const std::function<void(const Step&)>& visit) const
{
    for (const auto& step : steps)
        visit(step);
}

std::vector<std::size_t> Pipeline::dependencyOrder() const
{
    const auto upstream = upstreamSteps();
    std::vector<std::vector<std::size_t>> downstream(steps.size());
    std::vector<std::size_t> waitingFor(steps.size());
    std::vector<std::size_t> order;
    for (std::size_t step = 0; step < steps.size(); ++step) {
        for (const std::size_t source : upstream[step])
            downstream[source].push_back(step);
        waitingFor[step] = upstream[step].size();
        if (waitingFor[step] == 0)
            order.push_back(step);
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
        for (const std::size_t step : downstream[order[next]]) {
            if (--waitingFor[step] == 0)
                order.push_back(step);
        }
    }
    return order;
}

} // namespace trainyard
