#include "scheduler/run_context.h"

#include "qt/tr.h"
#include "scheduler/run_views.h"

namespace trainyard {
namespace {

constexpr int kMaxInstances = 100'000;
// More could only wait in the queue.
constexpr int kMostIterations = 256;
constexpr std::chrono::milliseconds kTurn{2};

} // namespace

RunContext::RunContext(Storage& writer, EventHub& hub, ResourceQueue& queue, const Extensions& features,
                       const EngineInfo& info, RunRecord run, std::shared_ptr<const Job> submitted)
    : storage(writer),
      events(hub),
      extensions(features),
      engine(info),
      record(std::move(run)),
      job(std::move(submitted)),
      m_queue(queue)
{
    for (auto& step : storage.runs.steps(record.id))
        m_stored[step.name] = step;
    m_stepCount = static_cast<int>(m_stored.size());
    m_settling.setSingleShot(true);
    m_settling.callOnTimeout([this] { takeTurn(); });
}

StepRecord RunContext::recordOf(const std::string& name, const Step& step)
{
    if (auto stored = m_stored.extract(name))
        return std::move(stored.mapped());
    StepRecord added = pendingRecord(name, step, m_stepCount++);
    added.run = record.id;
    storage.runs.add(added, record.pipeline);
    publishStep(storage, events, added);
    return added;
}

void RunContext::checkRoom() const
{
    if (m_stepCount > kMaxInstances)
        throw badInput(
            Tr::tr("A run may have %1 steps at most, with all its iterations and trials.", kMaxInstances));
}

void RunContext::later(QObject* owner, std::function<void()> work)
{
    m_work.emplace_back(owner, std::move(work));
    dispatchLater();
}

void RunContext::dispatchLater()
{
    if (!m_settling.isActive())
        m_settling.start(0);
}

void RunContext::takeTurn()
{
    workUntil(QDeadlineTimer(kTurn, Qt::PreciseTimer));
}

void RunContext::settle()
{
    workUntil(QDeadlineTimer::Forever);
}

void RunContext::workUntil(QDeadlineTimer deadline)
{
    if (m_isClosed)
        return;
    while (!m_work.empty() && !deadline.hasExpired()) {
        const auto [owner, work] = std::move(m_work.front());
        m_work.pop_front();
        if (owner)
            work();
    }
    if (std::exchange(m_isBehind, !m_work.empty()) && !m_isBehind)
        releaseProbed();
    if (m_work.empty())
        m_settling.stop();
    else
        dispatchLater();
    m_queue.dispatch();
    if (m_work.empty() && onSettled)
        onSettled();
}

bool RunContext::hasRoomForIteration() const
{
    return m_iterations < kMostIterations;
}

void RunContext::iterationEnded()
{
    --m_iterations;
    // Behind the loop that it belongs to, so that loops end one after the other.
    later(&m_settling, [this] {
        while (hasRoomForIteration() && !m_awaitingRoom.empty()) {
            const auto [owner, work] = std::move(m_awaitingRoom.front());
            m_awaitingRoom.pop_front();
            if (owner)
                work();
        }
    });
}

void RunContext::onRoomForIteration(QObject* owner, std::function<void()> work)
{
    m_awaitingRoom.emplace_back(owner, std::move(work));
}

void RunContext::probeEnded(int priority)
{
    m_probing.erase(m_probing.find(priority));
    if (!m_isBehind)
        releaseProbed();
}

void RunContext::releaseProbed()
{
    for (auto& [waiting, work] : std::exchange(m_behindProbes, {}))
        afterHigherProbes(waiting, std::move(work));
}

void RunContext::afterHigherProbes(int priority, std::function<void()> work)
{
    if (m_isBehind || (!m_probing.empty() && *m_probing.rbegin() > priority))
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
