#pragma once

#include "contract/charts.h"

#include <QString>

#include <cmath>
#include <vector>

namespace trainyard {

// One pixel column of a curve. Without a finite value, `least`, `greatest` and `mean` are NaN.
struct TraceColumn {
    double x = 0;
    double least = 0;
    double greatest = 0;
    double mean = 0;
    double time = 0;
    std::int64_t step = 0; // of the greatest value
    std::int64_t count = 0;
};

struct NonFiniteMark {
    double x = 0;
    bool nan = false;
    bool above = false;
    bool below = false;
};

// One curve as a chart draws it.
struct Trace {
    static Trace of(const api::ChartCurve& curve);
    static Trace of(const api::ChartLine& line);
    // The mean of several runs, with one standard deviation on each side as its extremes. A run counts only
    // where it has a value.
    static Trace meanOf(const std::vector<const Trace*>& runs);

    // The column nearest to `x`; null if there is none.
    const TraceColumn* near(double x) const;
    // Between the means of the columns on either side; NaN outside the curve.
    double valueAt(double x) const;
    // TensorBoard's debiased moving average, of the columns' means or extremes.
    std::vector<double> smoothed(double weight, double TraceColumn::* field = &TraceColumn::mean) const;

    double last = NAN; // the latest value, if the columns reach it
    QString label;
    int colour = 0; // for Theme::seriesColour()
    bool dashed = false;
    bool isBaseline = false;
    bool isSpread = false;
    api::CurveAddress address;
    std::vector<TraceColumn> columns;
    std::vector<TraceColumn> abandoned;
    std::vector<NonFiniteMark> nonFinite;
    std::vector<NonFiniteMark> abandonedNonFinite;
    std::vector<double> resumes;
};

struct ChartContent {
    double from = 0;
    double to = 0;
    std::vector<Trace> traces;
    QString remark; // beside the title
};

// The places of the traces that lately stand apart from their peers, the furthest first. One that has stopped
// being finite comes before all others.
std::vector<std::size_t> oddTraces(const std::vector<Trace>& traces);
// For a chart of which so many traces were read from a log.
QString logRemark(std::size_t fromLog, std::size_t traces);

} // namespace trainyard
