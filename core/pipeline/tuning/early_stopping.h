#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace trainyard {

// How a trial's lowest loss fell, report by report. Reports are counted rather than placed by their steps,
// because trials with other batch sizes take other numbers of steps for an epoch.
struct LossRecord {
    std::int64_t reports = 0;
    std::vector<std::pair<std::int64_t, double>> lows; // each new low, with the number of its report

    void add(double loss);
    // Infinite while there has been no finite loss.
    double lowestAfter(std::int64_t count) const;
};

// The median rule: whether the trial's lowest loss is worse than most of the finished trials had reached
// after as many reports. A `warmup` of 0 stands for a fifth of their usual number of reports.
bool isFallingBehind(const LossRecord& trial, const std::vector<LossRecord>& finished, int warmup);

} // namespace trainyard
