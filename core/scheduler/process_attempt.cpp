#include "scheduler/process_attempt.h"

#include "base/clock.h"
#include "protocol/observations.h"
#include "qt/tr.h"
#include "scheduler/kept_files.h"
#include "scheduler/process_endings.h"
#include "scheduler/step_outputs.h"
#include "scheduler/step_processes.h"

#include <QPointer>

#include <algorithm>
#include <csignal>

namespace trainyard {
namespace {

using Phase = ProcessStatus::Phase;

constexpr std::chrono::milliseconds kPollInterval(100);
// A rank that fails may close its connections well before it has ended.
constexpr double kSecondsForCulprit = 2;
constexpr double kSecondsBeforeHangAlert = 2;

bool hasFailed(const ProcessStatus& status)
{
    return status.phase == Phase::Lost || (status.phase == Phase::Exited && !status.exit.succeeded());
}

// As on Vertex AI, a command's servers and evaluators need not end by themselves.
bool isDecisive(const Step& step, const ProcessSlot& slot)
{
    return step.type->runner != Runner::Command || slot.pool == &step.compute.pools.front();
}

// Stores the outputs of an attempt that has succeeded so far, and keeps all else that it wrote.
AttemptResult withFilesStored(const AttemptContext& context, AttemptResult result)
{
    try {
        if (result.state == State::Succeeded) {
            result.outputs = storeOutputs(context);
            for (const auto& warning : warningsOf(context))
                result.details["warnings"].push_back(warning);
        }
    } catch (const std::exception& error) {
        result = {State::Failed, error.what()};
    }
    if (Json kept = keepFiles(context, result.state == State::Succeeded); !kept.is_null())
        result.details["kept"] = std::move(kept);
    if (const Packages packages = Observations::load(context.processFiles(0).reads()).allPackages();
        !packages.empty())
        result.packages = packages;
    return result;
}

} // namespace

ProcessAttempt::ProcessAttempt(AttemptContext context, Reports reports, QObject* parent)
    : Attempt(std::move(context), std::move(reports), parent)
{
    connect(&m_poll, &QTimer::timeout, this, &ProcessAttempt::check);
}

void ProcessAttempt::launch()
{

    const auto processSlots = context().step->compute.processSlots();
    try {
        auto processes = processesOf(context());
        m_launcher = &launcherFor(processes);
        for (auto& process : processes) {
            m_launcher->submit(process, [self = QPointer(this)] {
                if (self)
                    self->check();
            });
            const auto number = static_cast<int>(m_ranks.size());
            Rank rank{.process = std::move(process),
                      .decisive = isDecisive(*context().step, processSlots[number])};
            for (const auto& observe : context().extensions->observers)
                rank.observers.push_back(observe(context(), number));
            m_ranks.push_back(std::move(rank));
        }
    } catch (const Error& error) {
        m_verdict = {State::Failed, error.what()};
    }
    // At once, because a process that is being picked up may have ended long ago.
    m_poll.start(0);
}

void ProcessAttempt::interrupted()
{
    m_stopsOnRequest = !m_verdict && !culprit();
    check();
}

void ProcessAttempt::check()
{
    if (!m_poll.isActive())
        return;
    const bool settled = isSettled();
    for (auto& rank : m_ranks) {
        if (rank.status.phase != Phase::Running)
            continue;
        rank.status = m_launcher->status(rank.process);
        rank.lostPeer = hasFailed(rank.status) && tellsOfLostPeer(lastLines(rank.process.files.log()));
    }
    if (!mustStop())
        watchForHangs();
    const bool stopping = mustStop();
    bool running = false;
    for (auto& rank : m_ranks) {
        if (rank.status.phase != Phase::Running)
            continue;
        running = true;
        rank.toldToStop = stopping;
        if (stopping)
            m_launcher->stop(rank.process);
    }
    const bool backlog = tellObservers(settled);
    if (running || backlog || !settled) {
        m_poll.start(backlog ? std::chrono::milliseconds(0) : kPollInterval);
        return;
    }
    m_poll.stop();
    conclude();
}

void ProcessAttempt::watchForHangs()
{
    const Step& step = *context().step;
    // To stop all of a step's processes is a way to pause it.
    const bool paused = std::ranges::all_of(m_ranks, [](const Rank& rank) {
        return rank.status.suspension && !rank.status.suspension->innerRank;
    });
    for (auto& rank : m_ranks) {
        const auto& suspension = rank.status.suspension;
        if (!suspension || paused || rank.suspendedSince == 0)
            rank.suspendedSince = suspension && !paused ? now() : 0;
        if (!suspension || paused)
            continue;
        const int number = numberOf(rank);
        const auto pid = suspension->pid;
        const auto about = [&](const std::string& what) {
            return suspension->innerRank && m_ranks.size() == 1
                       ? Tr::tr("rank %1 %2", *suspension->innerRank, what)
                       : aboutRank(step, number, what);
        };
        const double seconds = now() - rank.suspendedSince;
        if (seconds >= std::min(kSecondsBeforeHangAlert, step.hangTimeout)) {
            for (const auto& observer : rank.observers)
                observer->alert("rank_stopped",
                                Tr::tr("The others wait: %1.",
                                       about(Tr::tr("was stopped by a signal (process %1)", pid))));
        }
        if (seconds >= step.hangTimeout && !m_verdict && !doneAt()) {
            m_verdict = {State::Failed,
                         about(Tr::tr("hung: its process %1 stayed stopped by a signal for %2", pid,
                                      durationText(step.hangTimeout))),
                         {{"rank", number}, {"log_tail", lastLines(rank.process.files.log())}}};
        }
    }
}

std::optional<double> ProcessAttempt::doneAt() const
{
    double last = 0;
    for (const auto& rank : m_ranks) {
        if (rank.decisive && (rank.status.phase == Phase::Running || hasFailed(rank.status)))
            return std::nullopt;
        last = rank.decisive ? std::max(last, rank.status.exit.time) : last;
    }
    return last;
}

const ProcessAttempt::Rank* ProcessAttempt::culprit() const
{
    const auto done = doneAt();
    // It is the first to fail by itself; the others were stopped, or lost their peer.
    const auto innocence = [](const Rank& rank) {
        return std::tuple(rank.toldToStop && rank.status.exit.stopped == StopCause::Asked, rank.lostPeer,
                          rank.status.exit.time);
    };
    const Rank* first = nullptr;
    for (const auto& rank : m_ranks) {
        // The decisive ranks may close their connections, too, before they have ended.
        const bool excused = done && (rank.status.exit.time >= *done || rank.lostPeer);
        if (hasFailed(rank.status) && !excused && (!first || innocence(rank) < innocence(*first)))
            first = &rank;
    }
    return first;
}

bool ProcessAttempt::mustStop() const
{
    if (isCancelled() || m_verdict || m_stopsOnRequest)
        return true;
    if (const Rank* failed = culprit())
        return !failed->lostPeer || now() >= failed->status.exit.time + kSecondsForCulprit;
    const auto done = doneAt();
    return done && now() >= *done + context().step->grace;
}

bool ProcessAttempt::tellObservers(bool settled)
{
    AttemptObserver::News all;
    for (auto& rank : m_ranks) {
        for (const auto& observer : rank.observers) {
            const auto news = observer->look(settled && rank.status.phase != Phase::Running);
            if (!news.gpus.empty() && context().step->compute.seesFreeGpus)
                reports().usesGpus(news.gpus);
            all = {all.stored || news.stored, all.more || news.more,
                   all.progress ? all.progress : news.progress};
        }
    }
    if (all.stored)
        reports().progressed(all.progress);
    return all.more;
}

void ProcessAttempt::conclude()
{
    if (auto outside = outsideVerdict())
        m_verdict = std::move(outside);
    const Rank* failed = culprit();
    AttemptResult result{State::Cancelled};
    if (!failed && !m_verdict)
        result = success();
    else if (!isCancelled() && m_stopsOnRequest && !(m_verdict && m_verdict->state == State::Cached))
        result = interruptedResult();
    else if (!isCancelled())
        result = m_verdict ? *m_verdict : failureOf(context(), numberOf(*failed), failed->status);
    finishWith([result](const AttemptContext& context) { return withFilesStored(context, result); });
}

AttemptResult ProcessAttempt::interruptedResult() const
{
    if (!keepsResult())
        return {State::Paused};
    if (m_verdict)
        return *m_verdict;
    for (const auto& rank : m_ranks) {
        // What it was writing when its time was up may be cut short.
        if (rank.decisive && (rank.status.phase == Phase::Lost || rank.status.exit.signal == SIGKILL))
            return {
                State::Failed,
                aboutRank(*context().step, numberOf(rank),
                          Tr::tr("did not end by itself after SIGTERM, so its outputs may be cut short"))};
    }
    return {};
}

AttemptResult ProcessAttempt::success() const
{
    const Step& step = *context().step;
    AttemptResult result{.reason = reasonToRun()};
    for (const auto& rank : m_ranks) {
        if (hasFailed(rank.status) && rank.status.exit.stopped == StopCause::None)
            result.details["warnings"].push_back(Tr::tr(
                "%1 as the step ended", aboutRank(step, numberOf(rank), describeEnd(step, rank.status))));
    }
    return result;
}

} // namespace trainyard
