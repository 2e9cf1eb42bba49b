#pragma once

#include "workers/statistics/weighted_metrics.h"

#include <cmath>

namespace trainyard {

// Each row's resampling unit: its group, or the row itself. Units are numbered from 0 without gaps.
using Units = std::vector<std::uint32_t>;

// Rows with equal keys make one unit.
Units unitsOf(const std::vector<std::uint64_t>& keys);
Units singleRows(std::size_t count);
std::size_t unitCount(const Units& units);

enum class Verdict : std::uint8_t { Better, Worse, Inconclusive };
std::string verdictName(Verdict verdict);
bool isHigherBetter(const std::string& metric);

// Undefined when there are too few rows to tell.
struct Interval {
    double low = NAN;
    double high = NAN;
};

// A candidate's value of a metric minus the baseline's.
struct Difference {
    std::string metric;
    double delta = NAN;
    Interval interval;

    // The delta and its interval, with the sign chosen so that higher is better.
    double gain() const { return isHigherBetter(metric) ? delta : -delta; }
    Interval gains() const
    {
        return isHigherBetter(metric) ? interval : Interval{-interval.high, -interval.low};
    }
    Verdict verdict() const;
    // Whether the whole interval is above a loss of `margin`.
    bool isNoWorseThan(double margin, std::size_t units) const;
    // Whether the whole interval is below a loss of `margin`.
    bool isWorseThan(double margin) const { return gains().high < -margin; }
};

// Returns why these rows cannot give an interval, such as "there are 12 rows, and 30 are needed", or an empty
// text if they can.
std::string shortage(const Predictions& rows, const Units& units, const std::string& metric);
// Returns 2,000, or fewer for very large tables.
std::size_t resamplesFor(const Predictions& rows);
// The value that Student's t exceeds with the probability `tail`. For 15 or more degrees of freedom.
double studentBound(double tail, double freedom);

// Scores every version on the same resamples of the same rows. The first version is the baseline.
class PairedBootstrap {
public:
    PairedBootstrap(const std::vector<Predictions>& versions, const Units& units, Strings metrics,
                    std::size_t resamples, int threads = 1);

    double value(std::size_t version, std::size_t metric) const { return m_values[version][metric]; }
    // Percentile intervals.
    Interval interval(std::size_t version, std::size_t metric, double level) const;
    Difference difference(std::size_t version, std::size_t metric, double level) const;
    // Uses the resamples' standard deviation, for confidence levels too high to estimate by percentiles.
    Difference differenceByDeviation(std::size_t version, std::size_t metric, double level) const;
    // Likewise, for the baseline's value minus a `fixed` one.
    Difference distanceFrom(double fixed, std::size_t metric, double level) const;

private:
    // Returns the finite resampled values. Returns none if over 1% are not finite, or if there are too few
    // rows.
    Numbers draws(std::size_t version, std::size_t metric, bool lessBaseline) const;
    Interval percentiles(Numbers draws, double level) const;
    Difference withDeviationOf(const Numbers& deltas, std::size_t metric, double delta, double level) const;

    Strings m_metrics;
    std::vector<bool> m_enough;
    double m_units;
    std::vector<Numbers> m_values;             // [version][metric]
    std::vector<std::vector<Numbers>> m_draws; // [resample][version][metric]
};

} // namespace trainyard
