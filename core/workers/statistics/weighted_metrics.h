#pragma once

#include "workers/statistics/predictions.h"

namespace trainyard {

// How often each row counts.
using RowWeights = std::vector<std::uint32_t>;

// The metrics of scores.h for rows that are repeated or left out. The rows are sorted once, so that a
// resample costs one pass over them.
class WeightedMetrics {
public:
    // `predictions` must outlive this.
    WeightedMetrics(const Predictions& predictions, Strings names);

    // Returns the metrics in the order of `names`. A metric that the rows leave undefined is NaN.
    Numbers operator()(const RowWeights& weights) const;
    Numbers ofAllRows() const { return (*this)(RowWeights(m_predictions.size(), 1)); }

private:
    struct RankedRow {
        std::uint32_t place;
        bool positive;
        bool endsTie;
    };
    struct Values;

    void rank(std::size_t label);
    void addErrors(const RowWeights& weights, Values& values) const;
    void addCounts(const RowWeights& weights, Values& values) const;
    void addAreas(const RowWeights& weights, Values& values) const;

    const Predictions& m_predictions;
    Strings m_names;
    bool m_diverged;
    Numbers m_losses;
    std::vector<std::vector<RankedRow>> m_rankings;
};

// Returns the metrics that apply to the predictions' task, in display order.
Strings metricNames(const Predictions& predictions);

} // namespace trainyard
