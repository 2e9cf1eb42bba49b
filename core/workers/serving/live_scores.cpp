#include "workers/serving/live_scores.h"

#include "workers/serving/labelled_rows.h"
#include "workers/statistics/bootstrap.h"
#include "workers/statistics/weighted_metrics.h"

namespace trainyard {
namespace {

using LabelledRows = std::vector<const LabelledRow*>;

LabelledRows rowsBetween(const std::vector<LabelledRow>& rows, double from, double to,
                         const std::string& model = {})
{
    LabelledRows found;
    for (auto row = std::ranges::lower_bound(rows, from, {}, &LabelledRow::time);
         row != rows.end() && row->time <= to; ++row) {
        if (model.empty() || row->model == model)
            found.push_back(&*row);
    }
    return found;
}

std::vector<Predictions> scorable(const EndpointConfig& config, const LabelledRows& rows)
{
    Strings labels;
    std::vector<std::vector<Json>> answers(1);
    for (const LabelledRow* row : rows) {
        labels.push_back(row->label);
        answers[0].push_back(row->prediction);
    }
    return predictionsOf(config, labels, answers);
}

// Null if none of the rows can be scored.
Json scoreOf(const EndpointConfig& config, const LabelledRows& rows)
{
    const auto predictions = scorable(config, rows);
    if (predictions.empty())
        return {};
    Json score = {{"rows", predictions[0].size()},
                  {"from", rows.front()->time},
                  {"to", rows.back()->time},
                  {"metrics", Json::object()}};
    const Strings names = metricNames(predictions[0]);
    for (std::size_t place = 0; const double value : WeightedMetrics(predictions[0], names).ofAllRows()) {
        if (const std::string& name = names[place++]; std::isfinite(value))
            score["metrics"][name] = value;
    }
    if (predictions[0].isBinary())
        score["positive"] = predictions[0].classes[1];
    return score;
}

Json scoresByVersion(const EndpointConfig& config, const std::vector<LabelledRow>& rows, double window)
{
    using Period = std::pair<double, double>;
    std::map<std::string, Period> served;
    for (const auto& row : rows)
        served.try_emplace(row.model, row.time, row.time).first->second.second = row.time;
    // One day may be harder than another, so versions that have just served together are scored on that time
    // alone.
    const Period& last = served.at(rows.back().model);
    const auto isBeside = [&](const Period& own) {
        return own.second >= std::max(last.first, last.second - window);
    };
    double from = last.first;
    for (const auto& [model, own] : served)
        from = isBeside(own) ? std::max(from, own.first) : from;

    Json scores = Json::array();
    for (const auto& [model, own] : served) {
        const LabelledRows shared = rowsBetween(rows, from, last.second, model);
        Json score = scoreOf(config, isBeside(own) && !shared.empty()
                                         ? shared
                                         : rowsBetween(rows, own.first, own.second, model));
        if (score.is_null())
            continue;
        score["model"] = model;
        scores.push_back(std::move(score));
    }
    return scores;
}

Json scoresOverTime(const EndpointConfig& config, const std::vector<LabelledRow>& rows, double window)
{
    constexpr std::size_t kMostWindows = 400;
    Json history = Json::array();
    for (auto end = rows.end(); end != rows.begin() && history.size() < kMostWindows;) {
        const double last = std::prev(end)->time;
        const LabelledRows period =
            rowsBetween(rows, std::min(std::floor(last / window) * window, last), last);
        end -= std::ssize(period);
        if (Json score = scoreOf(config, period); !score.is_null())
            history.insert(history.begin(), std::move(score));
    }
    return history;
}

Json trendOf(const EndpointConfig& config, const std::vector<LabelledRow>& rows, double window)
{
    constexpr std::ptrdiff_t kLeastRows = 100;
    constexpr std::ptrdiff_t kMostRows = 20'000;
    constexpr int kEarlierWindows = 14;
    const LabelledRows all = rowsBetween(rows, -HUGE_VAL, HUGE_VAL);
    const auto countSince = [&](double time) { return std::ssize(rowsBetween(rows, time, HUGE_VAL)); };
    // The last window; or, while there is only one, its later half.
    const auto recent = std::clamp(
        std::min(countSince(rows.back().time - window * 0.99), std::ssize(all) / 2), kLeastRows, kMostRows);
    const auto before = std::clamp(countSince(rows.back().time - kEarlierWindows * window) - recent,
                                   kLeastRows, 5 * kMostRows);
    if (recent + before > std::ssize(all))
        return {{"state", "not enough data"}};
    const auto now = scorable(config, {all.end() - recent, all.end()});
    const auto then = scorable(config, {all.end() - recent - before, all.end() - recent});
    if (now.empty() || then.empty())
        return {{"state", "not enough data"}};

    const std::string metric = usualMetricOf({now[0], then[0]});
    const auto estimate = [&](const std::vector<Predictions>& side) {
        const PairedBootstrap bootstrap(side, singleRows(side[0].size()), {metric}, 200);
        const Interval interval = bootstrap.interval(0, 0, 0.95);
        return std::pair(bootstrap.value(0, 0), (interval.high - interval.low) / 4);
    };
    const auto [value, error] = estimate(now);
    const auto [earlier, earlierError] = estimate(then);
    if (std::isnan(error + earlierError))
        return {{"state", "not enough data"}};
    // Four standard errors keep a year of daily looks quiet, and the least fall keeps a busy endpoint quiet.
    const double fall = isHigherBetter(metric) ? earlier - value : value - earlier;
    const bool alerts =
        fall > 4 * std::hypot(error, earlierError) && fall > (isHigherBetter(metric) ? 0.02 : 0.05 * earlier);
    return {{"state", alerts ? "alert" : "quiet"},
            {"metric", metric},
            {"value", value},
            {"earlier", earlier},
            {"rows", now[0].size()}};
}

} // namespace

Json liveScores(const EndpointConfig& config)
{
    const auto rows = readLabelledRows(config);
    if (rows.empty())
        return {
            {"scores", Json::array()}, {"history", Json::array()}, {"trend", {{"state", "not enough data"}}}};
    const double window = config.setting<double>("window");
    return {{"scores", scoresByVersion(config, rows, window)},
            {"history", scoresOverTime(config, rows, window)},
            {"trend", trendOf(config, rows, window)}};
}

} // namespace trainyard
