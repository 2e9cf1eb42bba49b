#include "features/tracking/chart_data.h"

#include "base/text.h"
#include "features/tracking/run_facts.h"
#include "features/tracking/spreadsheet.h"
#include "protocol/readings.h"

#include <numeric>

namespace trainyard {
namespace {

constexpr std::size_t kMostCurves = 1000;
constexpr int kUsualColumns = 1000;

using Placer = std::function<double(const Extent&)>;

template <typename Line>
Line lineOf(const std::vector<Extent>& columns, const Placer& place, double longestGap = INFINITY)
{
    Line line;
    const auto put = [&](double x, const Extent& column) {
        const double known = column.finiteCount() > 0 ? 1 : NAN;
        line.x.push_back(x);
        line.min.push_back(known * column.least);
        line.max.push_back(known * column.greatest);
        line.mean.push_back(known * column.sum / static_cast<double>(column.finiteCount()));
        line.time.push_back(column.leastTime);
        line.count.push_back(column.count);
        line.step.push_back(column.finiteCount() > 0 ? column.peakStep
                            : column.count > 0       ? column.leastStep
                                                     : 0);
    };
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const Extent& column = columns[i];
        const double x = place(column);
        if (i > 0 && column.leastTime - columns[i - 1].greatestTime > longestGap)
            put(std::midpoint(line.x.back(), x), {});
        put(x, column);
        if (column.finiteCount() < column.count)
            line.nonFinite.push_back({x, column.nanCount, column.aboveCount, column.belowCount});
    }
    return line;
}

double middleStep(const Extent& column)
{
    return std::midpoint(static_cast<double>(column.leastStep), static_cast<double>(column.greatestStep));
}

double middleTime(const Extent& column)
{
    return std::midpoint(column.leastTime, column.greatestTime);
}

struct WantedCurve {
    api::CurveAddress address;
    Curve curve;
    double origin = 0; // where the time axis starts
    bool isReading = false;
    // A reading has only a time. This metric, the step's busiest, tells which training step that was.
    std::optional<Curve> pace;
};

std::optional<Curve> paceOf(Reader& reader, std::int64_t step)
{
    const auto busiest = reader.metrics.busiestSeries(step);
    return busiest ? std::optional(Curve(reader.database, step, *busiest)) : std::nullopt;
}

Axis axisOf(const api::ChartRequest& request)
{
    return request.axis == api::ChartAxis::Step ? Axis::Step : Axis::Time;
}

std::vector<WantedCurve> curvesOf(Reader& reader, const api::ChartRequest& request)
{
    if (request.curves.size() > kMostCurves)
        throw Error(ErrorCode::TooLarge, phrase("A chart has %1 curves at most.", kMostCurves));
    std::vector<WantedCurve> curves;
    for (const auto& address : request.curves) {
        const StepRecord step = reader.workingStep(address.run, address.step);
        curves.push_back({address, Curve(reader.database, step.id, address.name, address.rank),
                          reader.runs.startOf(step.run), isReadingName(address.name)});
        if (curves.back().isReading && axisOf(request) == Axis::Step)
            curves.back().pace = paceOf(reader, step.id);
    }
    return curves;
}

// The range that was asked for, or else one that holds all the curves.
ColumnGrid gridOf(const std::vector<WantedCurve>& curves, const api::ChartRequest& request)
{
    ColumnGrid grid{axisOf(request), INFINITY, -HUGE_VAL,
                    static_cast<int>(request.columns.value_or(kUsualColumns))};
    if (request.from.has_value() != request.to.has_value())
        throw badInput("Give both `from` and `to`, or neither.");
    if (request.from && request.to) {
        grid.from = *request.from;
        grid.to = *request.to;
        if (grid.from > grid.to)
            throw badInput("`from` is after `to`.");
        if (grid.to > grid.from && std::isinf(grid.count / (grid.to - grid.from)))
            throw badInput("`from` and `to` are too close together to divide into columns.");
        return grid;
    }
    for (const auto& wanted : curves) {
        if (wanted.isReading && grid.axis == Axis::Step && !wanted.pace)
            continue;
        const Curve& curve = wanted.pace ? *wanted.pace : wanted.curve;
        Extent all = curve.extent();
        if (request.abandoned)
            all.add(curve.extent(Curve::Part::Abandoned));
        if (all.count == 0)
            continue;
        const bool steps = grid.axis == Axis::Step;
        grid.from =
            std::min(grid.from, steps ? static_cast<double>(all.leastStep) : all.leastTime - wanted.origin);
        grid.to = std::max(grid.to,
                           steps ? static_cast<double>(all.greatestStep) : all.greatestTime - wanted.origin);
    }
    return grid.from > grid.to ? ColumnGrid{grid.axis, 0, 0, grid.count} : grid;
}

// Tells which step training was at, at any time within a range of steps.
class StepClock {
public:
    StepClock(const std::optional<Curve>& pace, const ColumnGrid& steps)
    {
        for (const auto& column : pace ? pace->columns(steps) : std::vector<Extent>()) {
            add(column.leastTime, column.leastStep);
            add(column.greatestTime, column.greatestStep);
        }
    }

    bool isKnown() const { return m_times.size() > 1; }
    double firstTime() const { return m_times.front(); }
    double lastTime() const { return m_times.back(); }

    double stepAt(double time) const
    {
        const auto after = static_cast<std::size_t>(
            std::lower_bound(m_times.begin() + 1, m_times.end() - 1, time) - m_times.begin());
        return std::lerp(m_steps[after - 1], m_steps[after],
                         (time - m_times[after - 1]) / (m_times[after] - m_times[after - 1]));
    }

private:
    void add(double time, std::int64_t step)
    {
        if (m_times.empty() || time > m_times.back()) {
            m_times.push_back(time);
            m_steps.push_back(static_cast<double>(step));
        }
    }

    std::vector<double> m_times;
    std::vector<double> m_steps;
};

// Readings come each second. The line breaks where there were none for this long.
double longestReadingGap(const ColumnGrid& times)
{
    return std::max(5.0, 3 * (times.to - times.from) / times.count);
}

api::ChartCurve readingOverSteps(const WantedCurve& wanted, const ColumnGrid& steps)
{
    const StepClock clock(wanted.pace, steps);
    if (!clock.isKnown())
        return {};
    const ColumnGrid times{Axis::Time, clock.firstTime(), clock.lastTime(), steps.count};
    auto columns = wanted.curve.columns(times);
    std::erase_if(columns, [&](const Extent& column) {
        return column.leastTime < times.from || column.leastTime > times.to;
    });
    return lineOf<api::ChartCurve>(
        columns, [&](const Extent& column) { return clock.stepAt(middleTime(column)); },
        longestReadingGap(times));
}

api::ChartCurve curveData(const WantedCurve& wanted, ColumnGrid grid, bool withAbandoned)
{
    if (wanted.isReading && grid.axis == Axis::Step)
        return readingOverSteps(wanted, grid);
    Placer place = middleStep;
    if (grid.axis == Axis::Time) {
        grid.from += wanted.origin;
        grid.to += wanted.origin;
        place = [&](const Extent& column) { return middleTime(column) - wanted.origin; };
    }
    const auto columns = wanted.curve.columns(grid);
    auto data =
        lineOf<api::ChartCurve>(columns, place, wanted.isReading ? longestReadingGap(grid) : INFINITY);
    if (!columns.empty() && wanted.curve.last().step == columns.back().greatestStep)
        data.last = api::Number(wanted.curve.last().value);
    for (const auto& resume : wanted.curve.resumes()) {
        const MetricPoint point{resume.step, resume.time};
        if (data.resumes.size() < static_cast<std::size_t>(grid.count))
            data.resumes.push_back(place(extentOf({&point, 1})));
    }
    if (withAbandoned && !wanted.curve.resumes().empty())
        data.abandoned = lineOf<api::ChartLine>(wanted.curve.columns(grid, Curve::Part::Abandoned), place);
    return data;
}

} // namespace

api::ChartData chartData(Reader& reader, const api::ChartRequest& request)
{
    const auto curves = curvesOf(reader, request);
    const ColumnGrid grid = gridOf(curves, request);
    api::ChartData data{grid.from, grid.to};
    for (const auto& wanted : curves)
        data.curves.push_back(curveData(wanted, grid, request.abandoned));
    return data;
}

void writeChartCsv(Reader& reader, const api::ChartRequest& request, const ByteSink& sink)
{
    const auto curves = curvesOf(reader, request);
    const ColumnGrid grid = gridOf(curves, request);
    sink(csvLine(
        {"run", "run_name", "pipeline_step", "rank", "metric", "abandoned", "step", "time", "value"}));
    for (const auto& wanted : curves) {
        const StepClock clock(wanted.pace, grid);
        for (const auto part : {Curve::Part::Kept, Curve::Part::Abandoned}) {
            if (part == Curve::Part::Abandoned && !request.abandoned)
                continue;
            std::string lead = csvLine({wanted.address.run,
                                        RunFacts(reader, reader.runs.run(wanted.address.run)).value("name"),
                                        wanted.address.step, api::encode(wanted.address.rank),
                                        wanted.address.name, part == Curve::Part::Abandoned ? 1 : 0});
            lead.resize(lead.size() - 2);
            wanted.curve.forEachPoint(part, [&](const MetricPoint& point) {
                const double x = grid.axis == Axis::Time ? point.time - wanted.origin
                                 : clock.isKnown()       ? clock.stepAt(point.time)
                                                         : static_cast<double>(point.step);
                if (!request.from || (x >= grid.from && x <= grid.to))
                    sink(phrase("%1,%2,%3,%4\r\n", lead, wanted.isReading ? "" : toText(point.step),
                                point.time, plainText(encodeNumber(point.value))));
            });
        }
    }
}

api::ChartCurve stepCurve(const std::vector<Extent>& columns, const MetricPoint& last)
{
    auto curve = lineOf<api::ChartCurve>(columns, middleStep);
    if (!columns.empty() && last.step == columns.back().greatestStep)
        curve.last = api::Number(last.value);
    return curve;
}

api::ChartLine timeLine(const std::vector<Extent>& columns, double longestGap)
{
    return lineOf<api::ChartLine>(columns, middleTime, longestGap);
}

} // namespace trainyard
