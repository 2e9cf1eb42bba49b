#include "boards/panel_content.h"

#include "kit/text.h"

#include <QRegularExpression>

namespace trainyard {
namespace {

// Of all the curves of a chart together, which bounds the time that a frame takes.
constexpr int kMostPanelColumns = 12'000;

// Parameters that a tracker logged are texts.
Json plottedValue(const Json& value)
{
    const auto parsed = parseNumber(plainText(value));
    if (!parsed)
        return value;
    const double number = *parsed;
    if (!std::isfinite(number))
        return {};
    return number == std::trunc(number) && std::abs(number) < 1e15 ? Json(static_cast<std::int64_t>(number))
                                                                   : Json(number);
}

// Four round steps that hold the range.
Span roundSpan(double least, double greatest)
{
    const double unit = std::pow(10, std::floor(std::log10(greatest / 4 - least / 4)));
    for (const double factor : {1.0, 2.0, 2.5, 5.0, 10.0, 20.0}) {
        const double step = factor * unit;
        if (const double start = std::floor(least / step) * step; start + 4 * step >= greatest)
            return {start, start + 4 * step};
    }
    return {least, greatest};
}

// Numbers that span two decades get a logarithmic scale, as learning rates need.
Dimension axisFor(const std::string& name, const std::set<Json>& values, bool logarithmic)
{
    if (values.size() < 2 ||
        !std::ranges::all_of(values, [](const Json& value) { return value.is_number(); }))
        return {.name = name, .kind = DimensionKind::Categorical, .values = values};
    Dimension axis{.name = name};
    const auto least = values.begin()->get<double>();
    const auto greatest = values.rbegin()->get<double>();
    axis.logarithmic = least > 0 && (logarithmic || greatest >= 100 * least);
    std::tie(axis.least, axis.most) = axis.logarithmic ? Span(std::pow(10, std::floor(std::log10(least))),
                                                              std::pow(10, std::ceil(std::log10(greatest))))
                                                       : roundSpan(least, greatest);
    return axis;
}

Study pointsOf(const api::BoardPanel& panel, const std::vector<ChartedRun>& runs, api::PanelData data)
{
    Study study;
    study.tuning.metric.clear();
    std::vector<std::set<Json>> values(panel.values.size());
    for (std::size_t run = 0; run < data.rows.size(); ++run) {
        std::vector<Json>& row = data.rows[run];
        std::ranges::transform(row, row.begin(), plottedValue);
        if (std::ranges::any_of(row, [](const Json& value) { return value.is_null(); }))
            continue;
        Trial trial{.number = static_cast<int>(study.trials.size()) + 1,
                    .run = runs[run].id,
                    .label = runs[run].label,
                    .colour = runs[run].colour};
        for (std::size_t i = 0; i < row.size(); ++i) {
            trial.values[panel.values[i]] = row[i];
            values[i].insert(row[i]);
        }
        study.trials.push_back(std::move(trial));
    }
    for (std::size_t i = 0; i < values.size() && !study.trials.empty(); ++i)
        study.tuning.space.dimensions.push_back(axisFor(panel.values[i], values[i], panel.logarithmic));
    for (auto& trial : study.trials)
        trial.positions = study.tuning.space.positionsOf(trial.values);
    return study;
}

ChartContent linesOf(const api::BoardPanel& panel, const std::vector<ChartedRun>& runs,
                     const api::PanelData& data)
{
    ChartContent content{data.from, data.to};
    const bool several = runs.size() > 1;
    for (const auto& line : data.curves) {
        const ChartedRun& run = runs.at(line.run);
        QStringList parts;
        if (several)
            parts << run.label;
        if (panel.values.size() > 1)
            parts << qs(panel.values.at(line.value));
        Trace& trace = content.traces.emplace_back(Trace::of(line.curve));
        trace.label = parts.join(", ");
        trace.address.run = run.id;
        trace.colour = several ? run.colour : static_cast<int>(line.value);
        trace.dashed = several && line.value > 0;
        trace.isBaseline = several && run.isBaseline && panel.values.size() == 1;
    }
    content.remark =
        logRemark(static_cast<std::size_t>(std::ranges::count(data.curves, true, &api::PanelCurve::fromLog)),
                  data.curves.size());
    return content;
}

QString missingText(const Strings& names)
{
    static const QRegularExpression division(QStringLiteral("/[0-9.]*$"));
    const QString listed = qs(shortened(join(names), 200));
    return names.empty() ? QString()
           : qs(names.front()).contains(division)
               ? PanelContent::tr("No run has %1. To divide, put spaces around the slash.").arg(listed)
               : PanelContent::tr("No run has %1.").arg(listed);
}

} // namespace

PanelContent PanelContent::fetch(EngineClient& client, const api::BoardPanel& panel,
                                 const std::vector<ChartedRun>& runs, int width, std::optional<Span> range)
{
    const auto curves = static_cast<int>(std::max<std::size_t>(1, runs.size() * panel.values.size()));
    api::PanelRequest request{.panel = panel,
                              .columns = std::clamp(std::min(width, kMostPanelColumns / curves), 20, 2000)};
    std::ranges::transform(runs, std::back_inserter(request.runs), &ChartedRun::id);
    if (range) {
        request.from = range->first;
        request.to = range->second;
    }
    api::PanelData data = client.call(api::drawPanel, {request});
    PanelContent content;
    content.notice = missingText(data.missing);
    if (panel.kind == api::PanelKind::Lines) {
        ChartContent lines = linesOf(panel, runs, data);
        if (lines.traces.empty() && content.notice.isEmpty())
            content.notice = tr("No points here.");
        else if (!lines.traces.empty() && !content.notice.isEmpty())
            lines.remark = std::exchange(content.notice, {});
        content.lines = std::make_shared<ChartContent>(std::move(lines));
        return content;
    }
    content.points = std::make_shared<Study>(pointsOf(panel, runs, std::move(data)));
    if (const std::size_t shown = content.points->trials.size();
        shown < runs.size() && content.notice.isEmpty())
        content.notice = tr("%1 of %2 runs have these values").arg(shown).arg(runs.size());
    return content;
}

std::vector<ChartedRun> chartedRunsOf(EngineClient& client, const Strings& ids)
{
    std::vector<ChartedRun> runs;
    const auto rows =
        ids.empty() ? std::vector<api::RunRow>() : client.call(api::queryRuns, {{.runs = ids}}).rows;
    for (const auto& id : ids) {
        const auto row =
            std::ranges::find_if(rows, [&](const api::RunRow& other) { return other.run.id == id; });
        if (row != rows.end())
            runs.push_back({id, qs(row->label), static_cast<int>(runs.size()), false, !row->run.ended});
    }
    return runs;
}

api::BoardLayout firstLayout(EngineClient& client, const Strings& ids)
{
    api::BoardLayout layout;
    Strings params;
    Strings metrics;
    for (const auto& column :
         client.call(api::queryRuns, {{.limit = 0, .runs = ids, .defaultColumns = true}}).columns) {
        const std::string name = nameInExpression(column.substr(column.find(':') + 1));
        if (column.starts_with("param:"))
            params.push_back("param:" + name);
        else
            metrics.push_back(name);
    }
    for (const auto& metric : metrics)
        layout.panels.push_back({.values = Strings{metric}});
    if (params.empty() || metrics.empty())
        return layout;
    layout.panels.push_back(
        {.kind = api::PanelKind::Scatter, .values = Strings{params.front(), metrics.front()}});
    params.push_back(metrics.front());
    if (params.size() > 2)
        layout.panels.push_back({.kind = api::PanelKind::Parallel, .values = params, .wide = true});
    return layout;
}

std::string nameInExpression(const std::string& name)
{
    static const QRegularExpression plain(QStringLiteral(R"(^[^\W\d][\w./@]*$)"),
                                          QRegularExpression::UseUnicodePropertiesOption);
    return qs(name).contains(plain) ? name : phrase("\"%1\"", name);
}

} // namespace trainyard
