#pragma once

#include <string>
#include <vector>

namespace trainyard {

// One way to train a member of the ensemble.
struct Candidate {
    std::string name;

    // For boosted trees; empty for a network.
    std::string lightgbm; // its parameters
    double rate = 0;      // the least learning rate, which is raised if time is short
    bool oneHot = false;  // for the commonest categories, rather than the target's mean in each

    // For a network.
    std::vector<std::int64_t> hidden;
    std::size_t ramps = 0; // for each number, between its quantiles
    float dropout = 0;
    double decay = 0;

    bool isNetwork() const { return lightgbm.empty(); }
};

// In the order in which they are tried. The families take turns, since unlike members make the better
// ensemble.
const std::vector<Candidate>& portfolio();

} // namespace trainyard
