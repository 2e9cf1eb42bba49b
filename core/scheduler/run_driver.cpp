#include "scheduler/run_driver.h"

#include "base/clock.h"
#include "qt/tr.h"
#include "scheduler/run_views.h"

namespace trainyard {

RunDriver::RunDriver(std::unique_ptr<RunContext> run, std::function<void()> finished)
    : m_run(std::move(run)),
      m_finished(std::move(finished)),
      m_graph(*m_run, m_run->job->pipeline, {}, {},
              {[](double) {}, [this](State state, const std::string& reason) { finish(state, reason); }})
{
    m_run->onSettled = [this] { review(); };
}

void RunDriver::start()
{
    m_graph.start();
    m_run->takeTurn();
}

void RunDriver::resume()
{
    const bool pausing = m_run->record.pausing;
    m_graph.start();
    // At once, so that running steps claim what they hold before the queue grants anything.
    m_run->settle();
    if (m_run->record.cancelling && !m_isOver)
        cancel();
    else if (pausing && !m_isOver)
        pause();
}

void RunDriver::pause()
{
    m_run->record.pausing = true;
    m_run->storage.runs.save(m_run->record);
    publishRun(m_run->storage, m_run->events, m_run->record.id);
    for (StepDriver* step : std::set(m_run->underWay))
        step->pause();
    m_run->settle();
}

void RunDriver::finishEarly(const std::string& step)
{
    const auto found = std::ranges::find(m_run->underWay, step,
                                         [](const StepDriver* driver) { return driver->record().name; });
    if (found != m_run->underWay.end())
        (*found)->finishEarly();
    m_run->settle();
}

void RunDriver::review()
{
    if (m_isOver)
        return;
    if (m_run->attemptCount > 0)
        noteWaiting(false);
    else if (m_run->record.pausing)
        becomePaused();
    else if (std::ranges::any_of(m_run->underWay, &StepDriver::isWaiting))
        noteWaiting(true);
}

void RunDriver::noteWaiting(bool waits)
{
    RunRecord& run = m_run->record;
    if (waits == (run.waitingSince > 0))
        return;
    if (!waits)
        run.waited += now() - run.waitingSince;
    run.waitingSince = waits ? now() : 0;
    m_run->storage.runs.save(run);
    publishRun(m_run->storage, m_run->events, run.id);
}

// What is left is what a killed engine leaves, so resuming is the same code as picking a run up.
void RunDriver::becomePaused()
{
    RunRecord& run = m_run->record;
    m_isOver = true;
    std::tie(run.state, run.pausing) = std::pair(State::Paused, false);
    run.waitingSince = run.waitingSince > 0 ? run.waitingSince : now();
    m_run->storage.database.transaction([&] {
        for (StepDriver* step : m_run->underWay)
            step->markPaused();
        m_run->storage.runs.save(run);
    });
    m_run->close();
    m_finished();
    publishRun(m_run->storage, m_run->events, run.id);
}

void RunDriver::cancel()
{
    m_run->record.cancelling = true;
    m_run->record.pausing = false;
    m_run->storage.database.transaction([this] {
        m_run->storage.runs.save(m_run->record);
        m_graph.cancel(Tr::tr("the run was cancelled"));
    });
    publishRun(m_run->storage, m_run->events, m_run->record.id);
    m_run->settle();
}

void RunDriver::finish(State state, const std::string& reason)
{
    RunRecord& run = m_run->record;
    const bool fine = hasOutputs(state) || state == State::Skipped;
    std::tie(run.state, run.reason, run.ended) =
        std::tuple(fine ? State::Succeeded : state, fine ? "" : reason, now());
    m_isOver = true;
    run.pausing = false;
    if (run.waitingSince > 0)
        run.waited += run.ended - std::exchange(run.waitingSince, 0);
    m_run->storage.runs.save(run);
    m_finished();
    publishRun(m_run->storage, m_run->events, run.id);
}

} // namespace trainyard
