#include "engine/attempt.h"

#include "engine/engine_steps.h"
#include "engine/remote/remote_attempt.h"
#include "engine/step_folders.h"
#include "engine/step_processes.h"
#include "tasks/background.h"

namespace trainyard {
namespace {

// The engine's own steps are quick and safe to repeat, so resuming one is doing it again.
class EngineAttempt : public Attempt {
public:
    EngineAttempt(AttemptContext context, Reports reports, QObject* parent)
        : Attempt(std::move(context), std::move(reports), parent)
    {
    }

private:
    void launch() override { finishWith(runEngineStep); }
};

} // namespace

Attempt* Attempt::create(AttemptContext context, Reports reports, QObject* parent)
{
    if (context.step->type->runner == Runner::Engine)
        return new EngineAttempt(std::move(context), std::move(reports), parent);
    if (context.step->compute.isRemote())
        return new RemoteAttempt(std::move(context), std::move(reports), parent);
    return new ProcessAttempt(std::move(context), std::move(reports), parent);
}

Attempt::Attempt(AttemptContext context, Reports reports, QObject* parent)
    : QObject(parent), m_context(std::move(context)), m_reports(std::move(reports))
{
}

void Attempt::start()
{
    runInBackground(
        this, [context = m_context] { return prepareAttempt(context); },
        [this](const Result<std::vector<int>>& ports) {
            if (m_cancelled) {
                m_reports.ended({State::Cancelled});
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
    m_cancelled = true;
    cancelled();
}

void Attempt::finishWith(std::function<AttemptResult(const AttemptContext&)> work)
{
    runInBackground(
        this, [work = std::move(work), context = m_context] { return work(context); },
        [this](const Result<AttemptResult>& result) {
            m_reports.ended(result ? *result : AttemptResult{State::Failed, result.error().what()});
        });
}

void Attempt::tidyUp(State state) const
{
    QThreadPool::globalInstance()->start([context = m_context, state] {
        tidyFolders(context, state);
        removeTree(context.scratchFolder());
        removeTree(context.outputFolder());
        for (int rank = 0; rank < context.step->compute.processCount(); ++rank) {
            const ProcessFiles files = context.processFiles(rank);
            removeTree(files.metrics());
            removeTree(files.readings());
            // Only if it is empty: event files may hold images and histograms, which are not stored
            // elsewhere.
            std::error_code kept;
            fs::remove(files.events(), kept);
        }
    });
}

} // namespace trainyard
