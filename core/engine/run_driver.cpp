#include "engine/run_driver.h"

#include "base/clock.h"
#include "engine/views.h"
#include "pipeline/cache_key.h"
#include "pipeline/tr.h"
#include "tasks/background.h"

#include <algorithm>

namespace trainyard {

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
            slot.ticket = m_services.cpus.claim(cpusFor(index));
            makeAttempt(index, m_services.runs.attempts(slot.record.id).back())->resume();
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
        if (!m_slots[index].attempt)
            probe(index);
    }
    m_services.cpus.dispatch();
    if (m_plan.isDone() && !hasEnded(m_run.state))
        finishRun();
}

void RunDriver::probe(std::size_t index)
{
    std::map<std::string, std::string> digests;
    for (const auto& [port, artifact] : inputsOf(index))
        digests[port] = artifact.digest;
    runInBackground(
        this,
        [services = &m_services, job = m_job, index, digests] {
            return probeCache(*services, *job, job->pipeline.steps[index], digests);
        },
        [this, index](const Result<CacheVerdict>& verdict) {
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
                enqueue(index);
            }
            advance();
        });
}

void RunDriver::enqueue(std::size_t index)
{
    Slot& slot = m_slots[index];
    const auto begin = [this, index] {
        const StepRecord& record = m_slots[index].record;
        makeAttempt(index, {.step = record.id, .number = record.attempts + 1, .started = now()})->start();
    };
    slot.record.state = State::Queued;
    if (cpusFor(index) == 0) {
        begin();
        return;
    }
    slot.ticket = m_services.cpus.request(cpusFor(index), begin);
    m_services.cpus.dispatch();
    if (m_services.cpus.isWaiting(slot.ticket))
        save(index);
}

Attempt* RunDriver::makeAttempt(std::size_t index, AttemptRecord record)
{
    const auto progressed = [this, index](std::optional<double> progress) {
        double& shown = m_slots[index].record.progress;
        shown = progress.value_or(shown);
        save(index);
    };
    return m_slots[index].attempt =
               Attempt::create({&m_services, m_job, &m_job->pipeline.steps[index], m_run.id,
                                std::move(record), inputsOf(index)},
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
            m_services.runs.rememberResult(
                record, step.cache && !step.type->alwaysRuns ? cacheKey(record.keyParts) : "");
            endStep(index, result.state, record.reason);
        } else {
            endStep(index, result.state, result.reason);
        }
    });
    attempt->tidyUp();
    attempt->deleteLater();
    if (retrying) {
        m_services.cpus.release(slot.ticket);
        enqueue(index);
    }
    advance();
}

void RunDriver::endStep(std::size_t index, State state, const std::string& reason)
{
    Slot& slot = m_slots[index];
    m_services.cpus.release(slot.ticket);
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

int RunDriver::cpusFor(std::size_t index) const
{
    const Step& step = m_job->pipeline.steps[index];
    return step.type->runner == Runner::Engine ? 0 : step.workers * step.cpus;
}

void RunDriver::save(std::size_t index)
{
    const StepRecord& record = m_slots[index].record;
    m_services.runs.save(record);
    publishStep(m_services, record);
}

} // namespace trainyard
