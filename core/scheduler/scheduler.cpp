#include "scheduler/scheduler.h"

#include "base/clock.h"
#include "launch/local_launcher.h"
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

void RunScheduler::resumeRuns()
{
    for (const auto& run : m_storage.runs.unfinishedRuns()) {
        if (run.source == "pipeline" && run.state != State::Paused)
            pickUp(run);
    }
}

void RunScheduler::pickUp(const RunRecord& run)
{
    try {
        driveStored(run).resume();
    } catch (const std::exception& error) {
        abandon(run, Tr::tr("could not be picked up after the engine stopped: %1", error.what()));
    }
}

RunDriver& RunScheduler::driveStored(const RunRecord& run)
{
    const auto stored = api::decode<api::Submission>(m_storage.runs.submission(run.id));
    Submission submission = Submission::fromApi(stored);
    parseJson(readFile(m_storage.workspace.inheritedEnvironment(run.id)), "The run's environment")
        .get_to(submission.environment);
    return drive(run, std::make_shared<Job>(std::move(submission), stored.fork));
}

RunRecord RunScheduler::submit(const std::string& id, std::shared_ptr<const Job> job)
{
    if (auto existing = m_storage.runs.findRun(id))
        return *existing;
    if (m_storage.runs.isTaken(id))
        throw Error(ErrorCode::Conflict, phrase("Run %1 was deleted, and its id cannot be used again.", id));
    const auto steps = initialSteps(*job);
    // Now, rather than hours into the run.
    job->pipeline.visitSteps([&](const Step& step) {
        m_extensions.placementOf(step).identity(step);
        for (const auto& secret : step.secrets)
            Secrets(m_storage.workspace.root()).value(secret.second);
    });
    requirePlaces(m_extensions, *job);
    const Submission& submission = job->submission;
    const fs::path environmentFile = m_storage.workspace.inheritedEnvironment(id);
    fs::create_directories(environmentFile.parent_path());
    writeFile(environmentFile, jsonText(submission.environment), 0600);

    RunRecord run{.id = id,
                  .pipeline = job->pipeline.name,
                  .file = submission.source.file,
                  .params = job->pipeline.params,
                  .retryOf = submission.retryOf,
                  .started = now(),
                  .project = submission.projectName};
    if (const auto& project = submission.project)
        std::tie(run.name, run.params) = std::tuple(project->name, project->params);
    api::Submission stored = submission.toApi();
    stored.fork = job->fork;
    if (const auto& fork = job->fork)
        run.forkOf = api::encode(fork->of);
    m_storage.runs.create(run, api::encode(stored), steps);
    publishRun(m_storage, m_events, run.id);
    drive(run, std::move(job)).start();
    return run;
}

bool RunScheduler::cancel(const std::string& id)
{
    if (const auto driver = m_drivers.find(id); driver != m_drivers.end()) {
        driver->second->cancel();
        return true;
    }
    auto run = m_storage.runs.findRun(id);
    if (!run || run->state != State::Paused)
        return false;
    std::tie(run->state, run->cancelling) = std::pair(State::Running, true);
    pickUp(*run);
    return true;
}

void RunScheduler::pause(const std::string& id)
{
    if (const auto driver = m_drivers.find(id); driver != m_drivers.end())
        driver->second->pause();
}

void RunScheduler::resume(const std::string& id)
{
    RunRecord run = m_storage.runs.run(id);
    if (run.state != State::Paused)
        return;
    run.state = State::Running;
    RunDriver& driver = driveStored(run);
    m_storage.runs.save(run);
    publishRun(m_storage, m_events, id);
    driver.start();
}

void RunScheduler::finishEarly(const std::string& id, const std::string& step)
{
    if (const auto driver = m_drivers.find(id); driver != m_drivers.end())
        driver->second->finishEarly(step);
}

RunDriver& RunScheduler::drive(const RunRecord& run, std::shared_ptr<const Job> job)
{
    const auto finished = [this, id = run.id] {
        if (m_storage.runs.run(id).state != State::Paused)
            removeTree(m_storage.workspace.inheritedEnvironment(id));
        noteUnsynced(m_storage.workspace.runs() / id);
        requireSyncBeforeAnswers();
        m_drivers.extract(id).mapped().release()->deleteLater();
    };
    return *(m_drivers[run.id] = std::make_unique<RunDriver>(
                 std::make_unique<RunContext>(m_storage, m_events, m_queue, m_extensions, m_engine, run,
                                              std::move(job)),
                 finished));
}

void RunScheduler::abandon(RunRecord run, const std::string& reason)
{
    m_drivers.erase(run.id);
    std::tie(run.state, run.reason, run.ended) = std::tuple(State::Failed, reason, now());
    m_storage.database.transaction([&] {
        for (auto& step : m_storage.runs.steps(run.id)) {
            if (hasEnded(step.state))
                continue;
            for (int rank = 0; step.state == State::Running && step.attempts > 0 && rank < step.workers;
                 ++rank)
                LocalLauncher(siblingProgram("trainyard-agent"))
                    .stop(
                        {.files = m_storage.workspace.processFiles(run.id, step.name, step.attempts, rank)});
            std::tie(step.state, step.reason, step.ended) =
                std::tuple(step.state == State::Running ? State::Failed : State::Skipped, reason, now());
            m_storage.runs.save(step);
        }
        m_storage.runs.save(run);
    });
    removeTree(m_storage.workspace.inheritedEnvironment(run.id));
}

} // namespace trainyard
