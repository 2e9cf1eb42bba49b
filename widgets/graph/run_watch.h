#pragma once

#include "graph/node_status.h"
#include "kit/engine_link.h"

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
    // Null until it has arrived.
    const Json& run() const { return m_run; }
    // As GET /runs/ID/details gives them, if they were asked for.
    const Json& details() const { return m_details; }
    const Json& step(const std::string& name) const { return member(member(m_run, "steps"), name); }
    bool isActive() const { return !m_id.empty() && member(m_run, "ended").is_null(); }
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
    void take(const Json& event);
    void noteLoss(const std::string& name);

    EngineLink& m_engine;
    std::string m_id;
    Json m_run;
    Json m_details;
    int m_fetches = 0;
    std::optional<std::vector<Json>> m_early; // events that came while the run was being fetched
    std::map<std::string, QList<double>> m_losses;
    QTimer m_clock;
    Refresher m_detailing{[this] { fetchDetails(); }};
};

} // namespace trainyard
