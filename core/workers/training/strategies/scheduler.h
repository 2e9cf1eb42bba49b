#pragma once

#include "workers/training/ranks/link.h"
#include "workers/training/ranks/process_layout.h"

namespace trainyard {

// A worker's side of a parameter server's scheduler. That assigns the shards, and in asynchronous training
// hands each step to the first worker that is free. It does so in rounds of about a second, between which the
// workers report, checkpoint or stop.
class Scheduler {
public:
    Scheduler(const ProcessLayout& layout, const RankLink& everyone)
        : m_rank(layout.scheduler()), m_link(everyone)
    {
    }

    // The leader's.
    void announce(std::int64_t parameters) const;
    void openRound(std::int64_t firstStep, std::int64_t endStep) const;
    void dismiss() const;

    // Nothing once the round is over. The steps that were handed out have no gaps.
    std::optional<std::int64_t> claimStep() const;

private:
    int m_rank;
    const RankLink& m_link;
};

// The life of the scheduler's process.
void runScheduler(const ProcessLayout& layout, const RankLink& everyone);

} // namespace trainyard
