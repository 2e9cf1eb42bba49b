#include "scheduler/attempt.h"

#include "base/cancellation.h"
#include "base/clock.h"
#include "base/content/digest.h"
#include "qt/background.h"
#include "scheduler/step_folders.h"
#include "scheduler/step_processes.h"

namespace trainyard {

std::string jobIdOf(const AttemptContext& context)
{
    return "trainyard-" +
           digestOf(phrase("%1/%2/%3", context.run, context.step->id, context.record.number)).substr(0, 16);
}

Attempt::Attempt(AttemptContext context, Reports reports, QObject* parent)
    : QObject(parent), m_context(std::move(context)), m_reports(std::move(reports))
{
}

void Attempt::start()
{
    runInBackground(
        this,
        [context = m_context, further = preparation(), cancelled = m_cancelled] {
            const CancellationScope scope([cancelled] { return cancelled->load(); });
            auto ports = prepareAttempt(context);
            if (further)
                further(context);
            return ports;
        },
        [this](const Result<std::vector<int>>& ports) {
            if (isCancelled() || m_interrupted) {
                m_reports.ended({isCancelled() ? State::Cancelled : State::Paused});
                return;
            }
            if (ports && !ports->empty()) {
                m_context.record.rendezvousPort = ports->front();
                m_context.record.placement["ports"] = *ports;
            }
            m_reports.starting();
            if (ports)
                launch();
            else
                m_reports.ended({State::Failed, ports.error().what()});
        });
}

void Attempt::cancel()
{
    *m_cancelled = true;
    cancelled();
}

void Attempt::interrupt(bool keepsResult)
{
    if (std::exchange(m_interrupted, true))
        return;
    m_keepsResult = keepsResult;
    interrupted();
}

void Attempt::finishWith(std::function<AttemptResult(const AttemptContext&)> work, Lane lane)
{
    const double deadline = m_context.step->timeout > 0 ? now() + m_context.step->timeout : INFINITY;
    runInBackground(
        this,
        [work = std::move(work), context = m_context, cancelled = m_cancelled, deadline] {
            const CancellationScope scope([cancelled, deadline] { return *cancelled || now() > deadline; });
            return work(context);
        },
        [this](const Result<AttemptResult>& result) {
            AttemptResult ending = result ? *result : AttemptResult{State::Failed, result.error().what()};
            if (ending.state == State::Failed && isCancelled())
                ending.state = State::Cancelled;
            m_reports.ended(ending);
        },
        lane);
}

void Attempt::tidyUp(State state) const
{
    QThreadPool::globalInstance()->start([context = m_context, state] { tidyFolders(context, state); });
}

} // namespace trainyard
