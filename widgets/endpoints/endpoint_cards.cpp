#include "endpoints/endpoint_cards.h"

#include "comparison/figures/curve_figure.h"
#include "kit/text.h"

#include <QDate>
#include <QLocale>

#include <cmath>
#include <numeric>

namespace trainyard {
namespace {

QString wholeText(std::int64_t count)
{
    return QLocale().toString(static_cast<qlonglong>(count));
}

double shareIn(const api::FeatureCounts& side, std::int64_t count)
{
    return side.rows == 0 ? 0 : 100 * static_cast<double>(count) / static_cast<double>(side.rows);
}

QString percentText(double percent)
{
    return QLocale().toString(percent, 'f', percent == 0 || percent >= 10 ? 0 : 1) + '%';
}

// A version's history, against the seconds before its end. Latencies are in milliseconds.
struct TrafficLines {
    QPolygonF requests;
    QPolygonF errors;
    QPolygonF p50;
    QPolygonF p99;
};

TrafficLines trafficLinesOf(const std::vector<api::TrafficSecond>& history)
{
    TrafficLines lines;
    for (const auto& second : history) {
        const auto ago = static_cast<double>(second.time - history.back().time);
        lines.requests << QPointF(ago, static_cast<double>(second.requests));
        lines.errors << QPointF(ago, static_cast<double>(second.errors));
        if (second.p50)
            lines.p50 << QPointF(ago, *second.p50 * 1000);
        if (second.p99)
            lines.p99 << QPointF(ago, *second.p99 * 1000);
    }
    return lines;
}

std::shared_ptr<Figure> tableOf(std::vector<TableFigure::Column> columns, std::vector<TableFigure::Row> rows)
{
    return rows.empty() ? nullptr : std::make_shared<TableFigure>(std::move(columns), std::move(rows));
}

} // namespace

QString EndpointCards::milliseconds(std::optional<double> seconds)
{
    return seconds ? tr("%1 ms").arg(qs(roundedText(*seconds * 1000, 3))) : QStringLiteral("–");
}

CardRows EndpointCards::live(const api::Endpoint& endpoint)
{
    using enum CurveFigure::Stroke;
    std::vector<TableFigure::Row> rows;
    std::vector<CurveFigure::Curve> requests;
    std::vector<CurveFigure::Curve> latencies;
    for (const auto& version : endpoint.versions) {
        const int series = static_cast<int>(rows.size());
        const QString model = qs(version.model);
        rows.push_back(
            {{{.text = model, .series = series},
              {percentText(version.percent)},
              {wholeText(version.replicas),
               version.starting == 0 ? QString() : tr("%1 starting").arg(wholeText(version.starting))},
              {wholeText(std::llround(version.perSecond))},
              {milliseconds(version.latency.p50)},
              {milliseconds(version.latency.p95)},
              {milliseconds(version.latency.p99)},
              {wholeText(version.requests)},
              {.text = wholeText(version.errors), .tone = version.errors == 0 ? Tone::Text : Tone::Bad},
              {wholeText(version.waiting)}}});
        if (endpoint.baseUrl)
            rows.back().cells.push_back(
                {version.cacheUsage ? percentText(100 * *version.cacheUsage) : QStringLiteral("–")});
        const TrafficLines lines = trafficLinesOf(version.seconds());
        requests.push_back({model, {}, series, lines.requests});
        if (version.errors != 0)
            requests.push_back({tr("%1, errors").arg(model), {}, series, lines.errors, Dashes});
        if (!lines.p50.isEmpty())
            latencies.insert(latencies.end(), {{tr("%1, p50").arg(model), {}, series, lines.p50, LineAndDots},
                                               {tr("p99"), {}, series, lines.p99, Dashes}});
    }
    const auto overTime = [](const QString& unit, const std::vector<CurveFigure::Curve>& curves) {
        return curves.empty() ? nullptr
                              : std::make_shared<CurveFigure>(CurveFigure::Axes{tr("seconds"), unit}, curves);
    };
    std::vector<TableFigure::Column> columns{
        {tr("Version"), 1.6}, {tr("Traffic")}, {tr("Replicas"), 1.3}, {tr("Per second")}, {tr("p50")},
        {tr("p95")},          {tr("p99")},     {tr("Requests")},      {tr("Errors")},     {tr("Waiting")}};
    if (endpoint.baseUrl)
        columns.push_back({tr("Token cache"), 1.2});
    return {{{tr("Versions"), tr("Percentiles are of the last minute, and totals since the engine started."),
              tableOf(columns, rows)}},
            {{tr("Requests"), tr("In the last two minutes."), overTime(tr("per second"), requests)},
             {tr("Latency"),
              latencies.empty() ? tr("No request in the last two minutes.")
                                : tr("From a request's arrival to its answer."),
              overTime(tr("ms"), latencies)}}};
}

TableFigure::Cell EndpointCards::finding(const api::DriftFinding& judged)
{
    if (!judged.distance)
        return {.text = judged.state == api::FindingState::NotEnoughData ? tr("Not enough data")
                                                                         : tr("No training data"),
                .tone = Tone::Muted};
    const bool alert = judged.state == api::FindingState::Alert;
    return {alert ? tr("Alert") : tr("Quiet"), QLocale().toString(*judged.distance, 'f', 2),
            alert ? Tone::Bad : Tone::Text, alert, alert ? "problem" : "succeeded"};
}

// For numbers, the two bins outside the reference, and those between them joined into a few.
std::vector<EndpointCards::Bins> EndpointCards::shownBins(const api::MonitoredFeature& feature)
{
    constexpr std::size_t kMostRows = 8;
    const std::vector<Json>& bins = feature.bins;
    std::vector<Bins> shown;
    if (feature.categorical) {
        for (std::size_t bin = 0; bin < std::min(bins.size(), kMostRows); ++bin)
            shown.push_back({textOf(bins[bin]), bin, bin + 1});
        if (bins.size() > kMostRows)
            shown.push_back({tr("%1 more").arg(bins.size() - kMostRows), kMostRows, bins.size()});
        return shown;
    }
    if (bins.size() < 3)
        return shown;
    const bool isTime = feature.type == "date" || feature.type == "timestamp";
    const auto edge = [&](std::size_t bin) {
        return isTime ? QDate(1970, 1, 1)
                            .addDays(std::llround(std::floor(bins[bin].get<double>())))
                            .toString(Qt::ISODate)
                      : qs(roundedText(
                            std::abs(bins[bin].get<double>()) < 1e-30 ? 0 : bins[bin].get<double>(), 4));
    };
    const std::size_t last = bins.size() - 1;
    shown.push_back({tr("below %1").arg(edge(1)), 0, 1});
    const std::size_t step = (last + kMostRows - 2) / kMostRows;
    for (std::size_t bin = 1; bin < last; bin += step) {
        const std::size_t end = std::min(bin + step, last);
        shown.push_back(
            {edge(bin) == edge(end) ? edge(bin) : tr("%1 to %2").arg(edge(bin), edge(end)), bin, end});
    }
    shown.push_back({tr("above %1").arg(edge(last)), last, last + 1});
    return shown;
}

Card EndpointCards::histogram(const api::MonitoredFeature& feature)
{
    std::vector<TableFigure::Column> columns{{tr("Value"), 1.2}};
    std::vector<const api::FeatureCounts*> sides;
    const api::FeatureCounts training = feature.training.value_or(api::FeatureCounts());
    for (const auto& [title, side] :
         {std::pair(tr("Training"), &training), std::pair(tr("Live"), &feature.live),
          std::pair(tr("Earlier"), &feature.earlier)}) {
        if (side->rows > 0) {
            columns.push_back({title, 1, static_cast<int>(sides.size()), 44});
            sides.push_back(side);
        }
    }
    std::vector<TableFigure::Row> rows;
    const auto addRow = [&](const TableFigure::Cell& label,
                            const std::function<std::int64_t(const api::FeatureCounts&)>& countIn) {
        TableFigure::Row row{{label}};
        double all = 0;
        for (const api::FeatureCounts* side : sides) {
            const double share = shareIn(*side, countIn(*side));
            all += share;
            row.cells.push_back({.text = percentText(share),
                                 .series = static_cast<int>(row.cells.size()) - 1,
                                 .bar = share / 100});
        }
        if (all > 0)
            rows.push_back(std::move(row));
    };
    for (const Bins& bins : shownBins(feature)) {
        addRow({bins.label}, [&](const api::FeatureCounts& side) {
            return std::reduce(side.counts.data() + bins.first, side.counts.data() + bins.end);
        });
    }
    addRow({.text = tr("Unseen"), .tone = Tone::Muted}, &api::FeatureCounts::unseen);
    addRow({.text = tr("Missing"), .tone = Tone::Muted}, &api::FeatureCounts::missing);
    return {qs(feature.name), sides.empty() ? tr("No rows yet.") : tr("Shares of the rows."),
            tableOf(columns, rows)};
}

CardRows EndpointCards::scoresOverTime(const api::MonitoringReport& report)
{
    const std::vector<api::LiveScore>& history = report.history;
    if (history.size() < 2)
        return {};
    std::vector<CurveFigure::Curve> curves;
    const bool inDays = history.back().to - history.front().to > 2 * 86'400;
    for (const char* metric : {"roc_auc", "accuracy", "rmse", "mae"}) {
        CurveFigure::Curve curve{
            metric, {}, static_cast<int>(curves.size()), {}, CurveFigure::Stroke::LineAndDots};
        for (const auto& period : history) {
            if (period.metrics.contains(metric))
                curve.points << QPointF((period.to - history.back().to) / (inDays ? 86'400 : 3600),
                                        period.metrics.at(metric));
        }
        if (!curve.points.isEmpty())
            curves.push_back(std::move(curve));
    }
    return {{{tr("Live scores over time"), tr("A point for each window, up to the latest labelled request."),
              std::make_shared<CurveFigure>(
                  CurveFigure::Axes{inDays ? tr("days") : tr("hours"), {}, false, 180}, curves)}}};
}

CardRows EndpointCards::monitoring(const api::MonitoringReport& report, const std::string& chosen,
                                   const std::function<void(const std::string&)>& choose)
{
    std::vector<api::MonitoredFeature> features = report.features;
    const auto urgency = [](const api::DriftFinding& judged) {
        return std::pair(judged.state == api::FindingState::Alert, judged.distance.value_or(0));
    };
    std::ranges::stable_sort(features, std::greater(), [&](const api::MonitoredFeature& feature) {
        return std::max(urgency(feature.skew), urgency(feature.drift));
    });
    const auto named = std::ranges::find(features, chosen, &api::MonitoredFeature::name);
    const auto shown = named == features.end() ? features.begin() : named;

    std::vector<TableFigure::Row> news;
    news.reserve(report.scores.size());
    for (const auto& score : report.scores) {
        news.push_back({{{qs(score.model)},
                         {headlineMetric(score.metrics),
                          tr("%1 rows since %2").arg(wholeText(score.rows), dateTimeText(score.from))}}});
    }
    for (const auto& alert : report.alerts) {
        if (news.size() < 8)
            news.push_back({{{dateTimeText(alert.time)},
                             {.text = qs(alert.text), .tone = Tone::Bad, .icon = "problem"}}});
    }
    const Card summary{tr("Live scores and alerts"),
                       report.scores.empty()
                           ? tr("For live scores, give the true answers with: trainyard endpoints label")
                           : QString(),
                       tableOf({{QString(), 1}, {QString(), 2}}, news)};
    CardRows cards = scoresOverTime(report);
    if (features.empty()) {
        append(cards, {{summary},
                       {{tr("Features"),
                         tr("Skew and drift are measured only for a model whose fields are known.")}}});
        return cards;
    }

    std::vector<TableFigure::Row> rows;
    for (const auto& feature : features) {
        const api::FeatureCounts& live = feature.live;
        rows.push_back({{{qs(feature.name)},
                         finding(feature.skew),
                         finding(feature.drift),
                         {wholeText(live.rows)},
                         {wholeText(live.missing)},
                         {wholeText(live.unseen)}},
                        std::bind_front(choose, feature.name),
                        &feature == &*shown});
    }
    cards.insert(cards.begin(), CardRow{histogram(*shown), summary});
    append(cards,
           {{{tr("Features, the most changed first"),
              tr("The requests of the last %1, against training (skew) and against those before (drift). An "
                 "alert takes a significant distance above %2.")
                  .arg(qs(durationText(report.window)), qs(numberText(report.threshold))),
              tableOf({{tr("Feature"), 2},
                       {tr("Skew"), 1.4},
                       {tr("Drift"), 1.4},
                       {tr("Rows")},
                       {tr("Missing")},
                       {tr("Unseen")}},
                      rows)}}});
    return cards;
}

CardRows EndpointCards::replay(const api::ReplayReport& report)
{
    std::vector<TableFigure::Row> times;
    for (const auto& [title, side] : {std::pair(tr("As logged"), report.latency.logged),
                                      std::pair(qs(report.model), report.latency.candidate)}) {
        times.push_back(
            {{{title}, {milliseconds(side.p50)}, {milliseconds(side.p95)}, {milliseconds(side.p99)}}});
    }
    std::vector<TableFigure::Row> differences;
    differences.reserve(report.failures.size());
    for (const auto& failure : report.failures)
        differences.push_back(
            {{{qs(failure.id)}, {}, {}, {.text = qs(failure.error), .tone = Tone::Bad, .icon = "failed"}}});
    for (const auto& change : report.changes)
        differences.push_back({{{qs(change.id)},
                                {QString::number(change.row)},
                                {textOf(change.before), qs(change.model)},
                                {.text = textOf(change.after), .bold = true}}});
    return {{{tr("%1 changes %2 of %3 answers, and fails %4 of %5 requests")
                  .arg(qs(report.model), wholeText(report.changed), wholeText(report.rows),
                       wholeText(report.errors), wholeText(report.requests)),
              tr("The replay sends one request at a time, while the logged ones may have waited for others."),
              tableOf({{tr("Latency")}, {tr("p50")}, {tr("p95")}, {tr("p99")}}, times)}},
            {{tr("What differs"), differences.empty() ? tr("Nothing.") : tr("The first 100 of each kind."),
              tableOf({{tr("Request")}, {tr("Row"), 0.4}, {tr("Logged answer")}, {tr("Now"), 2.5}},
                      differences)}}};
}

CardRows EndpointCards::load(const std::vector<api::LoadLevel>& levels)
{
    std::vector<CurveFigure::Curve> curves{{tr("p50"), {}, 0, {}, CurveFigure::Stroke::LineAndDots},
                                           {tr("p99"), {}, 1, {}, CurveFigure::Stroke::LineAndDots}};
    const bool generates = !levels.empty() && levels.front().generation;
    const auto pointOf = [&](double rate, double seconds) {
        return generates ? QPointF(seconds * 1000, rate) : QPointF(rate, seconds * 1000);
    };
    std::vector<TableFigure::Row> rows;
    for (const auto& level : levels) {
        const auto [rate, times] = level.headline();
        rows.push_back({{{wholeText(level.clients)},
                         {wholeText(std::llround(rate))},
                         {milliseconds(times.p50)},
                         {milliseconds(times.p99)},
                         {wholeText(level.errors)}}});
        if (times.p50 && times.p99) {
            curves[0].points << pointOf(rate, *times.p50);
            curves[1].points << pointOf(rate, *times.p99);
        }
    }
    const CurveFigure::Axes axes =
        generates ? CurveFigure::Axes{tr("ms to the first token"), tr("tokens per second"), false, 300}
                  : CurveFigure::Axes{tr("requests per second"), tr("ms"), false, 300};
    return {
        {{generates ? tr("Tokens a second against the time to the first token")
                    : tr("Latency against throughput"),
          tr("The clients share the engine's machine with the endpoint."),
          std::make_shared<CurveFigure>(axes, curves)},
         {tr("Levels"),
          generates ? tr("The tokens of all clients together, and the time to the first token.") : QString(),
          tableOf({{tr("Clients")}, {tr("Per second")}, {tr("p50")}, {tr("p99")}, {tr("Errors")}}, rows)}}};
}

} // namespace trainyard
