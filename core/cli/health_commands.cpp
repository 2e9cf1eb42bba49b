#include "cli/grammar.h"
#include "cli/terminal.h"
#include "contract/health.h"
#include "contract/profiles.h"

namespace trainyard {
namespace {

std::string findingText(const api::Finding& finding)
{
    return phrase("%1%2\n  %3\n  %4", finding.step.empty() ? "" : finding.step + ": ", finding.text,
                  finding.evidence, finding.advice);
}

std::string stackText(const api::RankStack& stack)
{
    Strings lines{phrase("%1, rank %2: process %3 (%4) is %5", stack.step, stack.rank, stack.pid,
                         stack.program, stack.running ? "running" : "waiting")};
    if (!stack.problem.empty())
        lines.push_back(stack.problem);
    for (const auto& frame : stack.frames)
        lines.push_back(phrase("%1 (%2:%3)", frame.function, frame.file, frame.line));
    return join(lines, "\n  ");
}

Exit diagnoseCommand(const Invocation& call)
{
    const api::Diagnosis diagnosis = call.client.call(api::diagnoseRun, {call.arguments.text("RUN")});
    return call.show(diagnosis, [&] {
        Strings parts;
        std::ranges::transform(diagnosis.findings, std::back_inserter(parts), findingText);
        for (const auto& alert : diagnosis.alerts)
            parts.push_back(phrase("%1, at %2: %3", alert.step, timeText(alert.time), alert.text));
        if (parts.empty())
            parts.emplace_back("Nothing looks wrong.");
        std::ranges::transform(diagnosis.stacks, std::back_inserter(parts), stackText);
        return join(parts, "\n\n");
    });
}

Exit profileCommand(const Invocation& call)
{
    const auto summaries = call.client.call(api::summariseTraces, {call.arguments.text("RUN")});
    return call.show(summaries, [&] {
        const auto milliseconds = [](double seconds) { return roundedText(1000 * seconds, 4) + " ms"; };
        Strings parts;
        for (const auto& summary : summaries) {
            const auto percent = [&](double seconds) {
                return std::round(100 * seconds / std::max(summary.seconds, 1e-9));
            };
            std::vector<Strings> rows{{"OWN TIME", "CALLS", "KERNEL"}};
            for (const auto& kernel : summary.kernels)
                rows.push_back(
                    {milliseconds(kernel.seconds), toText(kernel.calls), shortened(kernel.name, 100)});
            parts.push_back(phrase("%1%2: %3\n%4 on the %5: compute %6%, communication %7%, idle %8%. ",
                                   summary.file.step, summary.rank ? phrase(", rank %1", *summary.rank) : "",
                                   summary.file.path, milliseconds(summary.seconds),
                                   summary.onGpu ? "GPU" : "CPU", percent(summary.compute),
                                   percent(summary.communication), percent(summary.idle)) +
                            summary.problem + "\n" + alignedRows(rows));
        }
        return parts.empty() ? "The run left no trace of PyTorch's profiler." : join(parts, "\n\n");
    });
}

Exit queueCommand(const Invocation& call)
{
    const api::ComputeStatus status = call.client.call(api::getComputeStatus);
    return call.show(status.queue, [&] {
        std::vector<Strings> rows{{"STATE", "RUN", "NAME", "STEP", "WORKERS", "GPUS", ""}};
        for (const auto& entry : status.queue)
            rows.push_back({stateLabel(entry.state), entry.run, shortened(entry.title), entry.step,
                            toText(entry.workers), entry.gpus.empty() ? "" : toText(entry.gpus.size()),
                            entry.state == State::Queued ? entry.reason : entry.target});
        return rows.size() == 1 ? "No step waits or runs." : alignedRows(rows);
    });
}

} // namespace

void addHealthCommands(const Grammar& root)
{
    const Grammar runs = root.group("runs");
    commandOnRun(runs, "diagnose", "Say what is wrong with a run, and where its silent ranks stand",
                 diagnoseCommand);
    commandOnRun(runs, "profile", "Sum up the PyTorch profiler traces that a run left", profileCommand);
    root.command("queue", "List the steps that wait, and those that hold the resources", queueCommand);
}

} // namespace trainyard
