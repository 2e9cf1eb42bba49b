#include "base/clock.h"
#include "features/runs/feature.h"
#include "pipeline/instance_names.h"
#include "qt/tr.h"
#include "scheduler/forks.h"
#include "scheduler/run_views.h"
#include "store/access.h"
#include "store/upkeep/artifact_use.h"

namespace trainyard {
namespace {

std::shared_ptr<const Job> jobFrom(const Workspace& workspace, const api::Submission& sent)
{
    Submission submission = Submission::fromApi(sent);
    submission.environment = environmentFor(sent.environment);
    auto job = jobKeepingFork(workspace, std::move(submission));
    for (const auto& step : job->submission.force) {
        Strings names;
        job->pipeline.visitSteps([&](const Step& known) { names.push_back(withoutNumbers(known.id)); });
        if (!contains(names, withoutNumbers(step)))
            throw badInput(phrase("The pipeline has no step '%1'.%2", step, suggestion(step, names)));
    }
    return job;
}

api::Plan planRun(const Workspace& workspace, const RunScheduler& scheduler, const api::Submit& asked)
{
    api::Submission sent = asked.body;
    sent.retryOf.clear();
    return scheduler.plan(*jobFrom(workspace, sent));
}

api::Run startRun(Storage& storage, RunScheduler& scheduler, const api::Submit& asked, const Request& request)
{
    const std::string id = newRunId(asked.body.id);
    const HoldRelease uploads(id);
    return submitFor(request.caller, storage, scheduler, id, jobFrom(storage.workspace, asked.body));
}

api::Run getRun(const Workspace& workspace, const api::RunRef& asked)
{
    Reader reader(workspace);
    return runView(reader, reader.runs.run(asked.run));
}

std::vector<api::Run> listRuns(const Workspace& workspace, const api::ListRuns& asked)
{
    Reader reader(workspace);
    std::vector<api::Run> runs;
    for (const auto& run : reader.runs.runs(asked.limit.value_or(-1), asked.offset.value_or(0)))
        runs.push_back(asked.steps ? runView(reader, run) : runSummary(run));
    return runs;
}

api::Submission getSubmission(const Workspace& workspace, const api::RunRef& asked)
{
    Reader reader(workspace);
    const RunRecord run = reader.runs.run(asked.run);
    if (run.source != "pipeline")
        throw Error(ErrorCode::NotFound, phrase("Run %1 did not come from a pipeline.", run.id));
    return api::decode<api::Submission>(reader.runs.submission(run.id));
}

api::Run cancelRun(Storage& storage, RunScheduler& scheduler, OutsideRuns& outside, const api::RunRef& asked)
{
    const std::string id = callOnMainThread([&] {
        const RunRecord run = storage.runs.run(asked.run);
        if (!scheduler.cancel(run.id) && run.ended == 0)
            outside.setState(run.id, State::Cancelled,
                             Tr::tr("marked as cancelled; the script itself was not stopped"), now());
        return run.id;
    });
    return getRun(storage.workspace, {id});
}

std::vector<api::Attempt> listAttempts(const Workspace& workspace, const api::StepRef& asked)
{
    Reader reader(workspace);
    return attemptsView(reader, reader.workingStep(asked.run, asked.step));
}

Response streamEvents(Storage& storage, EventHub& events, const api::Listen& asked, const Request& request)
{
    Reader reader(storage.workspace);
    RunRecord run;
    // The reader's snapshot begins with its first query, so nothing happens between it and the subscription.
    const auto subscription = callOnMainThread([&] {
        if (!asked.run.empty())
            run = reader.runs.run(asked.run);
        return events.subscribe(run.id);
    });
    api::HelloEvent hello;
    if (!run.id.empty())
        hello.run = runView(reader, run);
    subscription->greet(hello);
    const std::string token = request.caller.kind == Caller::Kind::Named ? request.token : "";
    return {api::EventStream::kMediaType,
            [&storage, subscription, token, nextCheck = 0.0]() mutable -> std::optional<std::string> {
                if (!token.empty() && now() >= nextCheck) {
                    if (!callOnMainThread([&] { return Access(storage.database).bearerOf(token); }))
                        return std::nullopt;
                    nextCheck = now() + 1;
                }
                // Writing a comment now and then is how a vanished client is noticed.
                const auto gathered = subscription->take(std::chrono::seconds(1));
                return gathered && gathered->empty() ? ":\n\n" : gathered;
            }};
}

} // namespace

std::string newRunId(const std::optional<std::string>& wanted)
{
    std::string id = wanted.value_or(randomHex(10));
    if (id.size() < 8 || id.size() > 64 || id.find_first_not_of("0123456789abcdef") != std::string::npos)
        throw badInput("A run's `id` is 8 to 64 lower-case hexadecimal digits.");
    return id;
}

Environment environmentFor(const std::optional<api::Texts>& sent)
{
    if (sent)
        return *sent;
    Environment least;
    for (const char* name : {"PATH", "HOME", "LANG"})
        least[name] = environmentValue(name);
    return least;
}

api::Run submitFor(const Caller& caller, Storage& storage, RunScheduler& scheduler, const std::string& id,
                   const std::shared_ptr<const Job>& job)
{
    return callOnMainThread([&] {
        if (!caller.name.empty() && !storage.runs.findRun(id))
            Access(storage.database).grant(id, {caller.name, caller.mayPromote});
        return runSummary(scheduler.submit(id, job));
    });
}

Routes runRoutes(Storage& storage, EventHub& events, RunScheduler& scheduler, OutsideRuns& outside)
{
    return {
        serve(api::planRun, planRun, storage.workspace, scheduler),
        serve(api::startRun, startRun, storage, scheduler),
        serve(api::listRuns, listRuns, storage.workspace),
        serve(api::getRun, getRun, storage.workspace),
        serve(api::getSubmission, getSubmission, storage.workspace),
        serve(api::cancelRun, cancelRun, storage, scheduler, outside),
        serve(api::listAttempts, listAttempts, storage.workspace),
        serve(api::streamEvents, streamEvents, storage, events),
    };
}

} // namespace trainyard
