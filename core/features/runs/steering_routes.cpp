#include "contract/steering.h"
#include "features/runs/feature.h"
#include "qt/tr.h"
#include "scheduler/fork_settings.h"
#include "scheduler/forks.h"
#include "scheduler/run_views.h"
#include "scheduler/saved_checkpoints.h"

namespace trainyard {
namespace {

bool isTrial(const StepRecord& step)
{
    return step.name.ends_with(']') && step.uses != "group";
}

bool isStudy(const StepRecord& step)
{
    return step.keyParts.contains("tune");
}

// Empty if the step may finish early.
std::string reasonNotToFinish(Storage& storage, const StepRecord& step)
{
    if (!isTraining(step.uses))
        return Tr::tr("%1 is neither a training, a study nor a command.", step.name);
    if (isTrial(step))
        return Tr::tr("%1 is a trial. Finish its study instead.", step.name);
    if (step.state != State::Running)
        return Tr::tr("%1 is not running.", step.name);
    if (isStudy(step))
        return step.details.contains("best_trial") ? ""
                                                   : Tr::tr("No trial of %1 has succeeded yet.", step.name);
    if (step.uses != "command" && !storage.metrics.lastValues(step.id, step.attempts).contains("loss"))
        return Tr::tr("%1 has not begun to train yet.", step.name);
    return {};
}

std::string pauseWarningOf(const Storage& storage, const StepRecord& step)
{
    if (step.state != State::Running || step.attempts == 0 || trainsNetwork(step.uses))
        return {};
    if (step.uses == "command" && savedCheckpointsOf(storage, step).empty())
        return Tr::tr("%1 has saved no checkpoint so far. It gets SIGTERM now, and its files back when it is "
                      "resumed. Unless it saves its state and loads it again, it starts over.",
                      step.name);
    if (step.uses == "train.trees" || step.uses == "train.auto" || step.uses == "kfp.component")
        return Tr::tr("%1 has no checkpoint, so it starts over when it is resumed.", step.name);
    return {};
}

std::string finishWarningOf(const Workspace& workspace, const StepRecord& step)
{
    Strings missing;
    for (const auto& [port, type] : member(step.keyParts, "outputs").items()) {
        const fs::path output = workspace.attempt(step.run, step.name, step.attempts) / "outputs" / port;
        if (std::error_code absent; fs::is_empty(output, absent) || absent)
            missing.push_back(port);
    }
    if (missing.empty() || isStudy(step))
        return {};
    return Tr::tr(
        "These outputs of %1 have not been seen yet: %2. It fails unless it has written them, or does "
        "so on SIGTERM.",
        step.name, join(missing));
}

std::vector<api::StepSteering> getSteering(const Workspace& workspace, const api::RunRef& asked)
{
    Reader reader(workspace);
    const RunRecord run = reader.runs.run(asked.run);
    std::vector<api::StepSteering> all;
    if (run.source != "pipeline")
        return all;
    const Json project = member(reader.runs.submission(run.id), "project");
    for (const auto& step : reader.runs.steps(run.id)) {
        const StepRecord worker = reader.runs.originOf(step);
        api::StepSteering one{.step = step.name,
                              .uses = step.uses,
                              .state = step.state,
                              .mayFinish = reasonNotToFinish(reader, step).empty(),
                              .pauseWarning = pauseWarningOf(reader, step)};
        if (one.mayFinish)
            one.finishWarning = finishWarningOf(workspace, step);
        if (worker.attempts > 0 && reasonNotToFork(step.name, worker).empty()) {
            for (const auto& checkpoint : settledCheckpointsOf(reader, worker))
                one.checkpoints.push_back(checkpoint.summary);
            one.settings =
                forkableSettings(worker, run.params,
                                 project.is_object() ? std::optional(project.get<Project>()) : std::nullopt);
        }
        if (one.mayFinish || !one.pauseWarning.empty() || !one.checkpoints.empty())
            all.push_back(std::move(one));
    }
    return all;
}

RunRecord steerableRun(Storage& storage, const std::string& reference)
{
    RunRecord run = storage.runs.run(reference);
    if (run.source != "pipeline")
        throw badInput(Tr::tr("Trainyard did not start run %1, so it cannot steer it.", run.id));
    if (hasEnded(run.state))
        throw Error(ErrorCode::Conflict, Tr::tr("Run %1 has ended.", run.id));
    if (run.cancelling)
        throw Error(ErrorCode::Conflict, Tr::tr("Run %1 is being cancelled.", run.id));
    return run;
}

// Makes the change on the main thread, and returns the run as it is afterwards.
api::Run steer(Storage& storage, const std::string& reference,
               const std::function<void(const RunRecord&)>& change)
{
    const std::string id = callOnMainThread([&] {
        const RunRecord run = steerableRun(storage, reference);
        change(run);
        return run.id;
    });
    Reader reader(storage.workspace);
    return runView(reader, reader.runs.run(id));
}

api::Run pauseRun(Storage& storage, RunScheduler& scheduler, const api::RunRef& asked)
{
    return steer(storage, asked.run, [&](const RunRecord& run) { scheduler.pause(run.id); });
}

api::Run resumeRun(Storage& storage, RunScheduler& scheduler, const api::RunRef& asked)
{
    return steer(storage, asked.run, [&](const RunRecord& run) {
        if (run.pausing)
            throw Error(
                ErrorCode::Conflict,
                Tr::tr("The steps of run %1 are still stopping. Resume it once it is paused.", run.id));
        scheduler.resume(run.id);
    });
}

std::string stepToFinish(Storage& storage, const RunRecord& run, const std::string& named)
{
    Strings ready;
    std::string refusal = Tr::tr("Run %1 has no training that is running.", run.id);
    for (const auto& step :
         named.empty() ? storage.runs.steps(run.id) : std::vector{storage.runs.step(run.id, named)}) {
        const std::string reason = reasonNotToFinish(storage, step);
        if (reason.empty())
            ready.push_back(step.name);
        else if (!named.empty() || (step.state == State::Running && isTraining(step.uses) && !isTrial(step)))
            refusal = reason;
    }
    if (ready.empty())
        throw Error(ErrorCode::Conflict, refusal);
    if (ready.size() > 1)
        throw badInput(Tr::tr("Several steps are running. Name one of: %1.", shortened(join(ready), 300)));
    return ready.front();
}

api::Run finishEarly(Storage& storage, RunScheduler& scheduler, const api::FinishEarly& asked)
{
    return steer(storage, asked.run, [&](const RunRecord& run) {
        if (run.pausing || run.state == State::Paused)
            throw Error(ErrorCode::Conflict, Tr::tr("Run %1 is paused. Resume it first.", run.id));
        scheduler.finishEarly(run.id, stepToFinish(storage, run, asked.body.step));
    });
}

api::Run forkRun(Storage& storage, RunScheduler& scheduler, const api::ForkRun& asked, const Request& request)
{
    const std::string id = newRunId(asked.body.id);
    return submitFor(request.caller, storage, scheduler, id,
                     forkedJob(storage.workspace, asked, environmentFor(asked.body.environment)));
}

} // namespace

Routes steeringRoutes(Storage& storage, RunScheduler& scheduler)
{
    return {
        serve(api::getSteering, getSteering, storage.workspace),
        serve(api::pauseRun, pauseRun, storage, scheduler),
        serve(api::resumeRun, resumeRun, storage, scheduler),
        serve(api::finishEarly, finishEarly, storage, scheduler),
        serve(api::forkRun, forkRun, storage, scheduler),
    };
}

} // namespace trainyard
