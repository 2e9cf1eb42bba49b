#include "scheduler/scheduler.h"

#include "base/clock.h"
#include "protocol/secrets.h"
#include "qt/tr.h"
#include "scheduler/extensions.h"
#include "scheduler/run_views.h"
#include "store/durability.h"

namespace trainyard {
namespace {

std::vector<StepRecord> initialSteps(const Job& job)
{
    const Plan plan(job.pipeline, job.submission.until);
    std::vector<StepRecord> records;
    // Throws now, rather than in mid-run, if the client left a snapshot out.
    job.pipeline.visitSteps([&](const Step& step) {
        job.submission.filesOf(step);
        job.submission.codeOf(step);
    });
    for (const auto& step : job.pipeline.steps) {
        StepRecord record = pendingRecord(step.id, step, static_cast<int>(records.size()));
        if (!plan.isWanted(records.size())) {
            record.state = State::Skipped;
            record.reason = Tr::tr("not needed for %1", job.submission.until);
        }
        records.push_back(std::move(record));
    }
    return records;
}

} // namespace

void Engine::resumeRuns()
{
    for (const auto& run : m_services.runs.unfinishedRuns()) {
        if (run.source != "pipeline")
            continue;
        try {
            Submission submission = Submission::fromJson(m_services.runs.submission(run.id));
            parseJson(readFile(m_services.workspace.inheritedEnvironment(run.id)), "The run's environment")
                .get_to(submission.environment);
            drive(run, std::make_shared<Job>(std::move(submission), m_services.workspace)).resume();
        } catch (const std::exception& error) {
            abandon(run, Tr::tr("could not be picked up after the engine stopped: %1", error.what()));
        }
    }
}

RunRecord Engine::submit(const std::string& id, std::shared_ptr<const Job> job)
{
    if (auto existing = m_services.runs.findRun(id))
        return *existing;
    if (m_services.database.query("SELECT 1 FROM runs WHERE id = ?", id).next())
        throw Error(ErrorCode::Conflict, phrase("Run %1 was deleted, and its id cannot be used again.", id));
    const auto steps = initialSteps(*job);
    // Now, rather than hours into the run.
    job->pipeline.visitSteps([&](const Step& step) {
        m_services.extensions->placementOf(step).identity(step);
        for (const auto& secret : step.secrets)
            Secrets(m_services.workspace.root()).value(secret.second);
    });
    requirePlaces(*m_services.extensions, *job);
    const Submission& submission = job->submission;
    const fs::path environmentFile = m_services.workspace.inheritedEnvironment(id);
    fs::create_directories(environmentFile.parent_path());
    writeFile(environmentFile, jsonText(submission.environment), 0600);

    RunRecord run{.id = id,
                  .pipeline = job->pipeline.name,
                  .file = submission.source.file,
                  .params = job->pipeline.params,
                  .retryOf = submission.retryOf,
                  .started = now()};
    if (const auto& project = submission.project)
        std::tie(run.name, run.params) = std::tuple(project->name, project->params);
    m_services.runs.create(run, submission.toJson(), steps);
    publishRun(m_services, run.id);
    drive(run, std::move(job)).start();
    return run;
}

void Engine::cancel(const std::string& id)
{
    if (const auto driver = m_drivers.find(id); driver != m_drivers.end())
        driver->second->cancel();
    else if (m_services.runs.run(id).ended == 0)
        m_outside.setState(id, State::Cancelled,
                           Tr::tr("marked as cancelled; the script itself was not stopped"), now());
}

RunDriver& Engine::drive(const RunRecord& run, std::shared_ptr<const Job> job)
{
    const auto finished = [this, id = run.id] {
        removeTree(m_services.workspace.inheritedEnvironment(id));
        noteUnsynced(m_services.workspace.runs() / id);
        requireSyncBeforeAnswers();
        m_drivers.extract(id).mapped().release()->deleteLater();
    };
    return *(m_drivers[run.id] = std::make_unique<RunDriver>(m_services, run, std::move(job), finished));
}

void Engine::abandon(RunRecord run, const std::string& reason)
{
    m_drivers.erase(run.id);
    std::tie(run.state, run.reason, run.ended) = std::tuple(State::Failed, reason, now());
    m_services.database.transaction([&] {
        for (auto& step : m_services.runs.steps(run.id)) {
            if (hasEnded(step.state))
                continue;
            for (int rank = 0; step.state == State::Running && step.attempts > 0 && rank < step.workers;
                 ++rank)
                m_services.launcher.stop(
                    {.files = m_services.workspace.processFiles(run.id, step.name, step.attempts, rank)});
            std::tie(step.state, step.reason, step.ended) =
                std::tuple(step.state == State::Running ? State::Failed : State::Skipped, reason, now());
            m_services.runs.save(step);
        }
        m_services.runs.save(run);
    });
    removeTree(m_services.workspace.inheritedEnvironment(run.id));
}

} // namespace trainyard
