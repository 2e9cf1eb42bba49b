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

OutsideRuns::OutsideRuns(Services& services) : m_services(services)
{
    m_check.callOnTimeout([this] { lookForLostRuns(); });
    m_check.start(1000);
}

RunRecord OutsideRuns::create(RunRecord run)
{
    run.params = Json::object();
    m_services.database.transaction([&] {
        m_services.runs.create(run, nullptr, {{.name = kStep, .uses = run.source, .links = Json::object()}});
        setState(run.id, run.state, {}, run.ended);
    });
    return run;
}

Reporter OutsideRuns::reporterOf(const std::string& run)
{
    return {run, kStep, {m_services.runs.step(run, kStep).id, 1, 0}};
}

void OutsideRuns::setState(const std::string& id, State state, const std::string& reason, double ended)
{
    RunRecord run = m_services.runs.run(id);
    StepRecord step = m_services.runs.step(id, kStep);
    std::tie(run.state, run.reason, run.ended) = std::tie(state, reason, ended);
    std::tie(step.state, step.reason, step.attempts, step.started, step.ended) =
        std::tuple(state, reason, 1, run.started, ended);
    m_services.database.transaction([&] {
        m_services.runs.save(run);
        m_services.runs.save(step);
        m_services.runs.save(AttemptRecord{step.id, 1, 0, state, reason, run.started, ended});
        m_services.database.execute("DELETE FROM reporters WHERE run = ?", id);
    });
    publishStep(m_services, step);
    publishRun(m_services, id);
}

void OutsideRuns::setStart(const std::string& id, double started)
{
    RunRecord run = m_services.runs.run(id);
    run.started = started;
    m_services.runs.save(run);
}

void OutsideRuns::heardFrom(const std::string& id, const std::function<std::optional<int>()>& findProcess)
{
    // A lost run keeps its row, unlike one that was ended.
    const bool known =
        m_services.database.query("UPDATE reporters SET heard = ? WHERE run = ? RETURNING 1", now(), id)
            .next();
    const bool running = m_services.runs.run(id).ended == 0;
    if (known == running)
        return;
    if (!running)
        setState(id, State::Running, {}, 0);
    const int pid = findProcess().value_or(0);
    m_services.database.execute("INSERT INTO reporters VALUES (?, ?, ?, ?)", id, pid,
                                pid != 0 ? processIdentity(pid) : "", now());
}

std::size_t OutsideRuns::activeCount()
{
    auto count =
        m_services.database.query("SELECT count(*) FROM runs WHERE ended = 0 AND source != 'pipeline'");
    count.next();
    return static_cast<std::size_t>(count.integer(0));
}

void OutsideRuns::lookForLostRuns()
{
    std::vector<std::tuple<std::string, std::string, double>> lost;
    for (auto row = m_services.database.query(
             "SELECT id, pid, identity, heard FROM runs JOIN reporters ON run = id WHERE ended = 0");
         row.next();) {
        const auto pid = static_cast<int>(row.integer(1));
        if (pid != 0 && (row.bytes(2).empty() || processIdentity(pid) != row.bytes(2)))
            lost.emplace_back(row.text(0),
                              Tr::tr("its process ended without finishing the run; it may have been killed"),
                              row.number(3));
        else if (pid == 0 && now() - row.number(3) > kLongestSilence)
            lost.emplace_back(row.text(0),
                              Tr::tr("nothing was heard from it for %1", durationText(kLongestSilence)),
                              row.number(3));
    }
    for (const auto& [run, reason, heard] : lost) {
        setState(run, State::Failed, reason, heard);
        m_services.database.execute("INSERT INTO reporters VALUES (?, 0, '', ?)", run, heard);
    }
}

} // namespace trainyard
