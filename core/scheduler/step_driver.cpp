#include "scheduler/step_driver.h"
#include "scheduler/step_environment.h"

#include "base/clock.h"
#include "pipeline/cache_key.h"
#include "qt/background.h"
#include "qt/tr.h"
#include "scheduler/expansion.h"
#include "scheduler/group_expansions.h"
#include "scheduler/run_views.h"
#include "scheduler/step_outputs.h"
#include "store/upkeep/disk_room.h"

namespace trainyard {
namespace {

// While a step's reason says why it waits, this remark keeps why it has to run.
constexpr auto kReasonToRun = "reason_to_run";
constexpr int kProbesAtFullPriority = 8;

// A full disk also keeps a step from saying so in its log.
AttemptResult blamingFullDisk(AttemptResult result, const Workspace& workspace)
{
    if (result.state != State::Failed)
        return result;
    if (isDiskFull(workspace))
        result.reason = Tr::tr(
            "the workspace's disk is full (%1). Make room, as with trainyard gc, and retry", result.reason);
    else if (jsonText(member(result.details, "log_tail")).find("No space left on device") !=
             std::string::npos)
        result.reason = Tr::tr("a disk is full (%1). Make room, and retry", result.reason);
    return result;
}

} // namespace

StepDriver::StepDriver(RunContext& run, StepRecord record, std::function<void()> ended, QObject* parent)
    : QObject(parent),
      m_run(run),
      m_storage(run.storage),
      m_record(std::move(record)),
      m_ended(std::move(ended))
{
}

void StepDriver::start(std::shared_ptr<const Step> step, StepInputs inputs)
{
    if (hasEnded(m_record.state)) {
        m_run.later(this, m_ended);
        return;
    }
    m_step = std::move(step);
    m_inputs = std::move(inputs.artifacts);
    m_record.links = std::move(inputs.links);
    m_record.workers = m_step->compute.processCount();
    m_record.roles = m_step->compute.roleNames();
    m_run.underWay.insert(this);
    if (m_record.state == State::Paused) {
        m_record.state = m_step->group || m_step->tune ? State::Running : State::Queued;
        save();
    }
    if (m_record.state != State::Running && m_run.record.cancelling) {
        cancel(Tr::tr("the run was cancelled"));
    } else if (m_step->group || (m_step->tune && m_record.state == State::Running)) {
        expand();
    } else if (m_step->type->runner == Runner::Flow) {
        choose();
    } else if (m_record.state == State::Running) {
        const AttemptRecord attempt = m_storage.runs.attempts(m_record.id).back();
        m_lease = placement().claim(*m_run.job, *m_step, attempt);
        makeAttempt(attempt)->resume();
        if (isFinishingEarly() && !attempt.placement.contains("finishes"))
            m_attempt->interrupt(m_step->type->runner == Runner::Command);
    } else if (m_record.state == State::Queued) {
        enqueue();
    } else {
        probe();
    }
}

void StepDriver::cancel(const std::string& reason)
{
    if (hasEnded(m_record.state))
        return;
    m_cancelReason = reason;
    if (m_attempt)
        m_attempt->cancel();
    else if (m_expansion)
        m_expansion->cancel(reason);
    else
        end(State::Cancelled, reason);
}

void StepDriver::pause()
{
    if (m_attempt)
        m_attempt->interrupt(false);
    else
        m_lease.reset();
}

void StepDriver::markPaused()
{
    if (m_record.state == State::Pending)
        return;
    if (m_record.details.contains(kReasonToRun)) {
        m_record.reason = plainText(m_record.details.at(kReasonToRun));
        m_record.details.erase(kReasonToRun);
    }
    m_record.state = State::Paused;
    save();
}

bool StepDriver::isFinishingEarly() const
{
    return m_record.keyParts.contains(kStoppedEarlyPart);
}

void StepDriver::finishEarly()
{
    if (isFinishingEarly())
        return;
    m_record.keyParts[kStoppedEarlyPart] = true;
    save();
    // A built-in trainer stops as for a pause, and one more attempt makes the model from its checkpoint.
    if (m_attempt)
        m_attempt->interrupt(m_step->type->runner == Runner::Command);
    else if (m_expansion)
        m_expansion->finishEarly();
}

void StepDriver::end(State state, const std::string& reason)
{
    m_run.underWay.erase(this);
    if (std::exchange(m_probing, false))
        m_run.probeEnded(m_step->compute.priority);
    m_lease.reset();
    if (!hasEnded(m_record.state)) {
        if (m_record.details.contains(kReasonToRun))
            m_record.details.erase(kReasonToRun);
        m_record.state = state;
        m_record.reason = state == State::Cancelled && !m_cancelReason.empty() ? m_cancelReason : reason;
        m_record.ended = now();
        if (m_step && m_run.extensions.handlerOf(*m_step).nameOutputs)
            m_run.extensions.handlerOf(*m_step).nameOutputs(*m_step, m_record.outputs);
        save();
    }
    m_run.later(this, m_ended);
}

void StepDriver::choose()
{
    m_record.started = now();
    try {
        const auto [port, outputs] = choiceAmong(*m_step, m_inputs);
        m_record.outputs = outputs;
        end(State::Succeeded, Tr::tr("chose %1", plainText(m_record.links.at(port))));
    } catch (const Error& error) {
        end(State::Failed, error.what());
    }
}

void StepDriver::expand()
{
    const auto progressed = [this](double progress, const Json& details) {
        if (m_run.isClosed())
            return;
        std::tie(m_record.progress, m_record.details) = std::tuple(progress, details);
        save();
    };
    const auto ended = [this](const AttemptResult& result, const Json& sources) {
        if (m_run.isClosed())
            return;
        m_record.links.update(sources);
        m_storage.database.transaction([&] { conclude(result); });
        // Its instances are many, and all that is left of them is stored.
        std::exchange(m_expansion, nullptr)->deleteLater();
    };
    if (std::exchange(m_record.state, State::Running) != State::Running)
        m_record.started = now();
    save();
    try {
        m_run.checkRoom();
        const auto create = !m_step->group         ? m_run.extensions.createStudy
                            : m_step->group->loops ? makeLoop
                                                   : makeGroup;
        m_expansion =
            create({&m_run, m_step, m_record.id, {m_inputs, m_record.links}, progressed, ended}, this);
        m_expansion->start();
        if (isFinishingEarly())
            m_expansion->finishEarly();
    } catch (const Error& error) {
        end(State::Failed, error.what());
    }
}

void StepDriver::probe()
{
    m_probing = true;
    m_run.probeStarted(m_step->compute.priority);
    runInBackground(
        this,
        [&storage = m_storage, &extensions = m_run.extensions, &engine = m_run.engine, job = m_run.job,
         step = m_step, inputs = m_inputs] {
            if (step->hasRequirements())
                lockRequirementsOf(storage, *job, *step);
            if (const auto& lookUp = extensions.handlerOf(*step).lookUp)
                lookUp(*job, *step);
            return probeCache(storage, extensions, engine, *job, *step, inputs);
        },
        [this](const Result<CacheVerdict>& verdict) {
            if (!hasEnded(m_record.state) && !m_run.isClosed())
                takeVerdict(verdict);
        },
        // A run with hundreds of steps to look up does not keep another waiting.
        m_step->hasRequirements() ? Lane::Waiting : Lane::Quick, -m_run.probeCount() / kProbesAtFullPriority);
}

void StepDriver::takeVerdict(const Result<CacheVerdict>& verdict)
{
    if (!verdict) {
        end(State::Failed, verdict.error().what());
        return;
    }
    m_record.keyParts = verdict->keyParts;
    if (const auto& hit = verdict->hit) {
        m_record.origin = hit->id;
        m_record.outputs = hit->outputs;
        end(State::Cached, Tr::tr("same as in run %1", hit->run));
        return;
    }
    m_record.reason = verdict->reason;
    m_candidate = verdict->candidate;
    m_run.afterHigherProbes(m_step->compute.priority, [self = QPointer(this)] {
        if (!self || hasEnded(self->m_record.state))
            return;
        if (self->m_step->tune)
            self->expand();
        else
            self->enqueue();
    });
    if (std::exchange(m_probing, false))
        m_run.probeEnded(m_step->compute.priority);
}

int StepDriver::countedAttempts() const
{
    return m_record.attempts - static_cast<int>(std::ranges::count(m_storage.runs.attempts(m_record.id),
                                                                   State::Paused, &AttemptRecord::state));
}

int StepDriver::firstPausedAttempt() const
{
    int first = 0;
    for (const auto& attempt :
         m_record.attempts > 0 ? m_storage.runs.attempts(m_record.id) : std::vector<AttemptRecord>())
        first = attempt.state != State::Paused ? 0 : first != 0 ? first : attempt.number;
    return first;
}

double StepDriver::secondsUntilRetry() const
{
    const RetryDelay& delay = m_step->retryDelay;
    if (m_record.attempts == 0 || delay.first == 0 || firstPausedAttempt() != 0)
        return 0;
    return m_storage.runs.attempts(m_record.id).back().ended - now() +
           std::min(delay.first * std::pow(delay.factor, countedAttempts() - 1), delay.longest);
}

void StepDriver::enqueue()
{
    const auto begin = [this](Json placement) {
        m_waits = false;
        if (const int first = firstPausedAttempt(); first != 0)
            placement["resumes"] = first;
        if (isFinishingEarly())
            placement["finishes"] = true;
        if (m_candidate != 0 && m_record.attempts == 0)
            placement["candidate"] = m_candidate;
        if (m_record.details.contains(kReasonToRun))
            m_record.reason = plainText(m_record.details.at(kReasonToRun));
        makeAttempt(
            {.step = m_record.id, .number = m_record.attempts + 1, .started = now(), .placement = placement})
            ->start();
        m_run.dispatchLater();
    };
    const auto wait = [this](const std::string& reason) {
        m_record.details.emplace(kReasonToRun, std::exchange(m_record.reason, reason));
        save();
        if (!std::exchange(m_waits, true))
            m_run.dispatchLater();
    };
    const auto refuse = [this](const std::string& reason) {
        QTimer::singleShot(0, this, [this, reason] { end(State::Failed, reason); });
    };
    if (m_run.isClosed())
        return;
    m_record.state = State::Queued;
    m_run.dispatchLater();
    if (m_run.record.pausing) {
        m_lease.reset();
        return;
    }
    if (const double seconds = secondsUntilRetry(); seconds > 0) {
        m_waits = true;
        m_lease.reset();
        // A timer cannot count further than some weeks.
        constexpr double kLongestWait = 3600;
        QTimer::singleShot(static_cast<int>(std::ceil(1000 * std::min(seconds, kLongestWait))), this, [this] {
            if (!hasEnded(m_record.state))
                enqueue();
        });
        return;
    }
    try {
        placement().requireFit(*m_step);
        m_lease = placement().request(*m_run.job, *m_step, {begin, wait, refuse}, std::move(m_lease));
    } catch (const Error& error) {
        refuse(error.what());
    }
}

std::vector<StepRecord> StepDriver::formerAttempts(int number) const
{
    std::vector<StepRecord> formers;
    for (StepRecord former = m_record; (former.attempts = --number) > 0;)
        formers.push_back(former);
    if (m_run.record.retryOf.empty())
        return formers;
    for (auto& earlier : m_storage.runs.retriedSteps(m_run.record, m_record.name)) {
        if (hasOutputs(earlier.state))
            break;
        // A project's command is never cached, so it may go on after an edit, as it would in a terminal.
        if (earlier.attempts > 0 &&
            (m_run.job->submission.project || resumeKey(earlier.keyParts) == resumeKey(m_record.keyParts)))
            formers.push_back(std::move(earlier));
    }
    return formers;
}

Attempt* StepDriver::makeAttempt(AttemptRecord record)
{
    const auto progressed = [this](std::optional<double> progress) {
        m_record.progress = progress.value_or(m_record.progress);
        save();
    };
    const auto delayed = [this](const std::string& cause) {
        m_record.details.emplace(kReasonToRun, m_record.reason);
        m_record.reason = cause.empty() ? plainText(m_record.details.at(kReasonToRun)) : cause;
        save();
    };
    AttemptContext context{&m_storage,      &m_run.extensions, &m_run.engine, m_run.job,        m_step,
                           m_run.record.id, std::move(record), m_inputs,      m_record.keyParts};
    context.formers = formerAttempts(context.record.number);
    if (const Json& candidate = member(context.record.placement, "candidate"); !candidate.is_null())
        context.candidate = m_storage.runs.step(candidate.get<std::int64_t>());
    ++m_run.attemptCount;
    return m_attempt = placement().createAttempt(
               std::move(context),
               {[this] { attemptStarting(); }, progressed,
                [this](const AttemptResult& result) {
                    attemptEnded(blamingFullDisk(result, m_storage.workspace));
                },
                delayed, [this](const Strings& gpus) { placement().noteGpuUse(*m_step, m_lease, gpus); }},
               this);
}

void StepDriver::attemptStarting()
{
    const AttemptRecord& attempt = m_attempt->context().record;
    m_record.state = State::Running;
    m_record.attempts = attempt.number;
    m_record.progress = NAN;
    m_record.details = nullptr;
    if (attempt.number == 1)
        m_record.started = attempt.started;
    m_storage.database.transaction([&] {
        m_storage.runs.save(attempt);
        save();
    });
}

bool StepDriver::mayRetry(const AttemptResult& result) const
{
    // A step that brings its node down would otherwise never end.
    constexpr std::ptrdiff_t kFreeDisplacements = 25;
    if (result.state != State::Failed || !m_cancelReason.empty() ||
        (isFinishingEarly() && m_step->type->runner == Runner::Command))
        return false;
    const auto displaced =
        std::ranges::count_if(m_storage.runs.attempts(m_record.id), [](const AttemptRecord& attempt) {
            return attempt.placement.contains("displaced");
        });
    if (result.requeued)
        return true;
    const auto requeued =
        std::ranges::count_if(m_storage.runs.attempts(m_record.id), [](const AttemptRecord& attempt) {
            return attempt.placement.contains("requeued");
        });
    return countedAttempts() - requeued -
               std::min(displaced + (result.displaced ? 1 : 0), kFreeDisplacements) <=
           m_step->retries;
}

void StepDriver::attemptEnded(const AttemptResult& result)
{
    Attempt* attempt = std::exchange(m_attempt, nullptr);
    --m_run.attemptCount;
    const bool paused = result.state == State::Paused && m_cancelReason.empty();
    const bool retrying = paused || mayRetry(result);
    const bool began = attempt->context().record.number == m_record.attempts;
    m_storage.database.transaction([&] {
        if (AttemptRecord ended = attempt->context().record; began) {
            std::tie(ended.state, ended.reason, ended.ended) = std::tuple(result.state, result.reason, now());
            if (result.displaced)
                ended.placement["displaced"] = true;
            if (result.requeued)
                ended.placement["requeued"] = true;
            m_storage.runs.save(ended);
        }
        if (const auto& confirmed = attempt->context().candidate;
            confirmed && result.state == State::Cached) {
            m_record.origin = confirmed->id;
            conclude({.state = State::Cached,
                      .reason = Tr::tr("same as in run %1", confirmed->run),
                      .outputs = confirmed->outputs});
            return;
        }
        if (!result.packages.is_null())
            m_record.keyParts["package"] = result.packages;
        if (!retrying) {
            conclude(result);
            return;
        }
        m_record.state = State::Queued;
        if (began)
            m_record.details = result.details;
        if (!paused)
            m_record.reason = Tr::tr("attempt %1 failed: %2", m_record.attempts, result.reason);
        save();
    });
    // The next attempt would have the same folder as one that never began.
    if (began || !retrying)
        attempt->tidyUp(m_record.state);
    attempt->deleteLater();
    if (retrying)
        enqueue();
}

void StepDriver::conclude(const AttemptResult& result)
{
    m_record.outputs = result.outputs;
    m_record.details = result.details;
    const bool cacheable = m_step->cache && !m_step->alwaysRuns && !isFinishingEarly();
    if (result.state == State::Succeeded && !m_step->group)
        m_storage.runs.rememberResult(m_record, cacheable ? cacheKey(m_record.keyParts) : "");
    if (result.state == State::Succeeded && isFinishingEarly()) {
        m_record.reason = Tr::tr("stopped early, with the best so far");
        m_record.details["warnings"].push_back(Tr::tr(
            "It was stopped early, so its result is not that of the whole training, and is not cached."));
    }
    // It was cancelled after its processes had stopped for a pause.
    end(result.state == State::Paused ? State::Cancelled : result.state,
        result.state == State::Succeeded && result.reason.empty() ? m_record.reason : result.reason);
}

void StepDriver::save()
{
    m_storage.runs.save(m_record);
    publishStep(m_storage, m_run.events, m_record);
}

} // namespace trainyard
