#include "engine/run_driver.h"

#include "base/clock.h"
#include "engine/step_folders.h"
#include "engine/views.h"
#include "pipeline/cache_key.h"
#include "pipeline/tr.h"
#include "tasks/background.h"

#include <QTimer>

#include <algorithm>

namespace trainyard {
namespace {

// While a step's reason says why it waits, this remark keeps why it has to run.
constexpr auto kReasonToRun = "reason_to_run";

} // namespace

RunDriver::RunDriver(Services& services, RunRecord run, std::shared_ptr<const Job> job,
                     std::function<void()> finished)
    : m_services(services),
      m_run(std::move(run)),
      m_job(std::move(job)),
      m_finished(std::move(finished)),
      m_plan(m_job->pipeline, m_job->submission.until)
{
    for (auto& record : services.runs.steps(m_run.id))
        m_slots.push_back({std::move(record)});
}

void RunDriver::start()
{
    for (const std::size_t index : m_job->pipeline.dependencyOrder()) {
        Slot& slot = m_slots[index];
        if (hasEnded(slot.record.state)) {
            recordOutcome(index);
        } else if (slot.record.state == State::Running) {
            const AttemptRecord attempt = m_services.runs.attempts(slot.record.id).back();
            slot.ticket = m_services.queue.claim(demandOf(index), attempt.gpus());
            makeAttempt(index, attempt)->resume();
        } else if (slot.record.state == State::Queued && !m_run.cancelling) {
            enqueue(index);
        }
    }
    if (m_run.cancelling)
        cancel();
    else
        advance();
}

void RunDriver::cancel()
{
    m_run.cancelling = true;
    const auto order = m_job->pipeline.dependencyOrder();
    m_services.database.transaction([&] {
        m_services.runs.save(m_run);
        // Last steps first, so that each is cancelled rather than skipped because of another.
        for (auto index = order.rbegin(); index != order.rend(); ++index) {
            if (!m_slots[*index].attempt && !hasEnded(m_slots[*index].record.state))
                endStep(*index, State::Cancelled, {});
        }
    });
    publishRun(m_services, m_run.id);
    for (const auto& slot : m_slots) {
        if (slot.attempt)
            slot.attempt->cancel();
    }
    advance();
}

void RunDriver::advance()
{
    for (const std::size_t index : m_plan.takeReady()) {
        if (m_slots[index].record.state == State::Pending)
            probe(index);
    }
    m_services.queue.dispatch();
    if (m_plan.isDone() && !hasEnded(m_run.state))
        finishRun();
}

void RunDriver::probe(std::size_t index)
{
    std::map<std::string, std::string> digests;
    for (const auto& [port, artifact] : inputsOf(index))
        digests[port] = artifact.digest;
    const auto probing = m_probing.insert(m_job->pipeline.steps[index].compute.priority);
    runInBackground(
        this,
        [services = &m_services, job = m_job, index, digests] {
            return probeCache(*services, *job, job->pipeline.steps[index], digests);
        },
        [this, index, probing](const Result<CacheVerdict>& verdict) {
            m_probing.erase(probing);
            StepRecord& record = m_slots[index].record;
            if (hasEnded(record.state))
                return;
            if (!verdict) {
                endStep(index, State::Failed, verdict.error().what());
            } else if (record.keyParts = verdict->keyParts; const auto& hit = verdict->hit) {
                record.origin = hit->id;
                record.outputs = hit->outputs;
                endStep(index, State::Cached, Tr::tr("same as in run %1", hit->run));
            } else {
                record.reason = verdict->reason;
                m_probed.push_back(index);
            }
            enqueueProbed();
            advance();
        });
}

// Otherwise the step whose files were hashed first would start first, whatever its priority.
void RunDriver::enqueueProbed()
{
    for (const std::size_t index : std::exchange(m_probed, {})) {
        if (!m_probing.empty() && *m_probing.rbegin() > m_job->pipeline.steps[index].compute.priority)
            m_probed.push_back(index);
        else
            enqueue(index);
    }
}

void RunDriver::enqueue(std::size_t index)
{
    Slot& slot = m_slots[index];
    StepRecord& record = slot.record;
    const auto begin = [this, index, &record](const Strings& gpus) {
        if (record.remarks.contains(kReasonToRun))
            record.reason = plainText(record.remarks.at(kReasonToRun));
        makeAttempt(index, {.step = record.id,
                            .number = record.attempts + 1,
                            .started = now(),
                            .placement = {{"gpus", gpus}}})
            ->start();
    };
    const auto wait = [this, index, &record](const std::string& reason) {
        record.remarks.emplace(kReasonToRun, std::exchange(record.reason, reason));
        save(index);
    };
    const auto refuse = [this, index, &record](const std::string& reason) {
        QTimer::singleShot(0, this, [this, index, &record, reason] {
            if (hasEnded(record.state))
                return;
            endStep(index, State::Failed, reason);
            advance();
        });
    };
    record.state = State::Queued;
    if (m_job->pipeline.steps[index].type->runner == Runner::Engine)
        begin({});
    else
        slot.ticket = m_services.queue.request(demandOf(index), {begin, wait, refuse}, slot.ticket);
}

Attempt* RunDriver::makeAttempt(std::size_t index, AttemptRecord record)
{
    const auto progressed = [this, index](std::optional<double> progress) {
        double& shown = m_slots[index].record.progress;
        shown = progress.value_or(shown);
        save(index);
    };
    const Step& step = m_job->pipeline.steps[index];
    AttemptContext context{&m_services,
                           m_job,
                           {m_job, &step},
                           m_run.id,
                           std::move(record),
                           inputsOf(index),
                           resumeKey(m_slots[index].record.keyParts)};
    if (!m_run.retryOf.empty())
        context.retriedCheckpoints = checkpointsOfRetried(m_services, m_run, step.id);
    return m_slots[index].attempt =
               Attempt::create(std::move(context),
                               {[this, index] { attemptStarting(index); }, progressed,
                                [this, index](const AttemptResult& result) { attemptEnded(index, result); }},
                               this);
}

void RunDriver::attemptStarting(std::size_t index)
{
    StepRecord& record = m_slots[index].record;
    const AttemptRecord& attempt = m_slots[index].attempt->context().record;
    record.state = State::Running;
    record.attempts = attempt.number;
    record.progress = NAN;
    record.remarks = nullptr;
    if (attempt.number == 1)
        record.started = attempt.started;
    m_services.database.transaction([&] {
        m_services.runs.save(attempt);
        save(index);
    });
}

void RunDriver::attemptEnded(std::size_t index, const AttemptResult& result)
{
    Slot& slot = m_slots[index];
    StepRecord& record = slot.record;
    const Step& step = m_job->pipeline.steps[index];
    Attempt* attempt = std::exchange(slot.attempt, nullptr);
    const bool retrying =
        result.state == State::Failed && record.attempts <= step.retries && !m_run.cancelling;
    record.outputs = result.outputs;
    record.remarks = result.remarks;

    m_services.database.transaction([&] {
        if (AttemptRecord ended = attempt->context().record; ended.number == record.attempts) {
            std::tie(ended.state, ended.reason, ended.ended) = std::tuple(result.state, result.reason, now());
            m_services.runs.save(ended);
        }
        if (retrying) {
            record.state = State::Queued;
            record.reason = Tr::tr("attempt %1 failed: %2", record.attempts, result.reason);
            save(index);
        } else if (result.state == State::Succeeded) {
            m_services.runs.rememberResult(record,
                                           step.cache && !step.alwaysRuns ? cacheKey(record.keyParts) : "");
            endStep(index, result.state, record.reason);
        } else {
            endStep(index, result.state, result.reason);
        }
    });
    attempt->tidyUp(record.state);
    attempt->deleteLater();
    if (retrying)
        enqueue(index);
    advance();
}

void RunDriver::endStep(std::size_t index, State state, const std::string& reason)
{
    Slot& slot = m_slots[index];
    m_services.queue.release(slot.ticket);
    if (slot.record.remarks.contains(kReasonToRun))
        slot.record.remarks.erase(kReasonToRun);
    slot.record.state = state;
    slot.record.reason = state == State::Cancelled ? Tr::tr("the run was cancelled") : reason;
    slot.record.ended = now();
    save(index);
    recordOutcome(index);
}

void RunDriver::recordOutcome(std::size_t index)
{
    for (const auto& [step, cause] : m_plan.record(index, m_slots[index].record.state)) {
        const StepRecord& culprit = m_slots[cause].record;
        if (!hasEnded(m_slots[step].record.state))
            endStep(step, State::Skipped,
                    culprit.state == State::Rejected ? Tr::tr("%1 refused", culprit.name)
                                                     : Tr::tr("%1 failed", culprit.name));
    }
}

void RunDriver::finishRun()
{
    m_run.state = m_plan.outcome();
    m_run.ended = now();
    const auto culprit =
        std::ranges::find_if(m_slots, [&](const Slot& slot) { return slot.record.state == m_run.state; });
    if (m_run.state == State::Failed || m_run.state == State::Rejected)
        m_run.reason = phrase("%1: %2", culprit->record.name, culprit->record.reason);
    m_services.runs.save(m_run);
    m_finished();
    publishRun(m_services, m_run.id);
}

Artifacts RunDriver::inputsOf(std::size_t index) const
{
    Artifacts inputs;
    for (const auto& [port, link] : m_job->pipeline.steps[index].inputs)
        inputs[port] = m_slots[m_job->pipeline.indices.at(link.step)].record.outputs.at(link.port);
    return inputs;
}

Demand RunDriver::demandOf(std::size_t index) const
{
    constexpr auto kVisible = "CUDA_VISIBLE_DEVICES";
    const Step& step = m_job->pipeline.steps[index];
    if (step.type->runner == Runner::Engine)
        return {};
    const Compute& compute = step.compute;
    Demand demand{compute.total(&Pool::cpus), compute.total(&Pool::memory), compute.total(&Pool::gpus),
                  compute.priority};
    if (step.env.contains(kVisible))
        demand.visibleGpus = templateSource(step.env.at(kVisible));
    else if (const Environment& caller = m_job->submission.environment; caller.contains(kVisible))
        demand.visibleGpus = caller.at(kVisible);
    return demand;
}

void RunDriver::save(std::size_t index)
{
    const StepRecord& record = m_slots[index].record;
    m_services.runs.save(record);
    publishStep(m_services, record);
}

} // namespace trainyard
