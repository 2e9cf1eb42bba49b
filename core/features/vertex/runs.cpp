#include "features/vertex/runs.h"

#include "containers/container_runtime.h"
#include "contract/tracking.h"
#include "features/triggers/trigger_job.h"
#include "features/vertex/machines.h"
#include "pipeline/importers/importers.h"
#include "pipeline/project_name.h"
#include "protocol/vertex_variables.h"
#include "store/upkeep/artifact_use.h"

namespace trainyard::vertex {
namespace {

// google.rpc's CANCELLED and FAILED_PRECONDITION.
Json statusOf(State state, const std::string& message)
{
    if (state == State::Cancelled)
        return {{"code", 1}, {"message", "It was cancelled."}};
    return state == State::Failed || state == State::Rejected ? Json{{"code", 9}, {"message", message}}
                                                              : Json();
}

} // namespace

VertexSettings settingsFor(const Call& call)
{
    const VertexSettings& given = call.launch.settings;
    const Machine machine = thisMachine(call);
    return {.project = given.project,
            .location = given.location,
            .noContainers = given.noContainers,
            .python = given.python,
            .parent = call.launch.ofStep()
                          ? call.launch.attempt.lexically_relative(call.service.storage.workspace.runs())
                          : "",
            .memory = machine.memory,
            .gpus = machine.gpus};
}

Environment environmentOf(const Call& call)
{
    Environment variables = call.launch.environment.value_or(
        Environment{{"PATH", environmentValue("PATH")},
                    {"HOME", environmentValue("HOME")},
                    {kfp::kRuntimeVariable, environmentValue(kfp::kRuntimeVariable)},
                    {"LANG", "C.UTF-8"}});
    const std::string folder = fs::path(call.launch.settings.python).parent_path();
    if (!folder.empty() && split(variables["PATH"], ':').front() != folder)
        prependToPath(variables["PATH"], folder);
    return variables;
}

std::string projectOf(const Call& call)
{
    if (call.launch.ofStep())
        return call.ask(api::getRun, {call.launch.run}).project;
    return call.launch.folder.empty() ? "" : projectNameOf(call.launch.folder);
}

std::string pipelineText(Json pipeline, const VertexSettings& settings)
{
    pipeline[kVertexKey] = api::encode(settings);
    return jsonText(pipeline, 1);
}

api::Run start(Call& call, const NewRun& run)
{
    call.require(Role::Runner);
    const Storage& storage = call.service.storage;
    const PipelineSource source{pipelineText(run.pipeline, run.settings),
                                storage.workspace.runs() / run.id / "job.json", "/"};
    PipelineReading reading = readAndCheckFiles(source);
    // Nobody has written that file, so its lines would say nothing.
    Strings faults;
    for (const auto& problem : reading.problems)
        faults.push_back(problem.step.empty() ? problem.message
                                              : phrase("%1: %2", problem.step, problem.message));
    for (const auto& name : reading.pipeline.needs.unset)
        faults.push_back(phrase("The parameter '%1' has no value.", name));
    if (!faults.empty())
        throw badInput(join(faults, "\n"));
    std::ranges::copy(reading.pipeline.notes, std::back_inserter(call.notes));

    const Submission submission = makeSubmission(
        source, reading.pipeline, FileHasher(storage.workspace.digestMemo()), storage.workspace.root());
    const HoldRelease files(run.id);
    for (const auto& local : submission.localTrees())
        storeTree(storage.artifacts, local, run.id);
    api::Submission sent = submission.toApi();
    sent.id = run.id;
    sent.environment = environmentOf(call);
    sent.projectName = projectOf(call);
    call.ask(api::startRun, {sent});
    // A retry reads it.
    writeFile(source.file, source.text, 0600);

    api::RunChanges labels{.name = shortened(run.name, 200), .note = shortened(join(call.notes, "\n"), 4000)};
    for (const auto& [key, value] : run.labels.items())
        labels.tags[key] = plainText(value);
    call.link = "runs/" + run.id;
    return call.ask(api::relabelRun, {run.id, labels});
}

// The SDK takes PAUSED for an end, so a run that was paused in the window counts as running.
std::string stateOf(const api::Run& run, const std::string& prefix)
{
    switch (api::shownState(run)) {
    case State::Succeeded:
        return prefix + "SUCCEEDED";
    case State::Cancelled:
        return prefix + "CANCELLED";
    case State::Failed:
    case State::Rejected:
        return prefix + "FAILED";
    case State::Queued:
        return prefix + (run.cancelling ? "CANCELLING" : "PENDING");
    default:
        return prefix + (run.cancelling ? "CANCELLING" : "RUNNING");
    }
}

Json errorOf(const api::Step& step)
{
    return statusOf(step.state, std::string(trimmed(step.reason + "\n" +
                                                    join(step.details.logTail.value_or(Strings()), "\n"))));
}

Json errorOf(const api::Run& run)
{
    std::string message = run.reason;
    for (const auto& [name, step] : run.steps) {
        if (step.state == State::Failed && step.details.logTail) {
            message = phrase("%1: %2", name, textAt(errorOf(step), "message"));
            break;
        }
    }
    return statusOf(run.state, message);
}

Json jobView(const Call& call, const CloudResource& job, const api::Run& run)
{
    const bool isPipeline = job.collection == "pipelineJobs" || job.collection == "trainingPipelines";
    Json view = job.body;
    view.update({{"name", call.nameOf(job.collection, job.id)},
                 {"state", stateOf(run, isPipeline ? "PIPELINE_STATE_" : "JOB_STATE_")},
                 {"createTime", timestamp(run.started)},
                 {"startTime", timestamp(run.started)},
                 {"updateTime", timestamp(run.ended.value_or(run.started))}});
    if (run.ended)
        view["endTime"] = timestamp(*run.ended);
    if (Json error = errorOf(run); !error.is_null())
        view["error"] = std::move(error);
    return view;
}

} // namespace trainyard::vertex
