#include "graph/run_watch.h"

#include "client/run_requests.h"
#include "kit/text.h"

#include <numeric>

namespace trainyard {

RunWatch::RunWatch(EngineLink& engine, bool withDetails) : m_engine(engine)
{
    for (const auto signal : {&RunWatch::runChanged, &RunWatch::ticked}) {
        connect(this, signal, this, [this, withDetails] {
            if (withDetails && m_run)
                m_detailing.request();
        });
    }
    connect(&engine, &EngineLink::connected, this, &RunWatch::fetch);
    connect(&engine, &EngineLink::happened, this, &RunWatch::take);
    connect(this, &RunWatch::runChanged, this, [this] {
        if (isActive())
            m_clock.start(1000);
        else
            m_clock.stop();
    });
    connect(&m_clock, &QTimer::timeout, this, [this] {
        for (const auto& name : m_run ? keysOf(m_run->steps) : Strings()) {
            if (const api::Step* known = step(name); known && known->state == State::Running)
                emit stepChanged(name);
        }
        // Its listeners ask the engine, which would start one that was stopped on purpose.
        if (m_engine.isListening())
            emit ticked();
    });
}

void RunWatch::watch(const std::string& id)
{
    if (std::exchange(m_id, id) == id)
        return;
    m_run.reset();
    m_details.reset();
    m_losses.clear();
    fetch();
    emit runChanged();
}

const api::Step* RunWatch::step(const std::string& name) const
{
    return m_run && m_run->steps.contains(name) ? &m_run->steps.at(name) : nullptr;
}

const api::StepActivity* RunWatch::activityOf(const std::string& name) const
{
    return m_details && m_details->steps.contains(name) ? &m_details->steps.at(name) : nullptr;
}

NodeStatus RunWatch::statusOf(const std::string& name) const
{
    const api::Step* known = step(name);
    const auto losses = m_losses.find(name);
    return known ? runStatus(*known, losses == m_losses.end() ? QList<double>() : losses->second)
                 : NodeStatus();
}

void RunWatch::fetch()
{
    if (m_id.empty()) {
        m_runCall.cancel();
        return;
    }
    m_early.emplace();
    m_runCall.call(api::getRun, {m_id}, [this](const Result<api::Run>& run) {
        if (!run)
            return;
        m_run = *run;
        // An ended run has nothing left to learn from the events that came meanwhile.
        for (const auto& event : std::exchange(m_early, std::nullopt).value_or(std::vector<api::Event>())) {
            if (!run->ended)
                applyRunEvent(*m_run, event);
        }
        emit runChanged();
    });
}

void RunWatch::fetchDetails()
{
    m_engine.call(this, api::getRunDetails, {m_id}, [this](const Result<api::RunDetails>& details) {
        m_detailing.finished();
        if (details && details->id == m_id) {
            m_details = *details;
            emit detailsChanged();
        }
    });
}

void RunWatch::take(const api::Event& event)
{
    const auto* ofStep = std::get_if<api::StepEvent>(&event);
    if ((!ofStep && !std::holds_alternative<api::RunEvent>(event)) || runOf(event) != m_id)
        return;
    if (m_early) {
        m_early->push_back(event);
        return;
    }
    // An ended pipeline's steps never change. A script's run can be taken up again, and then its step's event
    // comes before its own.
    if (!m_run || (ofStep && m_run->ended && m_run->source == "pipeline"))
        return;
    applyRunEvent(*m_run, event);
    if (!ofStep) {
        emit runChanged();
        return;
    }
    noteLoss(ofStep->name, ofStep->step.metrics);
    emit stepChanged(ofStep->name);
}

void RunWatch::noteLoss(const std::string& name, const api::Metrics& metrics)
{
    constexpr qsizetype kMostKept = 120;
    const auto loss = metrics.find(lossNameAmong(metrics));
    if (loss == metrics.end() || !std::isfinite(loss->second))
        return;
    QList<double>& losses = m_losses[name];
    losses << loss->second;
    if (losses.size() < kMostKept)
        return;
    for (qsizetype i = 0; i < kMostKept / 2; ++i)
        losses[i] = std::midpoint(losses[2 * i], losses[2 * i + 1]);
    losses.resize(kMostKept / 2);
}

} // namespace trainyard
