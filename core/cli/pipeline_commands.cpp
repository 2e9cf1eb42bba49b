#include "cli/board_commands.h"
#include "cli/grammar.h"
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
    return loadPipelineFile(arguments.text("FILE"), assignments(arguments.all("--param")));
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
    source.target = call.arguments.text("--target");
    const Pipeline pipeline = requireValid(readAloud(source), call.arguments.text("FILE"));
    bool hasComponents = false;
    pipeline.visitSteps(
        [&](const Step& step) { hasComponents = hasComponents || step.uses == "kfp.component"; });
    if (computeOf(call.arguments).size() > (hasComponents && !source.target.empty() ? 1 : 0))
        throw badInput("--workers, --gpus and --target are for a command after --, and --target also for a "
                       "Kubeflow pipeline. A pipeline's steps have `compute`.");
    const Workspace& workspace = call.client.workspace();
    Submission submission = makeSubmission(source, pipeline, FileHasher(workspace.digestMemo()),
                                           workspace.root(), {call.arguments.has("--no-containers")});
    for (const auto& file : submission.incomplete)
        printLine(phrase("note: %1 is still being written, and is left out.", file), stderr);
    if (call.arguments.has("--project"))
        submission.projectName = projectArgument(call.arguments);
    submission.until = call.arguments.text("--until");
    submission.force = call.arguments.all("--force");
    submission.noCache = call.arguments.has("--no-cache");
    return submission;
}

} // namespace

Exit validateCommand(const Invocation& call)
{
    const std::string file = call.arguments.text("FILE");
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
    if (call.arguments.text("FILE").empty())
        throw badInput(
            "Give a pipeline file, or a command after --, as in: trainyard run -- python train.py");
    return attendRun(call, startRun(call.client, submissionOf(call)));
}

Exit stepsCommand(const Invocation& call)
{
    return call.show(ShownStepReference{stepReference()}, stepReference);
}

Json computeOf(const Arguments& arguments)
{
    Json compute;
    for (const std::string count : {"workers", "gpus"}) {
        if (const auto given = arguments.whole("--" + count))
            compute[count] = *given;
    }
    if (arguments.has("--target"))
        compute["target"] = arguments.text("--target");
    return compute;
}

void addPipelineCommands(const Grammar& root)
{
    using Need = Grammar::Need;
    const auto onPipeline = [&](const std::string& name, const std::string& help, const Action& chosen,
                                Need file) {
        return root.command(name, help, chosen)
            .takes("FILE", "The pipeline", file)
            .takesMany("-p,--param", "Set a pipeline parameter")
            .valueIs("NAME=VALUE");
    };
    onPipeline("validate", "Report every mistake in a pipeline", validateCommand, Need::Required);
    const Grammar plan =
        onPipeline("plan", "Say which steps would run, and why", planCommand, Need::Required);
    const Grammar run =
        onPipeline("run", "Run a pipeline, or the command after --, and show its progress", runCommand,
                   Need::Optional)
            .takes("--workers", "For a command: how many processes share the work")
            .valueIs("INT")
            .takes("--gpus", "For a command: the GPUs of each worker")
            .valueIs("INT")
            .takes("--target", "Where a command, or a Kubeflow pipeline's components, run")
            .valueIs("NAME")
            .footer("To run a command of this folder as it is: trainyard run -- python train.py --lr 0.1");
    for (const Grammar& command : {plan, run}) {
        command.flag("--no-cache", "Run every step again")
            .flag("--no-containers", "Run Kubeflow components on this host")
            .takesMany("--force", "Run this step again")
            .valueIs("STEP")
            .takes("--until", "Run only this step and what it needs")
            .valueIs("STEP");
    }
    run.takes("--project", "File the run under this project, not that of its repository or folder")
        .valueIs("NAME");
    run.flag("--detach", "Print the run's id and return at once");
    root.command("steps", "Print the reference of all step types", stepsCommand);
}

} // namespace trainyard
