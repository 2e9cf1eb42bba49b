#pragma once

#include "contract/tracking.h"
#include "graph/node_status.h"
#include "kit/latest_call.h"

#include <QTimer>

namespace trainyard {

// One run, kept up to date from the engine's events.
class RunWatch : public QObject {
    Q_OBJECT

public:
    explicit RunWatch(EngineLink& engine, bool withDetails = false);

    void watch(const std::string& id);

    EngineLink& engine() const { return m_engine; }
    const std::string& id() const { return m_id; }
    // Empty until it has arrived.
    const std::optional<api::Run>& run() const { return m_run; }
    // Empty until they have arrived, and always without `withDetails`.
    const std::optional<api::RunDetails>& details() const { return m_details; }
    // These two return null if no step has this name. The pointer is good until the next event.
    const api::Step* step(const std::string& name) const;
    const api::StepActivity* activityOf(const std::string& name) const;
    // Also true while the run is being fetched.
    bool isActive() const { return !m_id.empty() && !(m_run && m_run->ended); }
    // Blank if no step has this name.
    NodeStatus statusOf(const std::string& name) const;

signals:
    void runChanged();
    void detailsChanged();
    void stepChanged(const std::string& name);
    // Every second while the run goes on, for the clocks.
    void ticked();

private:
    void fetch();
    void fetchDetails();
    void take(const api::Event& event);
    void noteLoss(const std::string& name, const api::Metrics& metrics);

    EngineLink& m_engine;
    std::string m_id;
    std::optional<api::Run> m_run;
    std::optional<api::RunDetails> m_details;
    LatestCall m_runCall{m_engine};
    std::optional<std::vector<api::Event>> m_early; // events that came while the run was being fetched
    std::map<std::string, QList<double>> m_losses;
    QTimer m_clock;
    Refresher m_detailing{[this] { fetchDetails(); }};
};

} // namespace trainyard
