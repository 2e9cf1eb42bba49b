#include "graph/run_watch.h"

#include "client/run_requests.h"

#include <numeric>

namespace trainyard {

RunWatch::RunWatch(EngineLink& engine, bool withDetails) : m_engine(engine)
{
    for (const auto signal : {&RunWatch::runChanged, &RunWatch::ticked}) {
        connect(this, signal, this, [this, withDetails] {
            if (withDetails && !m_run.is_null())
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
        for (const auto& [name, step] : member(m_run, "steps").items()) {
            if (step.at("state") == "running")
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
    m_run = m_details = nullptr;
    m_losses.clear();
    fetch();
    emit runChanged();
}

NodeStatus RunWatch::statusOf(const std::string& name) const
{
    const auto losses = m_losses.find(name);
    return runStatus(step(name), losses == m_losses.end() ? QList<double>() : losses->second);
}

void RunWatch::fetch()
{
    ++m_fetches;
    if (m_id.empty())
        return;
    m_early.emplace();
    m_engine.call(this, {.path = {"runs", m_id}}, [this, fetchNumber = m_fetches](const Result<Json>& run) {
        if (fetchNumber != m_fetches || !run)
            return;
        m_run = *run;
        // An ended run has nothing left to learn from them.
        for (const auto& event : std::exchange(m_early, std::nullopt).value_or(std::vector<Json>())) {
            if (run->at("ended").is_null())
                applyRunEvent(m_run, event);
        }
        emit runChanged();
    });
}

void RunWatch::fetchDetails()
{
    m_engine.call(this, {.path = {"runs", m_id, "details"}}, [this](const Result<Json>& details) {
        m_detailing.finished();
        if (details && details->at("id") == m_id) {
            m_details = *details;
            emit detailsChanged();
        }
    });
}

void RunWatch::take(const Json& event)
{
    const Json& subject = member(event, "run");
    if ((subject.is_object() ? subject.at("id") : subject) != m_id ||
        (event.at("type") != "run" && event.at("type") != "step"))
        return;
    if (m_early) {
        m_early->push_back(event);
        return;
    }
    // An ended run can be renamed, and an outside one can be taken up again: its step's event comes first.
    if (!isActive() && event.at("type") == "step" && m_run.at("source") == "pipeline")
        return;
    applyRunEvent(m_run, event);
    if (event.at("type") != "step") {
        emit runChanged();
        return;
    }
    noteLoss(event.at("name"));
    emit stepChanged(event.at("name"));
}

void RunWatch::noteLoss(const std::string& name)
{
    constexpr qsizetype kMostKept = 120;
    const Json& loss = member(step(name).at("metrics"), "loss");
    if (!loss.is_number())
        return;
    QList<double>& losses = m_losses[name];
    losses << loss.get<double>();
    if (losses.size() < kMostKept)
        return;
    for (qsizetype i = 0; i < kMostKept / 2; ++i)
        losses[i] = std::midpoint(losses[2 * i], losses[2 * i + 1]);
    losses.resize(kMostKept / 2);
}

} // namespace trainyard
