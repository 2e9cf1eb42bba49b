#pragma once

#include "base/json.h"

#include <array>
#include <cmath>
#include <numeric>

namespace trainyard {

// A histogram of request latencies. The buckets start at 10 µs, and their edges double every four buckets.
struct LatencyCounts {
    std::array<std::uint64_t, 96> buckets{};

    static double upperEdge(double bucket) { return 1e-5 * std::exp2(bucket / 4); }
    static std::size_t bucketOf(double seconds)
    {
        return static_cast<std::size_t>(
            std::clamp(std::ceil(4 * std::log2(std::max(seconds, 1e-9) / 1e-5)), 0.0, 95.0));
    }

    void add(double seconds) { ++buckets[bucketOf(seconds)]; }
    std::uint64_t upTo(std::size_t bucket) const
    {
        return std::accumulate(buckets.begin(), buckets.begin() + bucket + 1, std::uint64_t{0});
    }
    std::uint64_t total() const { return upTo(buckets.size() - 1); }

    // Returns null if there were no requests.
    Json percentile(double share) const
    {
        double rank = share * static_cast<double>(total());
        for (std::size_t bucket = 0; bucket < buckets.size(); ++bucket) {
            const auto count = static_cast<double>(buckets[bucket]);
            if (count > 0 && rank <= count)
                return upperEdge(static_cast<double>(bucket) - 1 + rank / count);
            rank -= count;
        }
        return nullptr;
    }
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LatencyCounts, buckets)

} // namespace trainyard
