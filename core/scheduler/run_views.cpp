#include "scheduler/run_views.h"

namespace trainyard {
namespace {

Json timeOrNull(double time)
{
    return time > 0 ? Json(time) : Json();
}

Json stepView(const Services& services, RunStore& runs, MetricStore& metrics, const StepRecord& step)
{
    Json view = {{"state", stateName(step.state)},
                 {"reason", step.reason},
                 {"uses", step.uses},
                 {"position", step.position},
                 {"workers", step.workers},
                 {"attempts", step.attempts},
                 {"started", timeOrNull(step.started)},
                 {"ended", timeOrNull(step.ended)},
                 {"outputs", outputsView(services, step.outputs)},
                 {"metrics", Json::object()}};
    const StepRecord origin = runs.originOf(step);
    const Json& bestTrial = member(member(origin.details, "best_trial"), "step");
    const StepRecord reporter =
        bestTrial.is_null() ? origin : runs.originOf(runs.step(origin.run, plainText(bestTrial)));
    for (const auto& [name, value] : metrics.lastValues(reporter.id, reporter.attempts))
        view["metrics"][name] = encodeNumber(value);
    if (!step.roles.empty())
        view["roles"] = step.roles;
    if (step.origin != 0)
        view["cached_from"] = {{"run", origin.run}, {"step", origin.name}};
    if (step.state == State::Running && !std::isnan(step.progress))
        view["progress"] = step.progress;
    if (step.state != State::Queued && origin.details.is_object())
        view.update(origin.details);
    if (view.contains("kept"))
        view["kept"]["folder"] = (services.workspace.root() / plainText(view["kept"]["folder"])).native();
    return view;
}

} // namespace

Json outputsView(const Services& services, const Artifacts& outputs)
{
    Json view = Json::object();
    for (const auto& [port, artifact] : outputs) {
        view[port] = {{"type", artifact.type}, {"digest", artifact.digest}, {"size", artifact.size}};
        if (artifact.type == "value")
            view[port]["value"] = artifact.value;
        else
            view[port]["path"] = services.artifacts.path(artifact.digest).native();
        if (artifact.type == "list")
            view[port]["count"] = artifact.value.size();
    }
    return view;
}

Json runSummary(const RunRecord& run)
{
    Json view = {{"id", run.id},
                 {"pipeline", run.pipeline},
                 {"file", run.file},
                 {"params", run.params},
                 {"source", run.source},
                 {"name", run.name},
                 {"note", run.note},
                 {"tags", run.tags},
                 {"state", stateName(run.state)},
                 {"reason", run.reason},
                 {"cancelling", run.cancelling && !hasEnded(run.state)},
                 {"started", run.started},
                 {"ended", timeOrNull(run.ended)}};
    if (!run.retryOf.empty())
        view["retry_of"] = run.retryOf;
    return view;
}

Json runView(const Services& services, RunStore& runs, MetricStore& metrics, const RunRecord& run)
{
    Json view = runSummary(run);
    Json& steps = view["steps"] = Json::object();
    for (const auto& step : runs.steps(run.id))
        steps[step.name] = stepView(services, runs, metrics, step);
    return view;
}

Json attemptsView(const Workspace& workspace, RunStore& runs, const StepRecord& step)
{
    Json view = Json::array();
    for (const auto& attempt : runs.attempts(step.id)) {
        Json logSizes = Json::array();
        for (int rank = 0; rank < step.workers; ++rank)
            logSizes.push_back(
                sizeOrZero(workspace.processFiles(step.run, step.name, attempt.number, rank).log()));
        view.push_back({{"number", attempt.number},
                        {"state", stateName(attempt.state)},
                        {"reason", attempt.reason},
                        {"started", attempt.started},
                        {"ended", timeOrNull(attempt.ended)},
                        {"gpus", attempt.gpus()},
                        {"target", attempt.placement.contains("target") ? attempt.placement.at("target")
                                                                        : Json("local")},
                        {"nodes", member(attempt.placement, "nodes")},
                        {"log_sizes", logSizes}});
    }
    return view;
}

void publishRun(Services& services, const std::string& run)
{
    services.events.publish(
        run, [&] { return Json{{"type", "run"}, {"run", runSummary(services.runs.run(run))}}; });
}

void publishStep(Services& services, const StepRecord& step)
{
    services.events.publish(step.run, [&] {
        return Json{{"type", "step"},
                    {"run", step.run},
                    {"name", step.name},
                    {"step", stepView(services, services.runs, services.metrics, step)}};
    });
}

} // namespace trainyard
