#pragma once

#include "protocol/endpoint_config.h"
#include "workers/serving/latency_counts.h"

namespace trainyard {

// How a rollout's two versions have answered since it began. It is kept in a file, so a restart loses little.
struct RolloutCounts {
    struct Side {
        std::uint64_t requests = 0;
        std::uint64_t errors = 0;
        LatencyCounts latencies; // only answers that did not wait for a replica to start
    };

    int version = 1;
    std::string rollout;
    Side champion;
    Side candidate;

    // Returns empty counts unless the file belongs to the configuration's rollout.
    static RolloutCounts read(const EndpointConfig& config);
    void write(const EndpointConfig& config) const;
};

} // namespace trainyard
