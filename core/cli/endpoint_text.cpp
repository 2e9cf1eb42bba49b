#include "cli/endpoint_text.h"

#include "cli/terminal.h"

namespace trainyard {
namespace {

std::string rolloutTitle(const Json& rollout)
{
    return phrase("%1 %2 beside %3", plainText(rollout.at("candidate")),
                  rollout.at("shadow") == true ? "in the shadow"
                                               : phrase("with %1%", plainText(rollout.at("percent"))),
                  plainText(rollout.at("champion")));
}

std::string evidenceText(const Json& rollout)
{
    const Json& evidence = rollout.at("evidence");
    if (evidence.is_null())
        return {};
    const Json& labels = evidence.at("labels");
    const auto shown = [](const Json& value) { return value.is_null() ? "-" : roundedText(value, 3); };
    std::vector<Strings> rows{{"VERSION", "REQUESTS", "ERRORS", "P50", "P95",
                               labels.contains("metric") ? labels.at("metric") : ""}};
    for (const char* side : {"champion", "candidate"}) {
        const Json& own = evidence.at(side);
        rows.push_back({rollout.at(side), plainText(own.at("requests")), plainText(own.at("errors")),
                        millisecondsText(own.at("p50")), millisecondsText(own.at("p95")),
                        labels.contains("metric") ? shown(labels.at(side)) : ""});
    }
    std::string text = alignedRows(rows) + "\n";
    if (const Json& interval = member(labels, "interval"); !interval.is_null())
        text += phrase("The difference is %1 (%2 to %3) on %4 labelled rows.\n", shown(labels.at("delta")),
                       shown(interval.at(0)), shown(interval.at(1)), plainText(labels.at("rows")));
    return text;
}

} // namespace

std::string millisecondsText(const Json& seconds)
{
    return seconds.is_null() ? "-" : roundedText(seconds.get<double>() * 1000, 3) + " ms";
}

std::string describeEndpoint(const Json& endpoint)
{
    std::vector<Strings> facts;
    for (const char* field : {"url", "token", "state", "problem"}) {
        if (endpoint.contains(field) && !plainText(endpoint.at(field)).empty())
            facts.push_back({field, endpoint.at(field)});
    }
    for (const auto& share : endpoint.at("traffic"))
        facts.push_back(
            {"traffic", phrase("%1% to %2", plainText(share.at("percent")), plainText(share.at("model")))});
    if (const Json& rollout = endpoint.at("rollout"); !rollout.is_null())
        facts.push_back({"rollout", phrase("%1: %2. %3", rolloutTitle(rollout),
                                           plainText(rollout.at("state")), plainText(rollout.at("reason")))});
    if (const Json& next = endpoint.at("next_candidate"); !next.is_null())
        facts.push_back({"next", next.at("candidate")});
    for (const auto& alert : endpoint.at("alerting"))
        facts.push_back({"alert", alert});
    std::vector<Strings> rows{{"VERSION", "REPLICAS", "REQUESTS", "ERRORS", "WAITING", "P50", "P99"}};
    for (const auto& version : endpoint.at("versions"))
        rows.push_back({version.at("model"), plainText(version.at("replicas")),
                        plainText(version.at("requests")), plainText(version.at("errors")),
                        plainText(version.at("waiting")), millisecondsText(version.at("p50")),
                        millisecondsText(version.at("p99"))});
    return alignedRows(facts) + "\n" + alignedRows(rows);
}

std::string describeRollouts(const Json& rollouts)
{
    if (rollouts.empty())
        return "There has been none. Start one with: trainyard endpoints deploy NAME MODEL --percent 10";
    std::vector<Strings> rows{{"STARTED", "ROLLOUT", "STATE", "WHY, OR WHAT COMES NEXT"}};
    for (const auto& rollout : rollouts)
        rows.push_back({timeText(rollout.at("started")), rolloutTitle(rollout), rollout.at("state"),
                        rollout.at("reason")});
    return std::string(trimmed(alignedRows(rows) + "\n\n" + evidenceText(rollouts.front())));
}

std::string describeMonitoring(const Json& report)
{
    const auto judged = [](const Json& finding) {
        return plainText(finding.at("state")) +
               (finding.contains("distance") ? " " + roundedText(finding.at("distance"), 2) : "");
    };
    std::vector<Strings> rows{{"FEATURE", "ROWS", "MISSING", "UNSEEN", "SKEW", "DRIFT"}};
    for (const auto& feature : report.at("features")) {
        const Json& live = feature.at("live");
        rows.push_back({feature.at("name"), plainText(live.at("rows")), plainText(live.at("missing")),
                        plainText(live.at("unseen")), judged(feature.at("skew")),
                        judged(feature.at("drift"))});
    }
    std::string text = alignedRows(rows);
    for (const auto& score : report.at("scores"))
        text += phrase("\n%1 on %2 labelled rows from %3 to %4: %5", plainText(score.at("model")),
                       plainText(score.at("rows")), timeText(score.at("from")), timeText(score.at("to")),
                       metricsText(score.at("metrics")));
    if (const Json& trend = report.at("trend"); trend.contains("metric"))
        text += phrase("\nThe latest %1 labelled rows have %2 %3, and those before them %4: %5.",
                       plainText(trend.at("rows")), plainText(trend.at("metric")),
                       roundedText(trend.at("value"), 3), roundedText(trend.at("earlier"), 3),
                       plainText(trend.at("state")));
    return text;
}

} // namespace trainyard
