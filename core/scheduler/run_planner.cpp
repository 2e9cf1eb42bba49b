#include "scheduler/scheduler.h"

#include "pipeline/plan.h"
#include "pipeline/steps_reader.h"
#include "qt/background.h"
#include "qt/tr.h"
#include "scheduler/group_expansions.h"
#include "scheduler/run_views.h"
#include "scheduler/step_outputs.h"
#include "scheduler/step_scope.h"

#include <algorithm>

namespace trainyard {
namespace {

// Walks a pipeline as a run would. A step that has to run is Pending, and has outputs without digests.
class RunPlanner {
public:
    RunPlanner(Storage& storage, const Extensions& extensions, const EngineInfo& engine, const Job& job)
        : m_storage(storage), m_extensions(extensions), m_engine(engine), m_job(job)
    {
    }

    // Gives what the links in `outputs` lead to, and whether any step has to run.
    StepRecord walk(const Pipeline& pipeline, const std::string& prefix, StepInputs inputs,
                    const std::map<std::string, Link>& outputs)
    {
        const Plan plan(pipeline, prefix.empty() ? m_job.submission.until : "");
        std::map<std::string, StepRecord> records;
        const StepScope around{prefix, std::move(inputs), [&](const std::string& id) {
                                   return pipeline.find(id) ? &records[id] : nullptr;
                               }};
        Strings toRun;
        for (const std::size_t index : pipeline.dependencyOrder()) {
            const Step& step = pipeline.steps[index];
            if (!plan.isWanted(index))
                continue;
            const StepRecord& record = records[step.id] =
                note(prefix + step.id, step, foresee(step, around), index);
            if (record.state == State::Pending)
                toRun.push_back(step.id);
        }
        return {.state = toRun.empty() ? State::Cached : State::Pending,
                .reason = toRun.empty() ? Tr::tr("none of its steps has to run")
                                        : Tr::tr("runs %1", shortened(join(toRun))),
                .outputs = around.follow(outputs).artifacts};
    }

    std::map<std::string, api::PlannedStep> steps;

private:
    static StepRecord hasToRun(const Step& step, const std::string& reason)
    {
        StepRecord record{.reason = reason};
        for (const auto& port : step.outputs)
            record.outputs[port.name] = {portTypeName(port.type)};
        return record;
    }

    StepRecord note(const std::string& name, const Step& step, StepRecord record, std::size_t position)
    {
        api::PlannedStep& entry = steps[name];
        entry.cached = record.state == State::Cached;
        entry.reason = record.reason;
        entry.position = static_cast<int>(position);
        if (record.state == State::Cached)
            entry.outputs = outputsView(m_storage.artifacts, record.outputs);
        if (record.state == State::Skipped)
            entry.skipped = true;
        // Which outputs a group makes depends on conditions that are still open.
        if (record.state == State::Pending)
            record.outputs.merge(hasToRun(step, {}).outputs);
        return record;
    }

    StepRecord foresee(const Step& step, const StepScope& around)
    {
        for (const auto& link : step.awaited) {
            const StepRecord& source = *around.sibling(link.step);
            const auto value = source.outputs.find(link.port);
            if (step.text && source.state == State::Pending && (step.incomplete || !step.condition.empty()) &&
                (value == source.outputs.end() || value->second.digest.empty()))
                return hasToRun(step, Tr::tr("depends on what %1 gives", link.step));
        }
        try {
            const auto [ready, inputs, skipped] = around.prepare(
                m_storage.artifacts, step, {.pipeline = m_job.pipeline.name}, State::Succeeded);
            if (!ready)
                return {.state = State::Skipped, .reason = skipped};
            if (ready->group)
                return ready->group->loops
                           ? loop(*ready, inputs)
                           : walk(ready->group->body, ready->id + "/", inputs, ready->group->outputs);
            if (ready->type->runner != Runner::Flow)
                return probe(*ready, inputs.artifacts);
            if (std::ranges::any_of(inputs.artifacts,
                                    [](const auto& input) { return input.second.digest.empty(); }))
                return hasToRun(step, Tr::tr("passes on the input that is made"));
            const auto [port, outputs] = choiceAmong(*ready, inputs.artifacts);
            return {.state = State::Cached, .reason = Tr::tr("chooses %1", port), .outputs = outputs};
        } catch (const Error& error) {
            // A step that is read here for the first time fails in the run, and leaves the others their plan.
            if (!step.text && step.type->runner != Runner::Flow)
                throw;
            return hasToRun(step, Tr::tr("will fail: %1", error.what()));
        }
    }

    StepRecord probe(const Step& step, const Artifacts& inputs)
    {
        const CacheVerdict verdict = probeCache(m_storage, m_extensions, m_engine, m_job, step, inputs);
        steps[step.id].lastSeconds = verdict.lastSeconds;
        StepRecord record = hasToRun(step, verdict.reason);
        if (const auto& hit = verdict.hit) {
            steps[step.id].cachedFrom = api::StepRef{hit->run, hit->name};
            record = {.state = State::Cached,
                      .reason = Tr::tr("same as in run %1", hit->run),
                      .outputs = hit->outputs};
        } else if (const auto& foresee = m_extensions.handlerOf(step).foreseeOutputs) {
            foresee(verdict.keyParts, record.outputs);
        }
        if (const auto& name = m_extensions.handlerOf(step).nameOutputs)
            name(step, record.outputs);
        return record;
    }

    StepRecord loop(const Step& step, const StepInputs& inputs)
    {
        if (const auto list = inputs.artifacts.find(step.group->listInput);
            list != inputs.artifacts.end() && list->second.digest.empty())
            return hasToRun(step, Tr::tr("depends on what %1 gives", step.inputs.at(list->first).step));
        std::vector<Artifacts> results(iterationCount(step, inputs));
        std::size_t toRun = 0;
        for (std::size_t index = 0; index < results.size(); ++index) {
            const Step iteration = iterationOf(step, index);
            const StepRecord record = note(iteration.id, iteration,
                                           walk(iteration.group->body, iteration.id + "/",
                                                inputsOfIteration(step, inputs, index), step.group->outputs),
                                           index);
            results[index] = record.outputs;
            toRun += record.state == State::Pending ? 1 : 0;
        }
        if (toRun > 0)
            return hasToRun(step, Tr::tr("runs %1 of %2 iterations", toRun, results.size()));
        return {.state = State::Cached,
                .reason = Tr::tr("none of its %1 iterations has to run", results.size()),
                .outputs = collectOutputs(m_storage, step.outputs, results)};
    }

    Storage& m_storage;
    const Extensions& m_extensions;
    const EngineInfo& m_engine;
    const Job& m_job;
};

} // namespace

api::Plan RunScheduler::plan(const Job& job) const
{
    callOnMainThread([&] { requirePlaces(m_extensions, job); });
    RunPlanner planner(m_storage, m_extensions, m_engine, job);
    planner.walk(job.pipeline, {}, {}, {});
    return {job.pipeline.name, std::move(planner.steps)};
}

} // namespace trainyard
