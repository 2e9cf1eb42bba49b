#include "api/route.h"
#include "engine/engine.h"
#include "engine/forecast.h"
#include "engine/views.h"
#include "tasks/background.h"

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
        if (!job->pipeline.find(step))
            throw badInput(phrase("The pipeline has no step '%1'.%2", step,
                                  suggestion(step, keysOf(job->pipeline.indices))));
    }
    return job;
}

Response startRun(Engine& engine, const Request& request)
{
    const Json body = request.json();
    const std::string id = body.value("id", randomHex(10));
    if (id.size() < 8 || id.size() > 64 || id.find_first_not_of("0123456789abcdef") != std::string::npos)
        throw badInput("A run's `id` is 8 to 64 lower-case hexadecimal digits.");
    const auto job = jobFrom(body, engine.services().workspace);
    return callOnMainThread([&] { return runSummary(engine.submit(id, job)); });
}

// For a cached step, the one that did the work: the logs and metrics are its.
StepRecord workingStep(Services& services, const Request& request)
{
    return services.runs.originOf(
        services.runs.step(services.runs.run(request.path.at("run")).id, request.path.at("step")));
}

int chosenAttempt(const StepRecord& step, const Request& request)
{
    if (step.attempts == 0)
        throw Error(ErrorCode::NotFound,
                    phrase("Step '%1' has not run: it is %2.", step.name, stateName(step.state)));
    return static_cast<int>(request.integer("attempt", 1, step.attempts).value_or(step.attempts));
}

Response readLog(Services& services, const Request& request)
{
    constexpr std::int64_t kMaxBytes = std::int64_t{4} * 1024 * 1024;
    const StepRecord step = callOnMainThread([&] { return workingStep(services, request); });
    const auto rank = static_cast<int>(request.integer("rank", 0, step.workers - 1).value_or(0));
    return {
        "text/plain",
        readRange(
            services.workspace.processFiles(step.run, step.name, chosenAttempt(step, request), rank).log(),
            static_cast<std::uint64_t>(request.integer("offset", 0, INT64_MAX).value_or(0)),
            static_cast<std::size_t>(request.integer("limit", 1, kMaxBytes).value_or(kMaxBytes)))};
}

std::int64_t chosenSeries(Services& services, const Request& request)
{
    const StepRecord step = workingStep(services, request);
    const int attempt = chosenAttempt(step, request);
    const std::string name = request.text("name");
    if (const auto series =
            services.metrics.findSeries(step.id, attempt, request.integer("rank", 0, step.workers - 1), name))
        return *series;
    throw Error(ErrorCode::NotFound,
                phrase("Step '%1' has no metric '%2'.%3", step.name, name,
                       suggestion(name, keysOf(services.metrics.lastValues(step.id, attempt)))));
}

Response readMetric(Services& services, const Request& request)
{
    Json rows = Json::array();
    if (const auto count = request.integer("buckets", 1, 1'000'000)) {
        for (const auto& bucket : callOnMainThread(
                 [&] { return services.metrics.buckets(chosenSeries(services, request), *count); })) {
            rows.push_back({{"step", bucket.step},
                            {"min", encodeNumber(bucket.least)},
                            {"max", encodeNumber(bucket.greatest)}});
            if (bucket.nanCount > 0)
                rows.back()["nan"] = bucket.nanCount;
        }
        return rows;
    }
    for (const auto& point :
         callOnMainThread([&] { return services.metrics.points(chosenSeries(services, request)); }))
        rows.push_back({{"step", point.step}, {"time", point.time}, {"value", encodeNumber(point.value)}});
    return rows;
}

Response listRuns(Services& services, const Request& request)
{
    Json runs = Json::array();
    for (const auto& run : services.runs.runs(request.integer("limit", 1).value_or(-1),
                                              request.integer("offset", 0).value_or(0)))
        runs.push_back(request.text("steps") == "true" ? runView(services, run) : runSummary(run));
    return runs;
}

// On the main thread, so that nothing can happen between the first event and the subscription.
Response streamEvents(Services& services, const Request& request)
{
    Json hello = {{"type", "hello"}};
    std::string run = request.text("run");
    if (!run.empty()) {
        hello["run"] = runView(services, services.runs.run(run));
        run = hello["run"]["id"];
    }
    const auto subscription = services.events.subscribe(run);
    subscription->push(hello);
    return {"text/event-stream", [subscription] {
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
        {"GET", "/runs", Role::Viewer, onMainThread(std::bind_front(listRuns, std::ref(services)))},
        {"GET", "/runs/:run", Role::Viewer,
         onMainThread([&, runOf](const Request& request) { return runView(services, runOf(request)); })},
        {"GET", "/runs/:run/submission", Role::Viewer, onMainThread([&, runOf](const Request& request) {
             return services.runs.submission(runOf(request).id);
         })},
        {"POST", "/runs/:run/cancel", Role::Runner, onMainThread([&, runOf](const Request& request) {
             const std::string id = runOf(request).id;
             engine.cancel(id);
             return runView(services, services.runs.run(id));
         })},
        {"GET", "/runs/:run/steps/:step/attempts", Role::Viewer, onMainThread([&](const Request& request) {
             return attemptsView(services, workingStep(services, request));
         })},
        {"GET", "/runs/:run/steps/:step/log", Role::Viewer, std::bind_front(readLog, std::ref(services))},
        {"GET", "/runs/:run/steps/:step/metrics", Role::Viewer,
         std::bind_front(readMetric, std::ref(services))},
        {"GET", "/events", Role::Viewer, onMainThread(std::bind_front(streamEvents, std::ref(services)))},
    };
}

} // namespace trainyard
