#include "scheduler/graph_driver.h"

#include "qt/tr.h"

#include <algorithm>

namespace trainyard {

GraphDriver::GraphDriver(RunContext& run, const Pipeline& pipeline, const std::string& prefix,
                         StepInputs inputs, Reports reports)
    : m_run(run),
      m_pipeline(pipeline),
      m_reports(std::move(reports)),
      m_scope{prefix, std::move(inputs),
              [this](const std::string& id) {
                  const auto found = m_pipeline.indices.find(id);
                  return found == m_pipeline.indices.end() ? nullptr : &m_steps[found->second]->record();
              }},
      m_plan(pipeline, prefix.empty() ? run.job->submission.until : "")
{
    run.storage.database.transaction([&] {
        for (const auto& step : pipeline.steps)
            m_steps.push_back(new StepDriver(
                run, run.recordOf(prefix + step.id, step),
                [this, index = m_steps.size()] { stepEnded(index); }, this));
    });
}

void GraphDriver::start()
{
    m_run.later(this, [this] { advance(); });
}

void GraphDriver::cancel(const std::string& reason)
{
    for (auto* step : m_steps)
        step->cancel(reason);
}

void GraphDriver::advance()
{
    for (const std::size_t index : m_plan.takeReady())
        startStep(index);
    if (m_plan.isDone() && !std::exchange(m_finished, true))
        finish();
}

void GraphDriver::startStep(std::size_t index)
{
    StepDriver& driver = *m_steps[index];
    if (hasEnded(driver.record().state)) {
        driver.start({}, {});
        return;
    }
    StepScope::Prepared prepared;
    try {
        prepared =
            m_scope.prepare(m_run.storage.artifacts, m_pipeline.steps[index], m_run.record, m_plan.outcome());
    } catch (const Error& error) {
        driver.end(State::Failed, error.what());
        return;
    }
    if (prepared.step)
        driver.start(std::move(prepared.step), std::move(prepared.inputs));
    else
        driver.end(State::Skipped, prepared.skipped);
}

void GraphDriver::stepEnded(std::size_t index)
{
    if (m_finished || !m_ended.insert(index).second)
        return;
    const State state = m_steps[index]->record().state;
    const std::string& id = m_pipeline.steps[index].id;
    for (const auto& skip : m_plan.record(index, state))
        m_steps[skip.step]->end(State::Skipped, state == State::Rejected ? Tr::tr("%1 refused", id)
                                                                         : Tr::tr("%1 failed", id));
    m_reports.progressed(static_cast<double>(m_ended.size()) / static_cast<double>(m_steps.size()));
    advance();
}

void GraphDriver::finish()
{
    const auto firstIn = [this](State state) {
        const auto found =
            std::ranges::find(m_steps, state, [](const StepDriver* step) { return step->record().state; });
        return found == m_steps.end() ? nullptr : &(*found)->record();
    };
    // A cancelled step that the plan had passed over still decides.
    const State state = firstIn(State::Cancelled) ? State::Cancelled : m_plan.outcome();
    if (state == State::Failed || state == State::Rejected)
        m_reports.ended(state, phrase("%1: %2", firstIn(state)->name.substr(m_scope.prefix.size()),
                                      firstIn(state)->reason));
    else if (state == State::Cancelled || firstIn(State::Succeeded))
        m_reports.ended(state, {});
    else if (firstIn(State::Cached))
        m_reports.ended(State::Cached, {});
    else
        m_reports.ended(State::Skipped, Tr::tr("all of its steps were skipped"));
}

} // namespace trainyard
