#include "base/clock.h"
#include "features/tracking/chart_data.h"
#include "features/tracking/chosen_attempt.h"
#include "features/tracking/feature.h"
#include "qt/background.h"

#include <fstream>

namespace trainyard {
namespace {

Curve chosenCurve(Reader& reader, const Request& request)
{
    const StepRecord step = reader.workingStep(request.path.at("run"), request.path.at("step"));
    const int attempt = chosenAttempt(step, request);
    const std::string name = request.text("name");
    Curve curve(reader.database, step.id, name, request.integer("rank", 0, step.workers - 1),
                request.text("attempt").empty() ? std::nullopt : std::optional(attempt));
    if (!curve.exists())
        throw Error(ErrorCode::NotFound,
                    phrase("Step '%1' has no metric '%2'.%3", step.name, name,
                           suggestion(name, keysOf(reader.metrics.lastValues(step.id, attempt)))));
    return curve;
}

// Here an infinity is an extreme, and NaN is both when there is nothing else.
Json bucketView(const Extent& bucket)
{
    const double unless = bucket.nanCount == bucket.count ? NAN : 1;
    Json view = {{"step", bucket.leastStep},
                 {"min", encodeNumber(bucket.belowCount > 0 ? -HUGE_VAL : unless * bucket.least)},
                 {"max", encodeNumber(bucket.aboveCount > 0 ? INFINITY : unless * bucket.greatest)}};
    if (bucket.nanCount > 0)
        view["nan"] = bucket.nanCount;
    return view;
}

Response readMetric(const Workspace& workspace, const Request& request)
{
    Reader reader(workspace);
    const Curve curve = chosenCurve(reader, request);
    Json rows = Json::array();
    if (const auto count = request.integer("buckets", 1, 1'000'000)) {
        for (const auto& bucket : curve.buckets(*count))
            rows.push_back(bucketView(bucket));
        return rows;
    }
    // Point by point, since millions of JSON objects at once would take gigabytes.
    std::string text = "[";
    curve.forEachPoint(
        request.text("abandoned") == "true" ? Curve::Part::Abandoned : Curve::Part::Kept,
        [&](const MetricPoint& point) {
            text += text.size() > 1 ? "," : "";
            text +=
                jsonText({{"step", point.step}, {"time", point.time}, {"value", encodeNumber(point.value)}});
        });
    return {"application/json", text + "]"};
}

Response listSeries(const Workspace& workspace, const Request& request)
{
    Reader reader(workspace);
    Json sources = Json::array();
    for (const auto& step : reader.runs.steps(reader.runs.run(request.path.at("run")).id)) {
        const std::int64_t working = reader.runs.originOf(step).id;
        std::map<int, Strings> byRank;
        for (auto& [name, rank] : reader.metrics.seriesOf(working))
            byRank[rank].push_back(std::move(name));
        const Json allGpus = reader.notes.gpus(working);
        for (const auto& [rank, names] : byRank) {
            Json gpus = allGpus;
            std::erase_if(gpus.get_ref<Json::array_t&>(),
                          [own = rank](const Json& gpu) { return gpu.at("rank") != own; });
            sources.push_back(
                {{"step", step.name}, {"uses", step.uses}, {"rank", rank}, {"names", names}, {"gpus", gpus}});
        }
    }
    return sources;
}

Response drawChart(const Workspace& workspace, const Request& request)
{
    const Json body = request.json();
    Reader reader(workspace);
    if (request.text("format") != "csv")
        return chartData(reader, body);
    const auto result = std::make_shared<TemporaryPath>(workspace.scratch());
    std::ofstream file(result->path(), std::ios::binary);
    writeChartCsv(reader, body, [&](std::string_view line) { file << line; });
    if (!file.flush())
        throw systemError("write", result->path());
    return Response::file("text/csv", result->path(), result);
}

} // namespace

Routes chartRoutes(const Workspace& workspace)
{
    return {
        {"GET", "/runs/:run/steps/:step/metrics", Role::Viewer, std::bind_front(readMetric, workspace)},
        {"GET", "/runs/:run/series", Role::Viewer, std::bind_front(listSeries, workspace)},
        {"POST", "/charts", Role::Viewer, std::bind_front(drawChart, workspace)},

    };
}

} // namespace trainyard
