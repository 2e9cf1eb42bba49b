#pragma once

#include "workers/training/ranks/link.h"
#include "workers/training/ranks/process_layout.h"

namespace trainyard {

// A worker's connection to a parameter server's scheduler. The scheduler assigns the shards, and in
// asynchronous training hands each step to the first free worker. It does so in rounds of about a second,
// between which the workers report, checkpoint or stop.
class Scheduler {
public:
    Scheduler(const ProcessLayout& layout, const RankLink& everyone)
        : m_rank(layout.scheduler()), m_link(everyone)
    {
    }

    // Only the leader calls these three.
    void announce(std::int64_t parameters) const;
    void openRound(std::int64_t firstStep, std::int64_t endStep) const;
    void dismiss() const;

    // Returns nothing once the round is over. The steps that were handed out have no gaps.
    std::optional<std::int64_t> claimStep() const;

private:
    int m_rank;
    const RankLink& m_link;
};

// The main loop of the scheduler's process.
void runScheduler(const ProcessLayout& layout, const RankLink& everyone);

} // namespace trainyard
