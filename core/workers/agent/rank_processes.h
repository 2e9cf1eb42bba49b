#pragma once

#include "base/text.h"

namespace trainyard {

// The process that does a rank's training, as opposed to its launcher, shell or data loaders.
struct RankProcess {
    int pid = 0;
    std::optional<std::int64_t> rank; // the one that a launcher gave it
    bool hasForks = false;            // copies of itself, such as a DataLoader's workers
};

// Returns one process for each rank among `family`, or a single one if it has no ranks.
std::vector<RankProcess> rankProcessesIn(const std::vector<int>& family);

enum class Activity : std::uint8_t {
    Other,
    Waiting, // for another thread, as during an all-reduce
    Loading, // waiting for the disk or for its forks
};

// What the process's main thread is doing at this moment.
Activity activityOf(const RankProcess& process);

} // namespace trainyard
