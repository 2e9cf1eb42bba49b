#pragma once

#include "contract/tracking.h"

#include <array>
#include <span>

namespace trainyard::api {

struct ReadMetric {
    std::string run;
    std::string step;
    std::string name;
    Whole<1> attempt; // default: all
    Whole<0> rank;    // default: the lowest that reported the metric
    bool abandoned = false;
};

struct MetricSample {
    std::int64_t step = 0;
    double time = 0;
    Number value;
};

struct ReadMetricBuckets {
    std::string run;
    std::string step;
    std::string name;
    Whole<1> attempt;
    Whole<0> rank;
    Whole<1, 1'000'000> buckets;
};

// An infinity counts as an extreme. If every value is NaN, so are both extremes.
struct MetricBucket {
    std::int64_t step = 0; // the first
    Number min;
    Number max;
    IfSet<std::int64_t> nan; // how many values are
};

// The series of one process.
struct SeriesSource {
    std::string step;
    std::string uses;
    int rank = 0;
    Strings names;
    std::vector<UsedGpu> gpus;
    bool fromLog = false; // the step's metrics were read from what it printed
};

struct CurveAddress {
    Required<std::string> run;
    Required<std::string> step;
    Required<std::string> name;
    IfSet<int> rank; // default: the lowest that reported the metric
};

// Time is in seconds since the run began.
enum class ChartAxis : std::uint8_t { Step, Time };

inline std::span<const std::string_view> enumNames(ChartAxis /*axis*/)
{
    static constexpr std::array<std::string_view, 2> kNames = {"step", "time"};
    return kNames;
}

struct ChartRequest {
    Required<std::vector<CurveAddress>> curves;
    ChartAxis axis = ChartAxis::Step;
    Whole<1, 16'384> columns; // default: 1000
    // Both or neither. Without them, the range holds all the curves.
    IfSet<double> from;
    IfSet<double> to;
    bool abandoned = false; // also the points that a resume abandoned
};

// How many values of the column at `x` are NaN, +infinity and -infinity.
struct NonFiniteCounts {
    double x = 0;
    std::int64_t nan = 0;
    std::int64_t above = 0;
    std::int64_t below = 0;
};

// Each list but the last has an entry for each column that holds points, and for the nearest point on each
// side of the range. A column whose count is 0 breaks the line.
struct ChartLine {
    Gapped x;
    // These three are of the finite values.
    Gapped min;
    Gapped max;
    Gapped mean;
    Gapped time; // of the first point
    std::vector<std::int64_t> count;
    std::vector<std::int64_t> step; // of the greatest value
    std::vector<NonFiniteCounts> nonFinite;
};

// It repeats ChartLine's fields, because encoding an Inline would copy the lists.
struct ChartCurve {
    Gapped x;
    Gapped min;
    Gapped max;
    Gapped mean;
    Gapped time;
    std::vector<std::int64_t> count;
    std::vector<std::int64_t> step;
    std::vector<NonFiniteCounts> nonFinite;
    IfSet<Number> last;                 // the latest value, if the columns reach it
    IfAny<std::vector<double>> resumes; // places on the axis
    IfSet<ChartLine> abandoned;
};

struct ChartData {
    double from = 0;
    double to = 0;
    std::vector<ChartCurve> curves; // in the request's order
};

struct DrawChart {
    ChartRequest body;
};

inline constexpr Route<ReadMetric, std::vector<MetricSample>> readMetric{
    Method::Get, "/runs/:run/steps/:step/metrics", Role::Viewer, "Every point of a metric"};
inline constexpr Route<ReadMetricBuckets, std::vector<MetricBucket>> readMetricBuckets{
    Method::Get, "/runs/:run/steps/:step/metrics", Role::Viewer,
    "A metric's extremes in equal ranges of steps", "buckets"};
inline constexpr Route<RunRef, std::vector<SeriesSource>> listSeries{
    Method::Get, "/runs/:run/series", Role::Viewer, "The series of each step and rank"};
inline constexpr Route<DrawChart, ChartData> drawChart{Method::Post, "/charts", Role::Viewer,
                                                       "Reduces curves to a chart's columns"};
inline constexpr Route<DrawChart, CsvAnswer> exportChart{Method::Post, "/charts", Role::Viewer,
                                                         "Every point of the curves, as CSV", "format=csv"};

} // namespace trainyard::api
