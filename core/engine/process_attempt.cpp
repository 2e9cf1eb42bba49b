#include "engine/process_attempt.h"

#include "engine/step_outputs.h"
#include "engine/step_processes.h"
#include "pipeline/tr.h"
#include "protocol/worker_job.h"

#include <QPointer>

#include <algorithm>
#include <csignal>
#include <cstring>

#include <sys/stat.h>

namespace trainyard {
namespace {

using Phase = ProcessStatus::Phase;

constexpr std::chrono::milliseconds kPollInterval(100);

bool hasFailed(const ProcessStatus& status)
{
    return status.phase == Phase::Lost || (status.phase == Phase::Exited && !status.exit.succeeded());
}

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

// A built-in step's warnings belong beside its result, where they are seen.
Json warningsOf(const AttemptContext& context)
{
    constexpr std::size_t kMostKept = 20;
    Json remarks;
    if (context.step->type->runner == Runner::Command)
        return remarks;
    for (const auto& line :
         split(readRange(context.processFiles(0).log(), 0, std::size_t{256} * 1024), '\n')) {
        if (line.starts_with(kWorkerWarningPrefix) && member(remarks, "warnings").size() < kMostKept)
            remarks["warnings"].push_back(line.substr(kWorkerWarningPrefix.size()));
    }
    return remarks;
}

// Changes when the file is written to, or the folder's own entries are.
std::string stampOf(const fs::path& path)
{
    struct stat status{};
    ::stat(path.c_str(), &status);
    return phrase("%1 %2.%3", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

std::string describeExit(const ProcessExit& exit, double timeout)
{
    if (exit.stopped == StopCause::Timeout)
        return Tr::tr("timed out after %1", durationText(timeout));
    if (exit.stopped == StopCause::Asked)
        return Tr::tr("was told to stop from outside Trainyard");
    if (exit.signal == 0)
        return Tr::tr("exited with code %1", exit.code);
    const char* name = ::sigabbrev_np(exit.signal);
    return Tr::tr("was killed by signal %1 (SIG%2)", exit.signal, name ? name : "RT") +
           (exit.signal == SIGKILL ? Tr::tr(", which often means that memory ran out") : "");
}

} // namespace

ProcessAttempt::ProcessAttempt(AttemptContext context, Reports reports, QObject* parent)
    : Attempt(std::move(context), std::move(reports), parent)
{
    connect(&m_poll, &QTimer::timeout, this, &ProcessAttempt::check);
}

void ProcessAttempt::launch()
{
    Services& services = *context().services;
    for (const auto& input : context().inputs)
        m_inputStamps[input.first] = stampOf(context().input(input.first));
    try {
        for (auto& process : processesOf(context())) {
            services.launcher.submit(process, [self = QPointer(this)] {
                if (self)
                    self->check();
            });
            const MetricSource source{context().record.step, context().record.number,
                                      static_cast<int>(m_ranks.size())};
            ProcessFollower follower(services, {context().run, context().step->id, source}, process.files);
            m_ranks.push_back({std::move(process), std::move(follower), {}});
        }
    } catch (const Error& error) {
        m_launchError = error.what();
    }
    // At once, because a process that is being picked up may have ended long ago.
    m_poll.start(0);
}

void ProcessAttempt::check()
{
    if (!m_poll.isActive())
        return;
    Launcher& launcher = context().services->launcher;
    bool stopping = isCancelled() || !m_launchError.empty();
    for (auto& rank : m_ranks) {
        if (rank.status.phase == Phase::Running)
            rank.status = launcher.status(rank.process);
        stopping = stopping || hasFailed(rank.status);
    }
    bool running = false;
    for (const auto& rank : m_ranks) {
        if (rank.status.phase != Phase::Running)
            continue;
        running = true;
        if (stopping)
            launcher.stop(rank.process);
    }
    const bool backlog = followMetrics();
    if (running || backlog) {
        m_poll.start(backlog ? std::chrono::milliseconds(0) : kPollInterval);
        return;
    }
    m_poll.stop();
    conclude();
}

bool ProcessAttempt::followMetrics()
{
    ProcessFollower::News all;
    for (auto& rank : m_ranks) {
        const auto news = rank.metrics.read(rank.status.phase != Phase::Running);
        all = {all.stored || news.stored, all.more || news.more, all.progress ? all.progress : news.progress};
    }
    if (all.stored)
        reports().progressed(all.progress);
    return all.more;
}

void ProcessAttempt::conclude()
{
    // The cause is the first rank to fail by itself; the others were stopped, or lost their peer.
    const auto cause = std::ranges::min_element(m_ranks, {}, [](const Rank& rank) {
        return std::tuple(!hasFailed(rank.status), rank.status.exit.stopped == StopCause::Asked,
                          rank.status.exit.time);
    });
    if (!m_launchError.empty()) {
        reports().ended({State::Failed, m_launchError});
    } else if (hasFailed(cause->status)) {
        reports().ended(isCancelled() ? AttemptResult{State::Cancelled} : failureOf(*cause));
    } else {
        finishWith([stamps = m_inputStamps](const AttemptContext& context) {
            // File permissions do not stop root.
            for (const auto& [port, stamp] : stamps) {
                if (stampOf(context.input(port)) != stamp &&
                    !context.services->artifacts.holds(context.inputs.at(port).digest))
                    throw badInput(
                        Tr::tr("changed its input '%1'. Inputs are read-only: work on a copy", port));
            }
            return AttemptResult{.remarks = warningsOf(context), .outputs = storeOutputs(context)};
        });
    }
}

AttemptResult ProcessAttempt::failureOf(const Rank& rank) const
{
    const Step& step = *context().step;
    const ProcessExit& exit = rank.status.exit;
    const Strings tail = lastLines(rank.process.files.log());
    const auto number = &rank - m_ranks.data();
    AttemptResult result{State::Failed, {}, {{"rank", number}, {"log_tail", tail}}};
    if (rank.status.phase == Phase::Lost) {
        result.reason = Tr::tr("was lost: its agent was killed, or the machine restarted");
    } else {
        result.reason = describeExit(exit, step.timeout);
        result.remarks[exit.signal != 0 ? "signal" : "exit_code"] =
            exit.signal != 0 ? exit.signal : exit.code;
    }
    if (exit.code >= 126 && tail.size() == 1 && tail[0].starts_with(kCannotStartPrefix))
        result.reason += ": " + tail[0];
    if (step.workers > 1)
        result.reason = Tr::tr("rank %1 %2", number, result.reason);

    // A built-in step that refuses its input says why in words of its own.
    const auto message = std::ranges::find_if(
        tail, [](const std::string& line) { return line.starts_with(kWorkerErrorPrefix); });
    if (step.type->runner != Runner::Command && exit.code == kWorkerBadInputExit && message != tail.end())
        result.reason = join({message, tail.end()}, "\n").substr(kWorkerErrorPrefix.size());
    return result;
}

} // namespace trainyard
