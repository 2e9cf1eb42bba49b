#include "features/tracking/boards/panel_data.h"

#include "features/tracking/boards/metric_expression.h"
#include "features/tracking/chart_data.h"
#include "features/tracking/run_filter.h"

#include <set>

namespace trainyard {
namespace {

constexpr std::size_t kMostPanelValues = 10;
constexpr std::size_t kLongestPanelTitle = 250;
constexpr std::size_t kLongestPanelNote = 20'000;

// In order of step. Of several points at one step, the latest comes last.
std::vector<MetricPoint> pointsByStep(const Curve& curve)
{
    std::vector<MetricPoint> points;
    curve.forEachPoint(Curve::Part::Kept, [&](const MetricPoint& point) { points.push_back(point); });
    if (!std::ranges::is_sorted(points, {}, &MetricPoint::step))
        std::ranges::stable_sort(points, {}, &MetricPoint::step);
    return points;
}

// `operands` has no points for a constant, whose value is in `values`. The result has a point wherever the
// sparsest metric has one, for which the others give their latest value.
std::vector<MetricPoint> derivedPoints(MetricExpression& expression,
                                       const std::vector<std::vector<MetricPoint>>& operands,
                                       std::vector<double> values)
{
    const auto& pace = *std::ranges::min_element(
        operands, {}, [](const auto& points) { return points.empty() ? SIZE_MAX : points.size(); });
    std::vector<std::size_t> passed(operands.size());
    std::vector<MetricPoint> derived;
    derived.reserve(pace.size());
    for (const auto& point : pace) {
        bool known = true;
        for (std::size_t i = 0; i < operands.size(); ++i) {
            const auto& points = operands[i];
            while (passed[i] < points.size() && points[passed[i]].step <= point.step)
                ++passed[i];
            if (&points == &pace)
                values[i] = point.value;
            else if (passed[i] > 0)
                values[i] = points[passed[i] - 1].value;
            else
                known = known && points.empty();
        }
        if (known)
            derived.push_back({point.step, point.time, expression.evaluate(values)});
    }
    return derived;
}

// Like Curve::columns(), for points in order of step.
std::vector<Extent> derivedColumns(const std::vector<MetricPoint>& points, const ColumnGrid& grid)
{
    const auto placeOf = [](const MetricPoint& point) { return static_cast<double>(point.step); };
    auto first = std::ranges::lower_bound(points, grid.from, {}, placeOf);
    auto end = std::ranges::upper_bound(points, grid.to, {}, placeOf);
    first -= first == points.begin() ? 0 : 1;
    end += end == points.end() ? 0 : 1;
    std::vector<Extent> columns;
    for (double current = NAN; first != end; ++first) {
        const double place = placeOf(*first);
        const double column =
            place < grid.from ? -1
            : place > grid.to
                ? grid.count
                : std::min(grid.count - 1.0,
                           std::floor((place - grid.from) / std::max(1.0, grid.to - grid.from) * grid.count));
        if (std::exchange(current, column) != column)
            columns.emplace_back();
        columns.back().add(*first);
    }
    return columns;
}

class PanelEvaluation {
public:
    explicit PanelEvaluation(const api::PanelRequest& request) : m_request(request) {}

    void addLines(RunFacts& facts, std::size_t run, std::size_t value, MetricExpression& expression)
    {
        const Strings& names = expression.names();
        std::vector<std::vector<MetricPoint>> operands(names.size());
        std::vector<double> constants(names.size());
        api::PanelCurve line{run, value};
        bool complete = true;
        for (std::size_t i = 0; i < names.size(); ++i) {
            const auto series = facts.series(names[i]);
            if (!series) {
                const auto number = numberIn(lookUp(facts, names[i]));
                constants[i] = number.value_or(NAN);
                complete = complete && number;
                continue;
            }
            m_found.insert(names[i]);
            line.fromLog = line.fromLog || series->fromLog;
            if (expression.isOneName()) {
                const Extent all = series->curve.extent();
                add(line, series->curve.columns(gridFor(all.leastStep, all.greatestStep)),
                    series->curve.last());
                return;
            }
            operands[i] = pointsByStep(series->curve);
        }
        if (const auto points =
                complete ? derivedPoints(expression, operands, constants) : std::vector<MetricPoint>();
            !points.empty())
            add(line, derivedColumns(points, gridFor(points.front().step, points.back().step)),
                points.back());
    }

    Json valueOf(RunFacts& facts, MetricExpression& expression)
    {
        if (expression.isOneName())
            return lookUp(facts, expression.names().front());
        std::vector<double> numbers;
        for (const auto& name : expression.names()) {
            if (const auto number = numberIn(lookUp(facts, name)))
                numbers.push_back(*number);
        }
        return numbers.size() == expression.names().size() ? encodeNumber(expression.evaluate(numbers))
                                                           : Json();
    }

    void noteMissing(const MetricExpression& expression)
    {
        for (const auto& name : expression.names()) {
            if (m_found.insert(name).second)
                data.missing.push_back(name);
        }
    }

    api::PanelData data;

private:
    Json lookUp(RunFacts& facts, const std::string& name)
    {
        const std::string kind = name.substr(0, name.find(':'));
        const bool isColumn = kind == name || contains(Strings{"param", "last", "best", "min", "max"}, kind);
        Json value = valueNamed(isColumn ? name : "last:" + name, facts);
        if (!value.is_null())
            m_found.insert(name);
        return value;
    }

    ColumnGrid gridFor(std::int64_t first, std::int64_t last)
    {
        const ColumnGrid grid{Axis::Step, m_request.from.value_or(static_cast<double>(first)),
                              m_request.to.value_or(static_cast<double>(last)),
                              static_cast<int>(m_request.columns.value_or(500))};
        data.from = data.curves.empty() ? grid.from : std::min(data.from, grid.from);
        data.to = data.curves.empty() ? grid.to : std::max(data.to, grid.to);
        return grid;
    }

    void add(api::PanelCurve& line, const std::vector<Extent>& columns, const MetricPoint& last)
    {
        line.curve = stepCurve(columns, last);
        data.curves.push_back(std::move(line));
    }

    const api::PanelRequest& m_request;
    std::set<std::string> m_found;
};

} // namespace

void checkPanel(const api::BoardPanel& panel)
{
    using enum api::PanelKind;
    if (panel.title.size() > kLongestPanelTitle || panel.text.size() > kLongestPanelNote)
        throw badInput(
            phrase("A title has %1 bytes at most, and a note %2.", kLongestPanelTitle, kLongestPanelNote));
    if (panel.smoothing < 0 || panel.smoothing >= 1)
        throw badInput("Smoothing is at least 0, and less than 1.");
    const std::size_t count = panel.values.size();
    if (panel.kind == Note && count > 0)
        throw badInput("A note has a text, and no values.");
    if (panel.kind == Scatter && count != 2)
        throw badInput("A scatter plot has two values: x and y.");
    if (const std::size_t least = panel.kind == Parallel ? 2 : 1;
        panel.kind != Note && (count < least || count > kMostPanelValues))
        throw badInput(phrase("This kind of plot has %1 to %2 values.", least, kMostPanelValues));
    for (const auto& value : panel.values)
        const MetricExpression checked(value);
}

api::PanelData panelData(Reader& reader, const api::PanelRequest& request)
{
    checkPanel(request.panel);
    if (request.runs.size() > api::kMostBoardRuns)
        throw Error(ErrorCode::TooLarge, phrase("A panel shows %1 runs at most.", api::kMostBoardRuns));
    if (request.from.has_value() != request.to.has_value() ||
        request.to.value_or(1) - request.from.value_or(0) < 1e-6)
        throw badInput("Give `from` and a greater `to`, or neither.");
    std::vector<std::unique_ptr<MetricExpression>> expressions;
    expressions.reserve(request.panel.values.size());
    for (const auto& value : request.panel.values)
        expressions.push_back(std::make_unique<MetricExpression>(value));

    const bool isLines = request.panel.kind == api::PanelKind::Lines;
    PanelEvaluation evaluation(request);
    if (!isLines)
        evaluation.data.rows.assign(request.runs.size(), std::vector<Json>(expressions.size()));
    for (std::size_t run = 0; run < request.runs.size(); ++run) {
        const auto record = reader.runs.findRun(request.runs[run]);
        if (!record)
            continue;
        RunFacts facts(reader, *record);
        for (std::size_t value = 0; value < expressions.size(); ++value) {
            if (isLines)
                evaluation.addLines(facts, run, value, *expressions[value]);
            else
                evaluation.data.rows[run][value] = evaluation.valueOf(facts, *expressions[value]);
        }
    }
    for (const auto& expression : expressions)
        evaluation.noteMissing(*expression);
    return std::move(evaluation.data);
}

} // namespace trainyard
