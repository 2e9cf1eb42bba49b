#include "cli/steering_commands.h"

#include "base/units.h"
#include "cli/terminal.h"
#include "client/run_requests.h"
#include "client/steering_requests.h"

#include <iostream>

namespace trainyard {
namespace {

// Prints the warnings. On a terminal, it also asks whether to go on.
bool goesOnDespite(const Invocation& call, Strings warnings, const std::string& question)
{
    std::erase(warnings, "");
    for (const auto& warning : warnings)
        printLine("warning: " + warning, stderr);
    if (warnings.empty() || call.arguments.has("--yes") || call.arguments.json || !isTerminal(stdin) ||
        !isTerminal(stderr))
        return true;
    std::cerr << question << " [y/N] " << std::flush;
    std::string answer;
    std::getline(std::cin, answer);
    return contains(Strings{"y", "yes"}, lowered(trimmed(answer)));
}

std::string chosenRunId(const Invocation& call)
{
    return call.client.call(api::getRun, {call.arguments.text("RUN")}).id;
}

Exit pauseRunCommand(const Invocation& call)
{
    const std::string id = chosenRunId(call);
    Strings warnings;
    for (const auto& step : call.client.call(api::getSteering, {id}))
        warnings.push_back(step.pauseWarning);
    if (!goesOnDespite(call, warnings, "Pause anyway?"))
        return Exit::Failed;
    api::Run run = call.client.call(api::pauseRun, {id});
    if (run.pausing) {
        call.client.follow(id, [&](const api::Event& event) {
            applyRunEvent(run, event);
            return run.pausing.has_value();
        });
    }
    const bool paused = run.state == State::Paused;
    call.show(run, [&] {
        return paused ? phrase("Run %1 is paused. To go on: trainyard runs resume %1", id)
                      : phrase("Run %1 was not paused. Its state is: %2.", id, stateName(run.state));
    });
    return paused ? Exit::Success : Exit::Failed;
}

Exit resumeRunCommand(const Invocation& call)
{
    const api::Run run = call.client.call(api::resumeRun, {call.arguments.text("RUN")});
    return call.show(run,
                     [&] { return phrase("Run %1 goes on. To follow it: trainyard runs wait %1", run.id); });
}

Exit finishEarlyCommand(const Invocation& call)
{
    const std::string id = chosenRunId(call);
    const std::string named = call.arguments.text("STEP");
    Strings warnings;
    for (const auto& step : call.client.call(api::getSteering, {id})) {
        if (named.empty() || step.step == named)
            warnings.push_back(step.finishWarning);
    }
    if (!goesOnDespite(call, warnings, "Stop it anyway?"))
        return Exit::Failed;
    const api::Run run = call.client.call(api::finishEarly, {id, {named}});
    return call.show(run, [&] {
        return phrase("The training stops, and run %1 goes on. To follow it: trainyard runs wait %1", id);
    });
}

Exit forkRunCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    const api::Run run =
        forkRun(call.client, {arguments.text("RUN"),
                              arguments.text("STEP"),
                              {.at = arguments.whole("--at"), .set = assignments(arguments.all("--set"))}});
    if (const auto& parent = run.forkOf; parent && parent->at)
        printLine(phrase("Run %1 starts from checkpoint %2 of run %3.", run.id, parent->at.value_or(0),
                         parent->run),
                  stderr);
    return attendRun(call, run, fs::path(run.file).filename() == kCommandFile);
}

Exit listCheckpointsCommand(const Invocation& call)
{
    auto steps = call.client.call(api::getSteering, {call.arguments.text("RUN")});
    std::erase_if(steps, [](const api::StepSteering& step) { return step.checkpoints.empty(); });
    return call.show(steps, [&] {
        std::vector<Strings> rows{{"STEP", "AT", "SAVED", "SIZE"}};
        for (const auto& step : steps) {
            for (const auto& [number, time, size] : step.checkpoints)
                rows.push_back({step.step, number ? toText(*number) : "newest", timeText(time),
                                bytesText(static_cast<double>(size))});
        }
        return steps.empty() ? "The run has no checkpoint that a fork could start from." : alignedRows(rows);
    });
}

} // namespace

void addSteeringCommands(const Grammar& runs)
{
    commandOnRun(runs, "pause", "Stop a run's steps and free their CPUs and GPUs, to go on later",
                 pauseRunCommand)
        .flag("-y,--yes", "Do not ask, even if a step has no checkpoint");
    commandOnRun(runs, "resume", "Go on with a paused run", resumeRunCommand);
    commandOnRun(runs, "finish", "Stop a training, keep the best so far, and let the pipeline go on",
                 finishEarlyCommand)
        .takes("STEP", "The step, if several are running", Grammar::Need::Optional)
        .flag("-y,--yes", "Do not ask, even if a command has not written its outputs yet");
    commandOnRun(runs, "checkpoints", "List the checkpoints that a fork can start from",
                 listCheckpointsCommand);
    commandOnRun(runs, "fork", "Start a new run from a step's checkpoint, with other settings",
                 forkRunCommand)
        .takes("STEP", "The step")
        .takes("--at", "Take the newest checkpoint up to this step number; by default the newest of all")
        .valueIs("NUMBER")
        .takesMany("--set",
                   "Change an option of the step, a parameter of the pipeline, or a flag of the command")
        .valueIs("NAME=VALUE")
        .flag("--detach", "Print the run's id and return at once");
}

} // namespace trainyard
