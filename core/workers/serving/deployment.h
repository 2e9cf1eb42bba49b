#pragma once

#include "workers/serving/replica.h"
#include "workers/serving/row_reader.h"
#include "workers/serving/traffic_counts.h"

namespace trainyard {

// One version at an endpoint: the requests that wait for it, and as many replicas as they call for.
class Deployment : public std::enable_shared_from_this<Deployment> {
public:
    // Throws if it cannot be served.
    Deployment(EventLoop& loop, EndpointConfig config, ServedModel model);

    // Whether this deployment's replicas are the same as that configuration would start.
    bool fits(const EndpointConfig& config, const ServedModel& model) const;
    void adopt(const EndpointConfig& config);
    void warmUp();
    // Stops starting replicas to keep up the minimum count.
    void retire() { m_retired = true; }
    void submit(ReplicaRequest request);
    // Call it several times a second.
    void tick();

    const ServedModel& model() const { return m_model; }
    const std::string& reference() const { return m_reference; }
    // Null for a language model, and for a user's own server.
    const RowReader* reader() const { return m_reader ? &*m_reader : nullptr; }
    bool isLlama() const { return m_model.language && !m_config.hasOwnServer(); }
    TrafficCounts& counts() { return m_counts; }
    // Why the last replica could not start; empty once a replica has started.
    const std::string& problem() const { return m_problem; }
    std::size_t waitingCount() const { return m_waiting.size(); }
    std::ptrdiff_t readyCount() const;
    bool isIdle() const;
    // The mean over the replicas. Nothing if they have no cache of keys and values, or do not tell.
    std::optional<double> cacheUsage() const;
    // What a replica that is slow to start is doing.
    std::string progress() const;
    Json view() const;

private:
    void dispatch();
    void addReplica();
    void replicaDied(const Replica* replica, const std::string& cause,
                     std::vector<ReplicaRequest> unanswered);
    void dropHopeless();
    void scale();

    EventLoop& m_loop;
    EndpointConfig m_config;
    ServedModel m_model;
    std::string m_reference = m_model.reference(); // cached, as each request of a rollout needs it
    std::optional<RowReader> m_reader;
    std::deque<ReplicaRequest> m_waiting;
    std::vector<std::shared_ptr<Replica>> m_replicas;
    TrafficCounts m_counts;
    std::string m_problem;
    std::size_t m_waitingBytes = 0;
    double m_pressure = 0;      // the waiting requests, averaged over about a second
    double m_cachePressure = 0; // likewise, the use of the cache
    double m_nextStart = 0;
    int m_failedStarts = 0;
    bool m_dispatching = false;
    bool m_retired = false;
};

} // namespace trainyard
