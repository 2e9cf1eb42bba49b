#include "charts/trace.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>

namespace trainyard {
namespace {

template <typename Line>
std::vector<TraceColumn> columnsOf(const Line& line)
{
    std::vector<TraceColumn> columns;
    columns.reserve(line.x.size());
    for (std::size_t i = 0; i < line.x.size(); ++i)
        columns.push_back(
            {line.x[i], line.min[i], line.max[i], line.mean[i], line.time[i], line.step[i], line.count[i]});
    return columns;
}

std::vector<NonFiniteMark> marksOf(const std::vector<api::NonFiniteCounts>& columns)
{
    std::vector<NonFiniteMark> marks;
    marks.reserve(columns.size());
    for (const auto& counts : columns)
        marks.push_back({counts.x, counts.nan > 0, counts.above > 0, counts.below > 0});
    return marks;
}

// The mean over the last quarter of its columns.
double recentLevel(const Trace& trace)
{
    const std::size_t count = (trace.columns.size() + 3) / 4;
    double sum = 0;
    double known = 0;
    for (const auto& column : std::span(trace.columns).last(count)) {
        if (!std::isnan(column.mean))
            std::tie(sum, known) = std::pair(sum + column.mean, known + 1);
    }
    return known > 0 ? sum / known : NAN;
}

double medianOfKnown(std::vector<double> values)
{
    std::erase_if(values, [](double value) { return std::isnan(value); });
    std::ranges::sort(values);
    return values.empty() ? NAN : values[values.size() / 2];
}

} // namespace

Trace Trace::of(const api::ChartCurve& curve)
{
    Trace trace{.last = curve.last.value_or(NAN),
                .columns = columnsOf(curve),
                .nonFinite = marksOf(curve.nonFinite),
                .resumes = curve.resumes};
    if (curve.abandoned) {
        trace.abandoned = columnsOf(*curve.abandoned);
        trace.abandonedNonFinite = marksOf(curve.abandoned->nonFinite);
    }
    return trace;
}

Trace Trace::of(const api::ChartLine& line)
{
    return {.columns = columnsOf(line), .nonFinite = marksOf(line.nonFinite)};
}

Trace Trace::meanOf(const std::vector<const Trace*>& runs)
{
    Trace mean = *runs.front();
    mean.isSpread = true;
    mean.last = NAN;
    mean.columns.clear();
    mean.abandoned.clear();
    mean.abandonedNonFinite.clear();
    mean.resumes.clear();
    mean.nonFinite.clear();
    // Each stretch of the axis takes its places from the first run that reaches it.
    for (const Trace* run : runs) {
        const double first = mean.columns.empty() ? INFINITY : mean.columns.front().x;
        const double last = mean.columns.empty() ? -HUGE_VAL : mean.columns.back().x;
        std::ranges::copy_if(run->columns, std::back_inserter(mean.columns),
                             [&](const TraceColumn& column) { return column.x < first || column.x > last; });
        std::ranges::sort(mean.columns, {}, &TraceColumn::x);
        mean.nonFinite.insert(mean.nonFinite.end(), run->nonFinite.begin(), run->nonFinite.end());
    }
    for (auto& column : mean.columns) {
        double average = 0;
        double squares = 0;
        column.count = 0;
        for (const Trace* run : runs) {
            const double value = run->valueAt(column.x);
            if (std::isnan(value))
                continue;
            const double change = value - average;
            average += change / static_cast<double>(++column.count);
            squares += change * (value - average);
        }
        const double deviation =
            column.count > 1 ? std::sqrt(squares / static_cast<double>(column.count - 1)) : 0;
        column.mean = column.count > 0 ? average : NAN;
        column.least = column.mean - deviation;
        column.greatest = column.mean + deviation;
    }
    return mean;
}

const TraceColumn* Trace::near(double x) const
{
    if (columns.empty())
        return nullptr;
    const auto after =
        std::lower_bound(columns.begin(), columns.end() - 1, x,
                         [](const TraceColumn& column, double place) { return column.x < place; });
    return &*(after != columns.begin() && x - (after - 1)->x < after->x - x ? after - 1 : after);
}

double Trace::valueAt(double x) const
{
    const auto after = std::ranges::lower_bound(columns, x, {}, &TraceColumn::x);
    if (after != columns.end() && after->x == x)
        return after->mean;
    if (after == columns.begin() || after == columns.end())
        return NAN;
    const TraceColumn& before = *(after - 1);
    return before.mean + (after->mean - before.mean) * (x - before.x) / (after->x - before.x);
}

std::vector<double> Trace::smoothed(double weight, double TraceColumn::* field) const
{
    std::vector<double> values;
    values.reserve(columns.size());
    double sum = 0;
    double share = 0;
    for (const auto& column : columns) {
        if (!std::isnan(column.mean)) {
            sum = sum * weight + column.*field * (1 - weight);
            share = share * weight + (1 - weight);
        }
        values.push_back(std::isnan(column.mean) ? NAN : sum / share);
    }
    return values;
}

std::vector<std::size_t> oddTraces(const std::vector<Trace>& traces)
{
    constexpr std::size_t kFewestPeers = 4;
    if (traces.size() < kFewestPeers)
        return {};
    std::vector<double> distances(traces.size());
    std::ranges::transform(traces, distances.begin(), recentLevel);
    const double usual = medianOfKnown(distances);
    for (double& distance : distances)
        distance = std::abs(distance - usual);
    const double tolerated = std::max(5 * medianOfKnown(distances), std::abs(usual) / 10);
    std::vector<std::size_t> odd;
    for (std::size_t i = 0; i < traces.size(); ++i) {
        if (!traces[i].columns.empty() && std::isnan(traces[i].columns.back().mean))
            distances[i] = INFINITY;
        if (distances[i] > tolerated)
            odd.push_back(i);
    }
    std::ranges::stable_sort(odd, std::greater(), [&](std::size_t place) { return distances[place]; });
    return odd;
}

QString logRemark(std::size_t fromLog, std::size_t traces)
{
    return fromLog == 0        ? QString()
           : fromLog == traces ? QCoreApplication::translate("trainyard::Chart", "read from the log")
                               : QCoreApplication::translate("trainyard::Chart", "partly read from the log");
}

} // namespace trainyard
