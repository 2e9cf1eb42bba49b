#include "cli/endpoint_text.h"

#include "cli/terminal.h"

#include <cmath>

namespace trainyard {
namespace {

template <typename Enum>
std::string stateWord(Enum state)
{
    return plainText(api::encode(state));
}

std::string millisecondsText(std::optional<double> seconds)
{
    return seconds ? roundedText(*seconds * 1000, 3) + " ms" : "-";
}

std::string rolloutTitle(const api::Rollout& rollout)
{
    return phrase("%1 %2 beside %3", rollout.candidate,
                  rollout.shadow ? "in the shadow" : phrase("with %1%", rollout.percent), rollout.champion);
}

std::string evidenceText(const api::Rollout& rollout)
{
    if (!rollout.evidence)
        return {};
    const api::LabelEvidence labels = rollout.evidence->labels.value_or(api::LabelEvidence());
    const auto shown = [](const api::LabelScore& score) {
        const auto value = api::flattened(score);
        return value ? roundedText(*value, 3) : "-";
    };
    const auto rowOf = [&](const std::string& version, const api::RolloutSide& side,
                           const api::LabelScore& score) {
        return Strings{version,
                       toText(side.requests),
                       toText(side.errors),
                       millisecondsText(side.p50),
                       millisecondsText(side.p95),
                       labels.metric ? shown(score) : ""};
    };
    const std::vector<Strings> rows{
        {"VERSION", "REQUESTS", "ERRORS", "P50", "P95", labels.metric.value_or("")},
        rowOf(rollout.champion, rollout.evidence->champion, labels.champion),
        rowOf(rollout.candidate, rollout.evidence->candidate, labels.candidate)};
    std::string text = alignedRows(rows) + "\n";
    if (const auto interval = api::flattened(labels.interval)) {
        const auto [low, high] = *interval;
        text += phrase("The difference is %1 (%2 to %3) on %4 labelled rows.\n", shown(labels.delta),
                       roundedText(low, 3), roundedText(high, 3), labels.rows);
    }
    return text;
}

} // namespace

std::string describeEndpoints(const std::vector<api::Endpoint>& endpoints)
{
    if (endpoints.empty())
        return "There are none. Make one with: trainyard endpoints deploy NAME MODEL";
    std::vector<Strings> rows{{"NAME", "STATE", "SERVES", "URL"}};
    for (const auto& endpoint : endpoints) {
        Strings models;
        for (const auto& share : endpoint.traffic)
            models.push_back(share.model);
        rows.push_back({endpoint.name, stateWord(endpoint.state), join(models), endpoint.url});
    }
    return alignedRows(rows);
}

std::string describeEndpoint(const api::Endpoint& endpoint)
{
    std::vector<Strings> facts;
    const auto add = [&](const char* name, const std::string& text) {
        if (!text.empty())
            facts.push_back({name, text});
    };
    add("url", endpoint.url == endpoint.baseUrl ? "" : endpoint.url);
    add("base_url", endpoint.baseUrl.value_or(""));
    add("token", endpoint.token.value_or(""));
    add("state", stateWord(endpoint.state));
    add("problem", endpoint.problem);
    add("progress", endpoint.progress);
    for (const auto& share : endpoint.traffic)
        add("traffic", phrase("%1% to %2", share.percent, share.model));
    if (const auto& rollout = endpoint.rollout)
        add("rollout",
            phrase("%1: %2. %3", rolloutTitle(*rollout), stateWord(rollout->state), rollout->reason));
    if (endpoint.nextCandidate)
        add("next", endpoint.nextCandidate->candidate);
    for (const auto& alert : endpoint.alerting)
        add("alert", alert);
    std::vector<Strings> rows{{"VERSION", "REPLICAS", "REQUESTS", "ERRORS", "WAITING", "P50", "P99"}};
    for (const auto& version : endpoint.versions)
        rows.push_back({version.model, toText(version.replicas), toText(version.requests),
                        toText(version.errors), toText(version.waiting),
                        millisecondsText(version.latency.p50), millisecondsText(version.latency.p99)});
    std::string text = alignedRows(facts) + "\n" + alignedRows(rows);
    if (endpoint.baseUrl && endpoint.token)
        text += phrase("\nCall it with openai.OpenAI(base_url=\"%1\", api_key=TOKEN), and model=\"%2\".",
                       *endpoint.baseUrl, endpoint.name);
    return text;
}

std::string describeRollouts(const std::vector<api::Rollout>& rollouts)
{
    if (rollouts.empty())
        return "There has been none. Start one with: trainyard endpoints deploy NAME MODEL --percent 10";
    std::vector<Strings> rows{{"STARTED", "ROLLOUT", "STATE", "WHY, OR WHAT COMES NEXT"}};
    for (const auto& rollout : rollouts)
        rows.push_back(
            {timeText(rollout.started), rolloutTitle(rollout), stateWord(rollout.state), rollout.reason});
    return std::string(trimmed(alignedRows(rows) + "\n\n" + evidenceText(rollouts.front())));
}

std::string describeMonitoring(const api::MonitoringReport& report)
{
    const auto judged = [](const api::DriftFinding& finding) {
        return stateWord(finding.state) + (finding.distance ? " " + roundedText(*finding.distance, 2) : "");
    };
    std::vector<Strings> rows{{"FEATURE", "ROWS", "MISSING", "UNSEEN", "SKEW", "DRIFT"}};
    for (const auto& feature : report.features)
        rows.push_back({feature.name, toText(feature.live.rows), toText(feature.live.missing),
                        toText(feature.live.unseen), judged(feature.skew), judged(feature.drift)});
    std::string text = alignedRows(rows);
    for (const auto& score : report.scores)
        text += phrase("\n%1 on %2 labelled rows from %3 to %4: %5", score.model, score.rows,
                       timeText(score.from), timeText(score.to), metricsText(score.metrics));
    if (const api::ScoreTrend& trend = report.trend; trend.metric)
        text += phrase("\nThe latest %1 labelled rows have %2 %3, and those before them %4: %5.",
                       trend.rows.value_or(0), *trend.metric, roundedText(trend.value.value_or(0), 3),
                       roundedText(trend.earlier.value_or(0), 3), stateWord(trend.state));
    return text;
}

std::string describeReplay(const api::ReplayReport& report)
{
    std::vector<Strings> rows{{"", "P50", "P99"}};
    for (const auto& [side, times] :
         {std::pair("candidate", report.latency.candidate), {"logged", report.latency.logged}})
        rows.push_back({side, millisecondsText(times.p50), millisecondsText(times.p99)});
    std::string text = phrase("%1 changes %2 of %3 answers, and fails %4 of %5 requests.\n\n%6", report.model,
                              report.changed, report.rows, report.errors, report.requests, alignedRows(rows));
    for (const auto& change : report.changes)
        text += phrase("\n%1, row %2: %3 → %4", jsonText(change.id), change.row, jsonText(change.before),
                       jsonText(change.after));
    for (const auto& failure : report.failures)
        text += phrase("\n%1: %2", jsonText(failure.id), failure.error);
    return text;
}

std::string describeLoad(const std::vector<api::LoadLevel>& levels)
{
    std::vector<Strings> rows{{"CLIENTS", "PER SECOND", "P50", "P99", "ERRORS"}};
    if (!levels.empty() && levels.front().generation)
        rows = {{"CLIENTS", "TOKENS PER SECOND", "FIRST TOKEN P50", "P99", "ERRORS"}};
    for (const auto& level : levels) {
        const auto [rate, times] = level.headline();
        rows.push_back({toText(level.clients), toText(std::llround(rate)), millisecondsText(times.p50),
                        millisecondsText(times.p99), toText(level.errors)});
    }
    return alignedRows(rows);
}

} // namespace trainyard
