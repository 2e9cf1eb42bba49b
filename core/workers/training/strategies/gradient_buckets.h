#pragma once

#include "workers/runtimes/networks/weights.h"
#include "workers/training/ranks/link.h"
#include "workers/training/step_totals.h"

namespace trainyard {

// Sums the totals in ranges, from the last layer's to the first's, each as soon as the backward pass has
// filled it. So most of the exchange happens while the earlier layers are still computing.
class GradientBuckets {
public:
    static bool areWorthwhile(const StepTotals& totals);
    GradientBuckets(const RankLink& link, const Weights& weights, const StepTotals& totals);
    GradientBuckets(const GradientBuckets&) = delete;
    GradientBuckets& operator=(const GradientBuckets&) = delete;

    void backwardAndStartSums(const at::Tensor& loss);
    // A worker that had no rows, and so no backward pass, must call it too.
    void finishSums();

private:
    struct Bucket {
        at::Tensor values;
        int tensors = 0;
        int filled = 0;
    };

    void noteFilled(std::size_t bucket);

    const RankLink& m_link;
    std::vector<Bucket> m_buckets;
    std::vector<RankLink::Pending> m_started; // in the buckets' order, which every worker must keep
    bool m_listening = false;
};

} // namespace trainyard
