#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace trainyard {

// Tracks a trial's lowest loss, report by report. Reports are counted rather than indexed by training step,
// because trials with different batch sizes take different numbers of steps per epoch.
struct LossRecord {
    std::int64_t reports = 0;
    std::vector<std::pair<std::int64_t, double>> lows; // each new low, with the number of its report

    void add(double loss);
    // Returns the lowest loss in the first `count` reports, or infinity if none was finite.
    double lowestAfter(std::int64_t count) const;
};

// The median stopping rule: whether the trial's lowest loss is worse than what most finished trials had
// reached after as many reports. A `warmup` of 0 means a fifth of their usual number of reports.
bool isFallingBehind(const LossRecord& trial, const std::vector<LossRecord>& finished, int warmup);

} // namespace trainyard
