#include "workers/serving/jobs.h"
#include "workers/serving/labelled_rows.h"
#include "workers/serving/offline_front.h"
#include "workers/serving/rollout_counts.h"
#include "workers/statistics/sequential.h"
#include "workers/statistics/weighted_metrics.h"

#include <list>

namespace trainyard {
namespace {

std::string healthName(Verdict verdict)
{
    return verdict == Verdict::Better ? "fine" : verdictName(verdict);
}

Json healthOf(const RolloutCounts& counts, double slowdown)
{
    // Less than this is lost in the network anyway.
    constexpr double kUnnoticedSeconds = 0.025;
    const auto figures = [](const RolloutCounts::Side& side) {
        return Json{{"requests", side.requests},
                    {"errors", side.errors},
                    {"p50", side.latencies.percentile(0.5)},
                    {"p95", side.latencies.percentile(0.95)}};
    };
    const auto failed = [](const RolloutCounts::Side& side) {
        return Proportion{static_cast<double>(side.errors), static_cast<double>(side.requests)};
    };
    const Json usual = counts.champion.latencies.percentile(0.95);
    const std::size_t limit = LatencyCounts::bucketOf(
        usual.is_null() ? HUGE_VAL : slowdown * usual.get<double>() + kUnnoticedSeconds);
    const auto slow = [&](const RolloutCounts::Side& side) {
        return Proportion{static_cast<double>(side.latencies.total() - side.latencies.upTo(limit)),
                          static_cast<double>(side.latencies.total())};
    };
    return {
        {"champion", figures(counts.champion)},
        {"candidate", figures(counts.candidate)},
        {"errors", healthName(compareProportions(failed(counts.candidate), failed(counts.champion), 0.002))},
        {"latency", healthName(compareProportions(slow(counts.candidate), slow(counts.champion), 0.05))}};
}

// Both versions are scored on every labelled row: the one that did not answer it is asked now.
class LabelJudge {
public:
    LabelJudge(const WorkerJob& job, const EndpointConfig& config) : m_job(job), m_config(config) {}

    Json judge()
    {
        m_rows = readLabelledRows(m_config);
        Json evidence = {
            {"rows", 0}, {"verdict", "inconclusive"}, {"no_worse", false}, {"last_label", nullptr}};
        if (!m_rows.empty())
            evidence["last_label"] = std::ranges::max(m_rows, {}, &LabelledRow::labelled).labelled;
        std::erase_if(
            m_rows, [&](const LabelledRow& row) { return row.time < m_job.option("started").get<double>(); });
        m_rows.resize(std::min<std::size_t>(m_rows.size(), m_config.hasOwnServer() ? 5000 : 50'000));
        if (m_rows.empty())
            return evidence;

        Strings labels;
        std::ranges::transform(m_rows, std::back_inserter(labels), &LabelledRow::label);
        const auto pair = predictionsOf(
            m_config, labels, {answersOf(m_config.rollout.champion), answersOf(m_config.rollout.candidate)});
        if (!pair.empty())
            evidence.update(compare(pair));
        return evidence;
    }

private:
    std::vector<Json> answersOf(const std::string& version)
    {
        Strings bodies;
        for (const auto& row : m_rows) {
            if (row.model != version)
                bodies.push_back(phrase(R"({"instances":[%1]})", row.instance));
        }
        std::vector<OfflineFront::Reply> replies;
        if (!bodies.empty())
            replies = m_fronts
                          .emplace_back(m_config,
                                        *std::ranges::find(m_config.models, version, &ServedModel::reference))
                          .ask(bodies, m_config.hasOwnServer() ? 4 : 256);
        std::vector<Json> answers;
        auto reply = replies.begin();
        for (const auto& row : m_rows) {
            const Json given = row.model == version
                                   ? Json::array({row.prediction})
                                   : member(Json::parse(reply++->answer.body, nullptr, false), "predictions");
            answers.push_back(given.empty() ? Json() : given.front());
        }
        return answers;
    }

    // A customer who is asked about again and again is one piece of evidence.
    Units unitsFor(const Predictions& predictions) const
    {
        constexpr std::size_t kFewKinds = 100;
        std::vector<std::uint64_t> keys;
        keys.reserve(predictions.rows.size());
        for (const std::int64_t row : predictions.rows)
            keys.push_back(std::hash<std::string>()(m_rows[static_cast<std::size_t>(row)].instance));
        Units units = unitsOf(keys);
        return unitCount(units) < kFewKinds ? singleRows(keys.size()) : std::move(units);
    }

    Json compare(const std::vector<Predictions>& pair) const
    {
        const Json& rules = m_job.option("rules");
        std::string metric = rules.value("metric", "");
        if (!contains(metricNames(pair[0]), metric) || !contains(metricNames(pair[1]), metric))
            metric = usualMetricOf(pair);
        const Units units = unitsFor(pair[0]);
        const Difference difference = sequentialDifference(pair, units, metric, rules.at("level"));
        const double champion = WeightedMetrics(pair[0], {metric}).ofAllRows().at(0);
        const double margin = rules.value("margin", isHigherBetter(metric) ? 0.01 : 0.01 * champion);
        const auto finite = [](double value) { return std::isfinite(value) ? Json(value) : Json(); };
        return {{"rows", pair[0].size()},
                {"metric", metric},
                {"champion", finite(champion)},
                {"candidate", finite(champion + difference.delta)},
                {"delta", finite(difference.delta)},
                {"gain", finite(difference.gain())},
                {"interval", std::isnan(difference.interval.low)
                                 ? Json()
                                 : Json::array({difference.interval.low, difference.interval.high})},
                {"margin", finite(margin)},
                {"verdict", verdictName(difference.verdict())},
                {"no_worse", difference.isNoWorseThan(margin, unitCount(units))}};
    }

    const WorkerJob& m_job;
    const EndpointConfig& m_config;
    std::vector<LabelledRow> m_rows;
    std::list<OfflineFront> m_fronts;
};

} // namespace

void judgeRollout(const WorkerJob& job)
{
    const auto config = job.option("config").get<EndpointConfig>();
    Json evidence = healthOf(RolloutCounts::read(config), job.option("rules").at("slowdown"));
    LabelJudge labels(job, config);
    if (job.option("new_labels") == true)
        evidence["labels"] = labels.judge();
    writeFile(job.outputs.at("json"), jsonText(evidence));
    std::_Exit(0);
}

} // namespace trainyard
