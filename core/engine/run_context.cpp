#include "engine/run_context.h"

#include "engine/views.h"
#include "pipeline/tr.h"

namespace trainyard {
namespace {

constexpr int kMaxInstances = 100'000;

} // namespace

RunContext::RunContext(Services& shared, RunRecord run, std::shared_ptr<const Job> submitted)
    : services(shared), record(std::move(run)), job(std::move(submitted))
{
    for (auto& step : services.runs.steps(record.id))
        m_stored[step.name] = step;
    m_stepCount = static_cast<int>(m_stored.size());
    m_settling.setSingleShot(true);
    m_settling.callOnTimeout([this] { settle(); });
}

StepRecord RunContext::recordOf(const std::string& name, const Step& step)
{
    if (auto stored = m_stored.extract(name))
        return std::move(stored.mapped());
    StepRecord added = pendingRecord(name, step, m_stepCount++);
    added.run = record.id;
    services.runs.add(added, record.pipeline);
    publishStep(services, added);
    return added;
}

void RunContext::checkRoom() const
{
    if (m_stepCount > kMaxInstances)
        throw badInput(
            Tr::tr("A run may have %1 steps at most, with all its iterations and trials.", kMaxInstances));
}

void RunContext::later(std::function<void()> work)
{
    if (work)
        m_work.push_back(std::move(work));
    if (!m_settling.isActive())
        m_settling.start(0);
}

void RunContext::settle()
{
    while (!m_work.empty()) {
        const auto work = std::move(m_work.front());
        m_work.pop_front();
        work();
    }
    m_settling.stop();
    services.queue.dispatch();
}

void RunContext::probeEnded(int priority)
{
    m_probing.erase(m_probing.find(priority));
    for (auto& [waiting, work] : std::exchange(m_behindProbes, {}))
        afterHigherProbes(waiting, std::move(work));
}

void RunContext::afterHigherProbes(int priority, std::function<void()> work)
{
    if (!m_probing.empty() && *m_probing.rbegin() > priority)
        m_behindProbes.emplace_back(priority, std::move(work));
    else
        work();
}

StepRecord pendingRecord(const std::string& name, const Step& step, int position)
{
    StepRecord record{.name = name,
                      .position = position,
                      .uses = step.uses,
                      .workers = step.compute.processCount(),
                      .links = Json::object(),
                      .roles = step.compute.roleNames()};
    // A step inside a group learns where its inputs come from when it starts.
    if (name == step.id) {
        for (const auto& [port, link] : step.inputs)
            record.links[port] = link.text();
    }
    return record;
}

} // namespace trainyard
