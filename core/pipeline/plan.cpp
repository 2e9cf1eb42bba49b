#include "pipeline/plan.h"

#include "qt/tr.h"

#include <algorithm>

namespace trainyard {
namespace {

int severity(State state)
{
    return state == State::Cancelled ? 3
           : state == State::Failed  ? 2
                                     : static_cast<int>(state == State::Rejected);
}

} // namespace

Plan::Plan(const Pipeline& pipeline, const std::string& until) : m_steps(pipeline.steps.size())
{
    if (!until.empty() && !pipeline.find(until))
        throw badInput(Tr::tr("The pipeline has no step '%1'.", until) +
                       suggestion(until, keysOf(pipeline.indices)));
    const auto upstream = pipeline.upstreamSteps();
    const auto order = pipeline.dependencyOrder();
    for (auto step = order.rbegin(); step != order.rend(); ++step) {
        Node& node = m_steps[*step];
        node.wanted = until.empty() || pipeline.steps[*step].id == until || !node.downstream.empty();
        if (!node.wanted)
            continue;
        ++m_open;
        node.always = pipeline.steps[*step].always;
        node.waitingFor = upstream[*step].size();
        if (node.waitingFor == 0)
            m_ready.push_back(*step);
        for (const std::size_t source : upstream[*step])
            m_steps[source].downstream.push_back(*step);
    }
}

std::vector<std::size_t> Plan::takeReady()
{
    auto ready = std::exchange(m_ready, {});
    std::erase_if(ready, [&](std::size_t step) { return m_steps[step].ended; });
    std::ranges::sort(ready);
    return ready;
}

bool Plan::end(std::size_t step)
{
    Node& node = m_steps[step];
    if (node.ended || !node.wanted)
        return false;
    node.ended = true;
    --m_open;
    return true;
}

std::vector<Plan::Skip> Plan::record(std::size_t step, State outcome)
{
    if (!end(step))
        return {};
    if (severity(outcome) == 0) {
        for (const std::size_t next : m_steps[step].downstream) {
            if (--m_steps[next].waitingFor == 0)
                m_ready.push_back(next);
        }
        return {};
    }
    if (severity(outcome) > severity(m_outcome))
        m_outcome = outcome;
    std::vector<Skip> skipped;
    for (std::vector<std::size_t> blocked{step}; !blocked.empty();) {
        const std::size_t source = blocked.back();
        blocked.pop_back();
        for (const std::size_t next : m_steps[source].downstream) {
            if (m_steps[next].always) {
                if (--m_steps[next].waitingFor == 0)
                    m_ready.push_back(next);
            } else if (end(next)) {
                skipped.push_back({next, step});
                blocked.push_back(next);
            }
        }
    }
    return skipped;
}

} // namespace trainyard
