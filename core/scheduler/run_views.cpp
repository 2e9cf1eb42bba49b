#include "scheduler/run_views.h"

#include <cmath>

namespace trainyard {
namespace {

// An attempt that follows a pause goes on with the same work, so the earlier one's last values still count.
void addPauses(Storage& storage, const StepRecord& step, api::Step& view)
{
    if (step.attempts == 0 ||
        (step.attempts == 1 && (step.state == State::Running || hasOutputs(step.state))))
        return;
    const auto attempts = storage.runs.attempts(step.id);
    for (std::size_t i = attempts.size(); i-- > 0;) {
        if (attempts[i].state != State::Paused)
            continue;
        if (i + 1 == attempts.size()) {
            view.waitingSince = attempts[i].ended;
            continue;
        }
        view.waited = view.waited.value_or(0) + attempts[i + 1].started - attempts[i].ended;
        for (const auto& [name, value] : storage.metrics.lastValues(step.id, attempts[i].number))
            view.metrics.emplace(name, value);
    }
}

api::Step stepView(Storage& storage, const StepRecord& step)
{
    api::Step view{.state = step.state,
                   .reason = step.reason,
                   .uses = step.uses,
                   .position = step.position,
                   .workers = step.workers,
                   .attempts = step.attempts,
                   .started = api::timeOrNull(step.started),
                   .ended = api::timeOrNull(step.ended),
                   .outputs = outputsView(storage.artifacts, step.outputs)};
    const StepRecord origin = storage.runs.originOf(step);
    const auto details =
        origin.details.is_object() ? api::decodeReport<api::StepDetails>(origin.details) : api::StepDetails();
    const StepRecord reporter =
        details.bestTrial ? storage.runs.originOf(storage.runs.step(origin.run, details.bestTrial->step))
                          : origin;
    for (const auto& [name, value] : storage.metrics.lastValues(reporter.id, reporter.attempts))
        view.metrics[name] = value;
    if (view.metrics.empty()) {
        for (const auto& [name, value] : storage.metrics.lastPrintedValues(reporter.id, reporter.attempts)) {
            view.metrics[name] = value;
            view.metricsFromLog = true;
        }
    }
    addPauses(storage, step, view);
    if (!step.roles.empty())
        view.roles = step.roles.get<Strings>();
    if (step.origin != 0)
        view.cachedFrom = api::StepRef{origin.run, origin.name};
    if (step.state == State::Running && !std::isnan(step.progress))
        view.progress = step.progress;
    if (step.state != State::Queued)
        view.details = details;
    if (auto& kept = view.details.kept)
        kept->folder = storage.workspace.root() / kept->folder;
    return view;
}

} // namespace

api::Outputs outputsView(const ArtifactStore& artifacts, const Artifacts& outputs)
{
    api::Outputs views;
    for (const auto& [port, artifact] : outputs) {
        api::Output& view = views[port] = {artifact.type, artifact.digest, artifact.size};
        if (artifact.type == "value")
            view.value.emplace(artifact.value);
        else
            view.path = artifacts.path(artifact.digest).native();
        if (artifact.type == "list")
            view.count = artifact.value.size();
    }
    return views;
}

api::Run runSummary(const RunRecord& run)
{
    return {.id = run.id,
            .pipeline = run.pipeline,
            .file = run.file,
            .params = run.params,
            .source = run.source,
            .name = run.name,
            .note = run.note,
            .tags = run.tags.get<api::Texts>(),
            .project = run.project,
            .state = run.state,
            .reason = run.reason,
            .cancelling = run.cancelling && !hasEnded(run.state),
            .started = run.started,
            .ended = api::timeOrNull(run.ended),
            .retryOf = run.retryOf,
            .pausing = run.pausing && !hasEnded(run.state) ? std::optional(true) : std::nullopt,
            .waited = api::timeOrNull(run.waited),
            .waitingSince = api::timeOrNull(run.waitingSince),
            .forkOf = api::decode<std::optional<api::ForkOrigin>>(run.forkOf)};
}

api::Run runView(Storage& storage, const RunRecord& run)
{
    api::Run view = runSummary(run);
    for (const auto& step : storage.runs.steps(run.id))
        view.steps[step.name] = stepView(storage, step);
    return view;
}

std::vector<api::Attempt> attemptsView(Storage& storage, const StepRecord& step)
{
    std::vector<api::Attempt> views;
    for (const auto& attempt : storage.runs.attempts(step.id)) {
        const Json& target = member(attempt.placement, "target");
        api::Attempt& view = views.emplace_back(api::Attempt{
            .number = attempt.number,
            .state = attempt.state,
            .reason = attempt.reason,
            .started = attempt.started,
            .ended = api::timeOrNull(attempt.ended),
            .gpus = attempt.gpus(),
            .target = target.is_null() ? "local" : plainText(target),
            .nodes = api::decodeReport<decltype(api::Attempt::nodes)>(member(attempt.placement, "nodes"))});
        for (int rank = 0; rank < step.workers; ++rank)
            view.logSizes.push_back(
                sizeOrZero(storage.workspace.processFiles(step.run, step.name, attempt.number, rank).log()));
    }
    return views;
}

void publishRun(Storage& storage, EventHub& events, const std::string& run)
{
    events.publish(run, [&] { return api::RunEvent{runSummary(storage.runs.run(run))}; });
}

void publishStep(Storage& storage, EventHub& events, const StepRecord& step)
{
    events.publish(step.run, [&] { return api::StepEvent{step.run, step.name, stepView(storage, step)}; });
}

} // namespace trainyard
