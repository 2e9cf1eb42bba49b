#include "pipeline/pipeline.h"

#include <set>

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

std::vector<Link> Step::links() const
{
    std::vector<Link> all;
    all.reserve(inputs.size() + awaited.size());
    for (const auto& input : inputs)
        all.push_back(input.second);
    all.insert(all.end(), awaited.begin(), awaited.end());
    return all;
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
        std::set<std::size_t> seen;
        for (const Link& link : steps[step].links()) {
            if (const auto source = indices.find(link.step);
                source != indices.end() && seen.insert(source->second).second)
                upstream[step].push_back(source->second);
        }
    }
    return upstream;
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
