#include "endpoints/endpoint_cards.h"

#include "comparison/figures/curve_figure.h"
#include "kit/text.h"

#include <QDate>
#include <QLocale>

#include <array>
#include <cmath>
#include <numeric>

namespace trainyard {
namespace {

QString wholeText(const Json& count)
{
    return QLocale().toString(std::llround(count.get<double>()));
}

double shareIn(const Json& side, const Json& count)
{
    return side.at("rows") == 0 ? 0 : 100 * count.get<double>() / side.at("rows").get<double>();
}

QString percentText(double percent)
{
    return QLocale().toString(percent, 'f', percent == 0 || percent >= 10 ? 0 : 1) + '%';
}

std::shared_ptr<Figure> tableOf(std::vector<TableFigure::Column> columns, std::vector<TableFigure::Row> rows)
{
    return rows.empty() ? nullptr : std::make_shared<TableFigure>(std::move(columns), std::move(rows));
}

} // namespace

QString EndpointCards::milliseconds(const Json& seconds)
{
    return seconds.is_null() ? QStringLiteral("–")
                             : tr("%1 ms").arg(qs(roundedText(seconds.get<double>() * 1000, 3)));
}

CardRows EndpointCards::live(const Json& endpoint)
{
    using enum CurveFigure::Stroke;
    std::vector<TableFigure::Row> rows;
    std::vector<CurveFigure::Curve> requests;
    std::vector<CurveFigure::Curve> latencies;
    for (const auto& version : endpoint.at("versions")) {
        const int series = static_cast<int>(rows.size());
        const QString model = textOf(version.at("model"));
        rows.push_back(
            {{{.text = model, .series = series},
              {percentText(version.at("percent"))},
              {wholeText(version.at("replicas")),
               version.at("starting") == 0 ? QString()
                                           : tr("%1 starting").arg(wholeText(version.at("starting")))},
              {wholeText(version.at("per_second"))},
              {milliseconds(version.at("p50"))},
              {milliseconds(version.at("p95"))},
              {milliseconds(version.at("p99"))},
              {wholeText(version.at("requests"))},
              {.text = wholeText(version.at("errors")),
               .tone = version.at("errors") == 0 ? Tone::Text : Tone::Bad},
              {wholeText(version.at("waiting"))}}});
        std::array<QPolygonF, 4> lines;
        for (const auto& second : version.at("history")) {
            const double ago = second.at(0).get<double>() - version.at("history").back().at(0).get<double>();
            for (std::size_t line = 0; line < lines.size(); ++line) {
                if (const Json& value = second.at(line + 1); !value.is_null())
                    lines[line] << QPointF(ago, value.get<double>() * (line < 2 ? 1 : 1000));
            }
        }
        requests.push_back({model, {}, series, lines[0]});
        if (version.at("errors") != 0)
            requests.push_back({tr("%1, errors").arg(model), {}, series, lines[1], Dashes});
        if (!lines[2].isEmpty())
            latencies.insert(latencies.end(), {{tr("%1, p50").arg(model), {}, series, lines[2], LineAndDots},
                                               {tr("p99"), {}, series, lines[3], Dashes}});
    }
    const auto overTime = [](const QString& unit, const std::vector<CurveFigure::Curve>& curves) {
        return curves.empty() ? nullptr
                              : std::make_shared<CurveFigure>(CurveFigure::Axes{tr("seconds"), unit}, curves);
    };
    return {{{tr("Versions"), tr("Percentiles are of the last minute, and totals since the engine started."),
              tableOf({{tr("Version"), 1.6},
                       {tr("Traffic")},
                       {tr("Replicas"), 1.3},
                       {tr("Per second")},
                       {tr("p50")},
                       {tr("p95")},
                       {tr("p99")},
                       {tr("Requests")},
                       {tr("Errors")},
                       {tr("Waiting")}},
                      rows)}},
            {{tr("Requests"), tr("In the last two minutes."), overTime(tr("per second"), requests)},
             {tr("Latency"),
              latencies.empty() ? tr("No request in the last two minutes.")
                                : tr("From a request's arrival to its answer."),
              overTime(tr("ms"), latencies)}}};
}

TableFigure::Cell EndpointCards::finding(const Json& judged)
{
    if (!judged.contains("distance"))
        return {.text =
                    judged.at("state") == "not enough data" ? tr("Not enough data") : tr("No training data"),
                .tone = Tone::Muted};
    const bool alert = judged.at("state") == "alert";
    return {alert ? tr("Alert") : tr("Quiet"),
            QLocale().toString(judged.at("distance").get<double>(), 'f', 2), alert ? Tone::Bad : Tone::Text,
            alert, alert ? "problem" : "tick"};
}

// For numbers, the two bins outside the reference, and those between them joined into a few.
std::vector<EndpointCards::Bins> EndpointCards::shownBins(const Json& feature)
{
    constexpr std::size_t kMostRows = 8;
    const Json& bins = feature.at("bins");
    std::vector<Bins> shown;
    if (feature.at("categorical") == true) {
        for (std::size_t bin = 0; bin < std::min(bins.size(), kMostRows); ++bin)
            shown.push_back({textOf(bins[bin]), bin, bin + 1});
        if (bins.size() > kMostRows)
            shown.push_back({tr("%1 more").arg(bins.size() - kMostRows), kMostRows, bins.size()});
        return shown;
    }
    if (bins.size() < 3)
        return shown;
    const bool isTime = feature.at("type") == "date" || feature.at("type") == "timestamp";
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

Card EndpointCards::histogram(const Json& feature)
{
    std::vector<TableFigure::Column> columns{{tr("Value"), 1.2}};
    std::vector<const Json*> sides;
    for (const auto& [title, key] : {std::pair(tr("Training"), "training"), std::pair(tr("Live"), "live"),
                                     std::pair(tr("Earlier"), "earlier")}) {
        if (member(feature.at(key), "rows") > 0) {
            columns.push_back({title, 1, static_cast<int>(sides.size()), 44});
            sides.push_back(&feature.at(key));
        }
    }
    std::vector<TableFigure::Row> rows;
    const auto addRow = [&](const TableFigure::Cell& label,
                            const std::function<double(const Json&)>& countIn) {
        TableFigure::Row row{{label}};
        double all = 0;
        for (const Json* side : sides) {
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
        addRow({bins.label}, [&](const Json& side) {
            const std::vector<double> counts = side.at("counts");
            return std::reduce(&counts[bins.first], &counts[bins.first] + (bins.end - bins.first));
        });
    }
    addRow({.text = tr("Unseen"), .tone = Tone::Muted},
           [](const Json& side) { return side.at("unseen").get<double>(); });
    addRow({.text = tr("Missing"), .tone = Tone::Muted},
           [](const Json& side) { return side.at("missing").get<double>(); });
    return {textOf(feature.at("name")), sides.empty() ? tr("No rows yet.") : tr("Shares of the rows."),
            tableOf(columns, rows)};
}

CardRows EndpointCards::scoresOverTime(const Json& report)
{
    const Json& history = report.at("history");
    if (history.size() < 2)
        return {};
    std::vector<CurveFigure::Curve> curves;
    const bool inDays =
        history.back().at("to").get<double>() - history.front().at("to").get<double>() > 2 * 86'400;
    for (const char* metric : {"roc_auc", "accuracy", "rmse", "mae"}) {
        CurveFigure::Curve curve{
            metric, {}, static_cast<int>(curves.size()), {}, CurveFigure::Stroke::LineAndDots};
        for (const auto& period : history) {
            if (const Json& value = member(period.at("metrics"), metric); !value.is_null())
                curve.points << QPointF(
                    (period.at("to").get<double>() - history.back().at("to").get<double>()) /
                        (inDays ? 86'400 : 3600),
                    value);
        }
        if (!curve.points.isEmpty())
            curves.push_back(std::move(curve));
    }
    return {{{tr("Live scores over time"), tr("A point for each window, up to the latest labelled request."),
              std::make_shared<CurveFigure>(
                  CurveFigure::Axes{inDays ? tr("days") : tr("hours"), {}, false, 180}, curves)}}};
}

CardRows EndpointCards::monitoring(const Json& report, const std::string& chosen,
                                   const std::function<void(const std::string&)>& choose)
{
    std::vector<Json> features = report.at("features");
    const auto urgency = [](const Json& feature) {
        return std::max(
            std::pair(feature.at("skew").at("state") == "alert", feature.at("skew").value("distance", 0.0)),
            std::pair(feature.at("drift").at("state") == "alert",
                      feature.at("drift").value("distance", 0.0)));
    };
    std::ranges::stable_sort(features, std::greater(), urgency);
    const auto named = std::ranges::find_if(
        features, [&](const Json& feature) { return plainText(feature.at("name")) == chosen; });
    const auto shown = named == features.end() ? features.begin() : named;

    std::vector<TableFigure::Row> news;
    for (const auto& score : report.at("scores")) {
        news.push_back(
            {{{textOf(score.at("model"))},
              {headlineMetric(score.at("metrics")),
               tr("%1 rows since %2").arg(wholeText(score.at("rows")), dateTimeText(score.at("from")))}}});
    }
    for (const auto& alert : report.at("alerts")) {
        if (news.size() < 8)
            news.push_back({{{dateTimeText(alert.at("time"))},
                             {.text = textOf(alert.at("text")), .tone = Tone::Bad, .icon = "problem"}}});
    }
    const Card summary{tr("Live scores and alerts"),
                       report.at("scores").empty()
                           ? tr("For live scores, give the true answers with: trainyard endpoints label")
                           : QString(),
                       tableOf({{QString(), 1}, {QString(), 2}}, news)};
    CardRows cards = scoresOverTime(report);
    if (features.empty()) {
        append(cards, {{summary},
                       {{tr("Features"),
                         tr("Skew and drift are measured for built-in models, whose fields are known.")}}});
        return cards;
    }

    std::vector<TableFigure::Row> rows;
    for (const auto& feature : features) {
        const Json& live = feature.at("live");
        rows.push_back({{{textOf(feature.at("name"))},
                         finding(feature.at("skew")),
                         finding(feature.at("drift")),
                         {wholeText(live.at("rows"))},
                         {wholeText(live.at("missing"))},
                         {wholeText(live.at("unseen"))}},
                        std::bind_front(choose, plainText(feature.at("name"))),
                        &feature == &*shown});
    }
    cards.insert(cards.begin(), CardRow{histogram(*shown), summary});
    append(cards,
           {{{tr("Features, the most changed first"),
              tr("The requests of the last %1, against training (skew) and against those before (drift). An "
                 "alert takes a significant distance above %2.")
                  .arg(qs(durationText(report.at("window"))), textOf(report.at("threshold"))),
              tableOf({{tr("Feature"), 2},
                       {tr("Skew"), 1.4},
                       {tr("Drift"), 1.4},
                       {tr("Rows")},
                       {tr("Missing")},
                       {tr("Unseen")}},
                      rows)}}});
    return cards;
}

CardRows EndpointCards::replay(const Json& report)
{
    std::vector<TableFigure::Row> times;
    for (const auto& [title, key] :
         {std::pair(tr("As logged"), "logged"), std::pair(textOf(report.at("model")), "candidate")}) {
        const Json& side = report.at("latency").at(key);
        times.push_back({{{title},
                          {milliseconds(side.at("p50"))},
                          {milliseconds(side.at("p95"))},
                          {milliseconds(side.at("p99"))}}});
    }
    std::vector<TableFigure::Row> differences;
    for (const auto& failure : report.at("failures"))
        differences.push_back({{{textOf(failure.at("id"))},
                                {},
                                {},
                                {.text = textOf(failure.at("error")), .tone = Tone::Bad, .icon = "failed"}}});
    for (const auto& change : report.at("changes"))
        differences.push_back({{{textOf(change.at("id"))},
                                {textOf(change.at("row"))},
                                {textOf(change.at("before")), textOf(change.at("model"))},
                                {.text = textOf(change.at("after")), .bold = true}}});
    return {
        {{tr("%1 changes %2 of %3 answers, and fails %4 of %5 requests")
              .arg(textOf(report.at("model")), wholeText(report.at("changed")), wholeText(report.at("rows")),
                   wholeText(report.at("errors")), wholeText(report.at("requests"))),
          tr("The replay sends one request at a time, while the logged ones may have waited for others."),
          tableOf({{tr("Latency")}, {tr("p50")}, {tr("p95")}, {tr("p99")}}, times)}},
        {{tr("What differs"), differences.empty() ? tr("Nothing.") : tr("The first 100 of each kind."),
          tableOf({{tr("Request")}, {tr("Row"), 0.4}, {tr("Logged answer")}, {tr("Now"), 2.5}},
                  differences)}}};
}

CardRows EndpointCards::load(const Json& levels)
{
    std::vector<CurveFigure::Curve> curves{{tr("p50"), {}, 0, {}, CurveFigure::Stroke::LineAndDots},
                                           {tr("p99"), {}, 1, {}, CurveFigure::Stroke::LineAndDots}};
    std::vector<TableFigure::Row> rows;
    for (const auto& level : levels) {
        rows.push_back({{{wholeText(level.at("clients"))},
                         {wholeText(level.at("per_second"))},
                         {milliseconds(level.at("p50"))},
                         {milliseconds(level.at("p99"))},
                         {wholeText(level.at("errors"))}}});
        for (std::size_t curve = 0; curve < curves.size() && !level.at("p50").is_null(); ++curve)
            curves[curve].points << QPointF(level.at("per_second"),
                                            level.at(curve == 0 ? "p50" : "p99").get<double>() * 1000);
    }
    return {
        {{tr("Latency against throughput"), tr("The clients share the engine's machine with the endpoint."),
          std::make_shared<CurveFigure>(CurveFigure::Axes{tr("requests per second"), tr("ms"), false, 300},
                                        curves)},
         {tr("Levels"),
          {},
          tableOf({{tr("Clients")}, {tr("Per second")}, {tr("p50")}, {tr("p99")}, {tr("Errors")}}, rows)}}};
}

} // namespace trainyard
