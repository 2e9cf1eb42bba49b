#include "features/tracking/outside_runs.h"

#include "base/clock.h"
#include "base/process_table.h"
#include "qt/tr.h"
#include "scheduler/run_views.h"

namespace trainyard {
namespace {

// Only for a script whose process cannot be seen from here.
constexpr double kLongestSilence = 1800;

} // namespace

OutsideRuns::OutsideRuns(Storage& storage, EventHub& events)
    : m_storage(storage), m_events(events), m_store(storage.database)
{
    m_check.callOnTimeout([this] { lookForLostRuns(); });
    m_check.start(1000);
}

RunRecord OutsideRuns::create(RunRecord run)
{
    run.params = Json::object();
    m_storage.database.transaction([&] {
        m_storage.runs.create(run, nullptr, {{.name = kStep, .uses = run.source, .links = Json::object()}});
        if (!run.note.empty())
            m_storage.runs.saveLabels(run);
        setState(run.id, run.state, run.reason, run.ended);
    });
    return run;
}

Reporter OutsideRuns::reporterOf(const std::string& run)
{
    return {run, kStep, {m_storage.runs.step(run, kStep).id, 1, 0}};
}

void OutsideRuns::setState(const std::string& id, State state, const std::string& reason, double ended)
{
    RunRecord run = m_storage.runs.run(id);
    StepRecord step = m_storage.runs.step(id, kStep);
    std::tie(run.state, run.reason, run.ended) = std::tie(state, reason, ended);
    std::tie(step.state, step.reason, step.attempts, step.started, step.ended) =
        std::tuple(state, reason, 1, run.started, ended);
    m_storage.database.transaction([&] {
        m_storage.runs.save(run);
        m_storage.runs.save(step);
        m_storage.runs.save(AttemptRecord{step.id, 1, 0, state, reason, run.started, ended});
        m_store.removeReporter(id);
    });
    publishStep(m_storage, m_events, step);
    publishRun(m_storage, m_events, id);
}

void OutsideRuns::setStart(const std::string& id, double started)
{
    RunRecord run = m_storage.runs.run(id);
    run.started = started;
    m_storage.runs.save(run);
}

void OutsideRuns::heardFrom(const std::string& id, const std::function<std::optional<int>()>& findProcess)
{
    // A lost run keeps its reporter, unlike one that was ended.
    const auto knownPid = m_store.noteHeard(id, now());
    const bool running = m_storage.runs.run(id).ended == 0;
    if (knownPid.has_value() == running)
        return;
    const int pid = findProcess().value_or(0);
    // This is the last request of the process that was killed.
    if (pid == 0 && knownPid.value_or(0) != 0)
        return;
    m_storage.database.transaction([&] {
        if (!running)
            setState(id, State::Running, {}, 0);
        m_store.addReporter({id, pid, pid != 0 ? processIdentity(pid) : "", now()});
    });
}

void OutsideRuns::lookForLostRuns()
{
    for (const auto& [run, pid, identity, heard] : m_store.reportersOfUnfinished()) {
        if (pid != 0 ? !identity.empty() && processIdentity(pid) == identity
                     : now() - heard <= kLongestSilence)
            continue;
        setState(run, State::Failed,
                 pid != 0 ? Tr::tr("its process ended without finishing the run; it may have been killed")
                          : Tr::tr("nothing was heard from it for %1", durationText(kLongestSilence)),
                 heard);
        m_store.addReporter({.run = run, .pid = pid, .heard = heard});
    }
}

} // namespace trainyard
