#include "workers/auto/portfolio.h"

#include "base/text.h"

namespace trainyard {
namespace {

Candidate trees(const char* name, int leaves, int leafRows, double columnShare, double rate, bool oneHot,
                const char* more = "")
{
    return {name,
            phrase("num_leaves=%1 min_data_in_leaf=%2 feature_fraction=%3 %4", leaves, leafRows, columnShare,
                   more),
            rate, oneHot};
}

Candidate network(const char* name, std::vector<std::int64_t> hidden, std::size_t ramps, float dropout,
                  double rate, double decay)
{
    return {.name = name,
            .rate = rate,
            .hidden = std::move(hidden),
            .ramps = ramps,
            .dropout = dropout,
            .decay = decay};
}

} // namespace

// docs/benchmarks.md names the tables that these were chosen on.
const std::vector<Candidate>& portfolio()
{
    constexpr auto kSampled = "bagging_fraction=0.75 bagging_freq=1";
    constexpr auto kRandom = "extra_trees=true";
    static const std::vector<Candidate> candidates = {
        trees("trees", 31, 10, 0.7, 0.04, false, kSampled),
        network("network", {192, 192}, 8, 0.15F, 0.003, 0.1),
        trees("random_trees", 63, 5, 0.7, 0.05, true, kRandom),
        network("smooth_network", {192, 192, 192}, 0, 0.1F, 0.005, 0.05),
        trees("shallow_trees", 6, 10, 0.5, 0.05, false, kSampled),
        network("additive", {}, 12, 0, 0.01, 0.1),
        trees("deep_trees", 127, 3, 0.4, 0.03, true,
              "bagging_fraction=0.75 bagging_freq=1 lambda_l2=3 path_smooth=5"),
        network("small_network", {64, 64}, 4, 0.3F, 0.003, 0.3),
        trees("shallow_random_trees", 8, 5, 0.5, 0.06, false, kRandom),
        network("wide_network", {512, 256}, 16, 0.25F, 0.002, 0.1),
        trees("cautious_trees", 31, 50, 0.3, 0.02, true, "bagging_fraction=0.6 bagging_freq=1 lambda_l2=5"),
        trees("deep_random_trees", 255, 2, 0.9, 0.03, false, kRandom),
        network("deep_network", {256, 256, 256, 256}, 4, 0.1F, 0.002, 0.05),
    };
    return candidates;
}

} // namespace trainyard
