#include "cli/commands.h"
#include "cli/terminal.h"
#include "client/run_requests.h"
#include "pipeline/importers/importers.h"

namespace trainyard {

// What `validate --json` and `steps --json` print.
struct ShownProblem {
    std::string file;
    int line = 0;
    int column = 0;
    std::string step;
    std::string field;
    std::string message;
};

struct ShownValidation {
    bool valid = false;
    std::vector<ShownProblem> problems;
    Strings notes;
};

struct ShownStepReference {
    std::string reference;
};

namespace {

PipelineSource sourceOf(const Arguments& arguments)
{
    return loadPipelineFile(arguments.file, assignments(arguments.params));
}

PipelineReading readAloud(const PipelineSource& source)
{
    PipelineReading reading = readAndCheckFiles(source);
    for (const auto& note : reading.pipeline.notes)
        printLine("note: " + note, stderr);
    return reading;
}

Submission submissionOf(const Invocation& call)
{
    PipelineSource source = sourceOf(call.arguments);
    source.target = call.arguments.compute.empty() ? "" : call.arguments.compute.value("target", "");
    const Pipeline pipeline = requireValid(readAloud(source), call.arguments.file);
    bool hasComponents = false;
    pipeline.visitSteps(
        [&](const Step& step) { hasComponents = hasComponents || step.uses == "kfp.component"; });
    if (call.arguments.compute.size() > (hasComponents && !source.target.empty() ? 1 : 0))
        throw badInput("--workers, --gpus and --target are for a command after --, and --target also for a "
                       "Kubeflow pipeline. A pipeline's steps have `compute`.");
    const Workspace& workspace = call.client.workspace();
    Submission submission = makeSubmission(source, pipeline, FileHasher(workspace.digestMemo()),
                                           workspace.root(), {call.arguments.noContainers});
    for (const auto& file : submission.incomplete)
        printLine(phrase("note: %1 is still being written, and is left out.", file), stderr);
    submission.until = call.arguments.until;
    submission.force = call.arguments.force;
    submission.noCache = call.arguments.noCache;
    return submission;
}

} // namespace

Exit validateCommand(const Invocation& call)
{
    const std::string& file = call.arguments.file;
    const PipelineReading reading = readAloud(sourceOf(call.arguments));
    std::vector<ShownProblem> problems;
    for (const auto& problem : reading.problems)
        problems.push_back(
            {file, problem.line, problem.column, problem.step, problem.field, problem.message});
    printLine(problemsText(reading.problems, file), stderr);
    call.show(ShownValidation{problems.empty(), problems, reading.pipeline.notes}, [&] {
        return problems.empty() ? phrase("%1 is valid: %2 steps.", file, reading.pipeline.steps.size()) : "";
    });
    return problems.empty() ? Exit::Success : Exit::BadInput;
}

Exit planCommand(const Invocation& call)
{
    const api::Plan plan = requestPlan(call.client, submissionOf(call));
    return call.show(plan, [&] {
        std::vector<Strings> rows{{"STEP", "PLAN", "LAST TOOK", "WHY"}};
        for (const auto& name : stepsInOrder(plan)) {
            const api::PlannedStep& step = plan.steps.at(name);
            rows.push_back({name,
                            step.cached    ? stateLabel(State::Cached)
                            : step.skipped ? stateLabel(State::Skipped)
                                           : "will run",
                            step.lastSeconds ? durationText(*step.lastSeconds) : "", step.reason});
        }
        return alignedRows(rows);
    });
}

Exit runCommand(const Invocation& call)
{
    if (!call.arguments.command.empty())
        return runProjectCommand(call);
    if (call.arguments.file.empty())
        throw badInput(
            "Give a pipeline file, or a command after --, as in: trainyard run -- python train.py");
    return attendRun(call, startRun(call.client, submissionOf(call)));
}

Exit stepsCommand(const Invocation& call)
{
    return call.show(ShownStepReference{stepReference()}, stepReference);
}

} // namespace trainyard
