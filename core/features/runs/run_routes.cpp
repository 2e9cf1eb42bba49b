#include "qt/background.h"
#include "routing/route.h"
#include "scheduler/forecast.h"
#include "scheduler/run_views.h"
#include "scheduler/scheduler.h"

#include "base/clock.h"
#include "pipeline/instance_names.h"
#include "store/access.h"
#include "store/storage.h"
#include "store/upkeep/artifact_use.h"

namespace trainyard {
namespace {

std::shared_ptr<const Job> jobFrom(const Json& body, const Workspace& workspace)
{
    Submission submission = Submission::fromJson(body);
    if (!body.contains("environment")) {
        for (const char* name : {"PATH", "HOME", "LANG"})
            submission.environment[name] = environmentValue(name);
    }
    auto job = std::make_shared<Job>(std::move(submission), workspace);
    for (const auto& step : job->submission.force) {
        Strings names;
        job->pipeline.visitSteps([&](const Step& known) { names.push_back(withoutNumbers(known.id)); });
        if (!contains(names, withoutNumbers(step)))
            throw badInput(phrase("The pipeline has no step '%1'.%2", step, suggestion(step, names)));
    }
    return job;
}

Response startRun(Engine& engine, const Request& request)
{
    const Json body = request.json();
    const std::string id = body.value("id", randomHex(10));
    if (id.size() < 8 || id.size() > 64 || id.find_first_not_of("0123456789abcdef") != std::string::npos)
        throw badInput("A run's `id` is 8 to 64 lower-case hexadecimal digits.");
    const HoldRelease uploads(id);
    const auto job = jobFrom(body, engine.services().workspace);
    return callOnMainThread([&] {
        Services& services = engine.services();
        if (!request.caller.name.empty() && !services.runs.findRun(id))
            Access(services.database).grant(id, {request.caller.name, request.caller.mayPromote});
        return runSummary(engine.submit(id, job));
    });
}

Json shownRun(const Services& services, const std::string& id)
{
    Reader reader(services.workspace);
    return runView(services, reader.runs, reader.metrics, reader.runs.run(id));
}

Response listRuns(const Services& services, const Request& request)
{
    Reader reader(services.workspace);
    Json runs = Json::array();
    for (const auto& run :
         reader.runs.runs(request.integer("limit", 1).value_or(-1), request.integer("offset", 0).value_or(0)))
        runs.push_back(request.text("steps") == "true" ? runView(services, reader.runs, reader.metrics, run)
                                                       : runSummary(run));
    return runs;
}

Response streamEvents(Services& services, const Request& request)
{
    Reader reader(services.workspace);
    RunRecord run;
    // The reader's snapshot begins with its first query, so nothing happens between it and the subscription.
    const auto subscription = callOnMainThread([&] {
        if (!request.text("run").empty())
            run = reader.runs.run(request.text("run"));
        return services.events.subscribe(run.id);
    });
    Json hello = {{"type", "hello"}};
    if (!run.id.empty())
        hello["run"] = runView(services, reader.runs, reader.metrics, run);
    subscription->greet(hello);
    const std::string token = request.caller.kind == Caller::Kind::Named ? request.token : "";
    return {"text/event-stream",
            [&services, subscription, token, nextCheck = 0.0]() mutable -> std::optional<std::string> {
                if (!token.empty() && now() >= nextCheck) {
                    if (!callOnMainThread([&] { return Access(services.database).bearerOf(token); }))
                        return std::nullopt;
                    nextCheck = now() + 1;
                }
                // Writing a comment now and then is how a vanished client is noticed.
                const auto events = subscription->take(std::chrono::seconds(1));
                return events && events->empty() ? ":\n\n" : events;
            }};
}

} // namespace

Routes runRoutes(Engine& engine)
{
    Services& services = engine.services();
    const auto runOf = [&](const Request& request) { return services.runs.run(request.path.at("run")); };
    return {
        {"POST", "/plans", Role::Runner,
         [&](const Request& request) {
             return forecast(services, *jobFrom(request.json(), services.workspace));
         }},
        {"POST", "/runs", Role::Runner, std::bind_front(startRun, std::ref(engine))},
        {"GET", "/runs", Role::Viewer, std::bind_front(listRuns, std::cref(services))},
        {"GET", "/runs/:run", Role::Viewer,
         [&](const Request& request) { return shownRun(services, request.path.at("run")); }},
        {"GET", "/runs/:run/submission", Role::Viewer, onMainThread([&, runOf](const Request& request) {
             const RunRecord run = runOf(request);
             if (run.source != "pipeline")
                 throw Error(ErrorCode::NotFound, phrase("Run %1 did not come from a pipeline.", run.id));
             return services.runs.submission(run.id);
         })},
        {"POST", "/runs/:run/cancel", Role::Runner,
         [&, runOf](const Request& request) {
             const std::string id = callOnMainThread([&] { return runOf(request).id; });
             callOnMainThread([&] { engine.cancel(id); });
             return shownRun(services, id);
         }},
        {"GET", "/runs/:run/steps/:step/attempts", Role::Viewer,
         onMainThread([&, runOf](const Request& request) {
             const StepRecord step = services.runs.step(runOf(request).id, request.path.at("step"));
             return attemptsView(services.workspace, services.runs, services.runs.originOf(step));
         })},
        {"GET", "/events", Role::Viewer, std::bind_front(streamEvents, std::ref(services))},
    };
}

} // namespace trainyard
