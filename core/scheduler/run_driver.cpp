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
}

void RunDriver::start()
{
    m_graph.start();
    m_run->takeTurn();
}

void RunDriver::resume()
{
    m_graph.start();
    // At once, so that running steps claim what they hold before the queue grants anything.
    m_run->settle();
    if (m_run->record.cancelling && !hasEnded(m_run->record.state))
        cancel();
}

void RunDriver::cancel()
{
    m_run->record.cancelling = true;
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
    m_run->storage.runs.save(run);
    m_finished();
    publishRun(m_run->storage, m_run->events, run.id);
}

} // namespace trainyard
