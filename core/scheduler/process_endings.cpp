#include "scheduler/process_endings.h"

#include "launch/depot_mirror.h"
#include "pipeline/own_code.h"
#include "pipeline/python_failure.h"
#include "protocol/peer_stop.h"
#include "protocol/worker_job.h"
#include "qt/tr.h"

#include <algorithm>
#include <csignal>
#include <cstring>

namespace trainyard {
namespace {

std::optional<PythonFailure> pythonFailureOf(const AttemptContext& context, int rank)
{
    constexpr std::uint64_t kTracebackBytes = 32768;
    Strings ownFiles;
    for (const auto& entry : context.job->submission.codeOf(*context.step).entries)
        ownFiles.push_back(entry.path);
    if (context.step->uses == kPythonStep)
        ownFiles.push_back(pythonScriptName(*context.step));
    const fs::path log = context.processFiles(rank).log();
    const auto size = sizeOrZero(log);
    return PythonFailure::inLog(readRange(log, size - std::min(size, kTracebackBytes), kTracebackBytes),
                                ownFiles);
}

} // namespace

Strings lastLines(const fs::path& log)
{
    constexpr std::uint64_t kTailBytes = 8192;
    constexpr std::ptrdiff_t kTailLines = 20;
    const auto size = sizeOrZero(log);
    const std::string tail = readRange(log, size - std::min(size, kTailBytes), kTailBytes);
    const auto end = tail.find_last_not_of("\r\n");
    if (end == std::string::npos)
        return {};
    const Strings lines = split(tail.substr(0, end + 1), '\n');
    return {lines.end() - std::min(kTailLines, std::ssize(lines)), lines.end()};
}

bool tellsOfLostPeer(const Strings& tail)
{
    // As the system, Gloo and NCCL put it.
    static const Strings signs = {"Connection reset by peer", "Connection closed by peer",
                                  "remote process exited", "ncclRemoteError", kStoppedWithPeer};
    const std::string text = join(tail, "\n");
    return std::ranges::any_of(signs,
                               [&](const std::string& sign) { return text.find(sign) != std::string::npos; });
}

std::string aboutRank(const Step& step, int rank, const std::string& what)
{
    if (const Strings roles = step.compute.roleNames(); roles.size() > 1)
        return Tr::tr("rank %1 (%2) %3", rank, roles.at(rank), what);
    return step.compute.processCount() > 1 ? Tr::tr("rank %1 %2", rank, what) : what;
}

std::string describeEnd(const Step& step, const ProcessStatus& status)
{
    const ProcessExit& exit = status.exit;
    if (status.phase == ProcessStatus::Phase::Lost)
        return Tr::tr("was lost: its agent was killed, or the machine restarted");
    if (exit.stopped == StopCause::Timeout)
        return Tr::tr("timed out after %1", durationText(step.timeout));
    if (exit.stopped == StopCause::Asked)
        return Tr::tr("was told to stop from outside Trainyard");
    if (exit.signal == 0)
        return Tr::tr("exited with code %1", exit.code);
    const char* name = ::sigabbrev_np(exit.signal);
    return Tr::tr("was killed by signal %1 (SIG%2)", exit.signal, name ? name : "RT") +
           (exit.signal == SIGKILL ? Tr::tr(", which often means that memory ran out") : "");
}

AttemptResult failureOf(const AttemptContext& context, int rank, const ProcessStatus& status)
{
    const Step& step = *context.step;
    const ProcessExit& exit = status.exit;
    const Strings tail = lastLines(context.processFiles(rank).log());
    AttemptResult result{State::Failed,
                         aboutRank(step, rank, describeEnd(step, status)),
                         {{"rank", rank}, {"log_tail", tail}}};
    if (status.phase != ProcessStatus::Phase::Lost)
        result.details[exit.signal != 0 ? "signal" : "exit_code"] =
            exit.signal != 0 ? exit.signal : exit.code;
    if (exit.code >= 126 && !tail.empty() && tail.back().starts_with(kCannotStartPrefix))
        result.reason += ": " + tail.back();
    if (step.type->runner == Runner::Command && exit.code == 1 && exit.stopped == StopCause::None) {
        if (const auto failure = pythonFailureOf(context, rank))
            result.reason += ": " + failure->text();
    }

    // A built-in step that refuses its input says why in words of its own.
    const auto message = std::ranges::find_if(
        tail, [](const std::string& line) { return line.starts_with(kWorkerErrorPrefix); });
    if (step.type->runner != Runner::Command && exit.code == kWorkerBadInputExit && message != tail.end())
        result.reason = join({message, tail.end()}, "\n").substr(kWorkerErrorPrefix.size());
    else if (step.type->runner != Runner::Command && message != tail.end())
        result.reason += ": " + message->substr(kWorkerErrorPrefix.size());
    return result;
}

Strings warningsOf(const AttemptContext& context)
{
    constexpr std::size_t kMostKept = 20;
    Strings warnings = split(readRange(context.folder() / kTargetWarningsFile, 0, 8192), '\n');
    warnings.pop_back();
    if (context.step->type->runner == Runner::Command)
        return warnings;
    for (const auto& line :
         split(readRange(context.processFiles(0).log(), 0, std::size_t{256} * 1024), '\n')) {
        if (line.starts_with(kWorkerWarningPrefix) && warnings.size() < kMostKept &&
            !contains(warnings, line.substr(kWorkerWarningPrefix.size())))
            warnings.push_back(line.substr(kWorkerWarningPrefix.size()));
    }
    return warnings;
}

} // namespace trainyard
