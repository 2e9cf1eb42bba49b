#include "features/tracking/chart_data.h"
#include "features/tracking/chosen_attempt.h"
#include "features/tracking/feature.h"

#include <fstream>

namespace trainyard {
namespace {

template <typename Asked>
Curve chosenCurve(Reader& reader, const Asked& asked)
{
    const StepRecord step = reader.workingStep(asked.run, asked.step);
    const int attempt = chosenAttempt(step, asked.attempt);
    api::requireRange("rank", asked.rank, 0, step.workers - 1);
    Curve curve(reader.database, step.id, asked.name,
                asked.rank ? std::optional(static_cast<int>(*asked.rank)) : std::nullopt,
                asked.attempt ? std::optional(attempt) : std::nullopt);
    if (!curve.exists())
        throw Error(ErrorCode::NotFound,
                    phrase("Step '%1' has no metric '%2'.%3", step.name, asked.name,
                           suggestion(asked.name, keysOf(reader.metrics.lastValues(step.id, attempt)))));
    return curve;
}

api::MetricBucket bucketView(const Extent& bucket)
{
    const double known = bucket.nanCount == bucket.count ? NAN : 1;
    api::MetricBucket view{.step = bucket.leastStep,
                           .min = bucket.belowCount > 0 ? -HUGE_VAL : known * bucket.least,
                           .max = bucket.aboveCount > 0 ? HUGE_VAL : known * bucket.greatest};
    if (bucket.nanCount > 0)
        view.nan = bucket.nanCount;
    return view;
}

std::vector<api::MetricBucket> readMetricBuckets(const Workspace& workspace,
                                                 const api::ReadMetricBuckets& asked)
{
    Reader reader(workspace);
    std::vector<api::MetricBucket> buckets;
    for (const auto& bucket : chosenCurve(reader, asked).buckets(asked.buckets.value_or(1)))
        buckets.push_back(bucketView(bucket));
    return buckets;
}

Response readMetric(const Workspace& workspace, const api::ReadMetric& asked)
{
    Reader reader(workspace);
    const Curve curve = chosenCurve(reader, asked);
    // Point by point, since millions of JSON objects at once would take gigabytes.
    std::string text = "[";
    curve.forEachPoint(
        asked.abandoned ? Curve::Part::Abandoned : Curve::Part::Kept, [&](const MetricPoint& point) {
            text += text.size() > 1 ? "," : "";
            text += jsonText(api::encode(api::MetricSample{point.step, point.time, point.value}));
        });
    text += "]";
    return {"application/json", std::move(text)};
}

std::vector<api::SeriesSource> listSeries(const Workspace& workspace, const api::RunRef& asked)
{
    Reader reader(workspace);
    std::vector<api::SeriesSource> sources;
    for (const auto& step : reader.runs.steps(reader.runs.run(asked.run).id)) {
        const std::int64_t working = reader.runs.originOf(step).id;
        std::map<int, Strings> byRank;
        for (auto& [name, rank] : reader.metrics.seriesOf(working))
            byRank[rank].push_back(std::move(name));
        const std::vector<api::UsedGpu> gpus = reader.notes.gpus(working);
        for (auto& [rank, names] : byRank) {
            api::SeriesSource source{step.name, step.uses, rank, std::move(names)};
            source.fromLog = reader.metrics.arePrinted(working);
            std::ranges::copy_if(gpus, std::back_inserter(source.gpus),
                                 [&](const api::UsedGpu& gpu) { return gpu.rank == source.rank; });
            sources.push_back(std::move(source));
        }
    }
    return sources;
}

api::ChartData drawChart(const Workspace& workspace, const api::DrawChart& asked)
{
    Reader reader(workspace);
    return chartData(reader, asked.body);
}

Response exportChart(const Workspace& workspace, const api::DrawChart& asked)
{
    Reader reader(workspace);
    const auto result = std::make_shared<TemporaryPath>(workspace.scratch());
    std::ofstream file(result->path(), std::ios::binary);
    writeChartCsv(reader, asked.body, [&](std::string_view line) { file << line; });
    if (!file.flush())
        throw systemError("write", result->path());
    return Response::file(api::CsvAnswer::kMediaType, result->path(), result);
}

} // namespace

Routes chartRoutes(const Workspace& workspace)
{
    return {
        serve(api::readMetric, readMetric, workspace),
        serve(api::readMetricBuckets, readMetricBuckets, workspace),
        serve(api::listSeries, listSeries, workspace),
        serve(api::drawChart, drawChart, workspace),
        serve(api::exportChart, exportChart, workspace),
    };
}

} // namespace trainyard
