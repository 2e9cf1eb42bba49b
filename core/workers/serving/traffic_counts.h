#pragma once

#include "workers/serving/latency_counts.h"

#include <array>
#include <map>

namespace trainyard {

// One version's requests: in all, and second by second over the last two minutes.
class TrafficCounts {
public:
    void add(double time, int status, double seconds);

    // {requests, errors, per_second, p50, p95, p99, history: [[time, requests, errors, p50, p99]]}
    Json view(double time) const;
    // Adds samples in Prometheus's text format. The keys of `families` are a metric's name and type.
    void addSamples(const std::string& labels, std::map<std::string, std::string>& families) const;

private:
    struct Second {
        std::int64_t time = 0;
        std::uint64_t errors = 0;
        LatencyCounts latencies;
    };

    std::array<Second, 120> m_recent;
    LatencyCounts m_latencies;
    double m_seconds = 0;
    std::map<int, std::uint64_t> m_statuses;
};

} // namespace trainyard
