#include "features/registry/model_metrics.h"

#include "features/registry/registration.h"
#include "store/curve.h"

namespace trainyard {
namespace {

using PointFilter = std::function<bool(const std::string&, const MetricPoint&)>;

bool takePoints(Storage& storage, LoggedModelRecord& model, const MetricBatch& batch, bool linked,
                const PointFilter& describesIt)
{
    Json changed = Json::object();
    for (const auto& [name, series] : batch.series) {
        for (const auto& point : series.points) {
            const Json& known = member(model.metrics, name);
            const bool supersedes =
                known.is_null() || (known.at("linked") == linked ? known.at("step") <= point.step : linked);
            if (!supersedes || !describesIt(name, point))
                continue;
            changed[name] = encodeNumber(point.value);
            model.metrics[name] = {{"value", changed[name]}, {"step", point.step}, {"linked", linked}};
        }
    }
    if (changed.empty())
        return false;
    LoggedModels models(storage.database);
    models.save(model);
    if (model.registered)
        models.addToVersions(model, changed);
    return model.registered;
}

} // namespace

LoggedModelRecord addLoggedModel(Storage& storage, const MetricSource& source, const std::string& name)
{
    LoggedModels models(storage.database);
    const auto others = models.ofStep(source.step);
    LoggedModelRecord model{.step = source.step, .name = name, .folder = name};
    for (const auto& [metric, value] : storage.metrics.lastValues(source.step, source.attempt)) {
        model.reportedUntil =
            std::max(model.reportedUntil, Curve(storage.database, source.step, metric).extent().greatestTime);
        const auto hasIt = [&reported = metric,
                            number = encodeNumber(value)](const LoggedModelRecord& other) {
            return member(member(other.metrics, reported), "value") == number;
        };
        if (others.empty() ||
            (others.front().earlierMetrics.contains(metric) && std::ranges::none_of(others, hasIt)))
            model.earlierMetrics[metric] = encodeNumber(value);
    }
    model.id = models.add(model);
    return model;
}

bool linkMetrics(Storage& storage, LoggedModelRecord model, const MetricBatch& batch)
{
    constexpr double kMillisecond = 0.001;
    // log_model() sends the run's points of its step again with the new id. That says nothing if it was given
    // no step, and then takes 0, or if such a point is another model's.
    return takePoints(storage, model, batch, true, [&](const std::string& name, const MetricPoint& point) {
        if (point.time > model.reportedUntil + kMillisecond)
            return true;
        const auto hasIt = [&](const LoggedModelRecord& other) {
            const Json& known = member(other.metrics, name);
            return member(known, "step") == point.step && member(known, "value") == encodeNumber(point.value);
        };
        return point.step != 0 &&
               std::ranges::none_of(LoggedModels(storage.database).ofStep(model.step), hasIt);
    });
}

bool attributeMetrics(Storage& storage, std::int64_t step, const MetricBatch& batch)
{
    auto models = LoggedModels(storage.database).ofStep(step);
    return !models.empty() &&
           takePoints(storage, models.back(), batch, false, [&](const std::string& name, const MetricPoint&) {
               return !models.front().earlierMetrics.contains(name);
           });
}

Json metricsOfLoggedModel(Storage& storage, const LoggedModelRecord& model)
{
    const bool alone = LoggedModels(storage.database).ofStep(model.step).size() == 1;
    Json metrics = alone ? lastMetricsOf(storage, storage.runs.step(model.step)) : model.earlierMetrics;
    for (const auto& [name, point] : model.metrics.items())
        metrics[name] = point.at("value");
    return metrics;
}

} // namespace trainyard
