#include "protocol/capped_log.h"
#include "workers/serving/answers.h"
#include "workers/serving/jobs.h"
#include "workers/serving/offline_front.h"
#include "workers/serving/percentiles.h"

namespace trainyard {
namespace {

constexpr std::size_t kMostExamples = 100;

bool isSameAnswer(const Json& before, const Json& prediction)
{
    const Json after = answerIn(prediction);
    if (!before.is_number() || !after.is_number())
        return isAnswer(prediction, before);
    // A batch of another size rounds differently.
    return std::abs(before.get<double>() - after.get<double>()) <= 1e-5 * std::abs(before.get<double>());
}

void addComparison(const Json& entry, const HttpAnswer& answer, Json& report)
{
    const auto count = [&](const char* name) {
        return (report[name] = report.at(name).get<std::size_t>() + 1).get<std::size_t>();
    };
    const Json body = Json::parse(answer.body, nullptr, false);
    if (answer.status != 200) {
        if (count("errors") <= kMostExamples)
            report["failures"].push_back({{"id", entry.at("id")},
                                          {"status", answer.status},
                                          {"error", body.contains("error") ? plainText(body.at("error"))
                                                                           : shortened(answer.body, 200)}});
        return;
    }
    const Json& before = entry.at("predictions");
    const Json& after = body.at("predictions");
    for (std::size_t row = 0; row < before.size(); ++row) {
        count("rows");
        const Json given = row < after.size() ? after[row] : Json();
        if (!isSameAnswer(answerIn(before[row]), given) && count("changed") <= kMostExamples)
            report["changes"].push_back({{"id", entry.at("id")},
                                         {"row", row},
                                         {"model", versionOfEntry(entry)},
                                         {"before", answerIn(before[row])},
                                         {"after", answerIn(given)}});
    }
}

} // namespace

void replayRequests(const WorkerJob& job)
{
    const auto config = job.option("config").get<EndpointConfig>();
    std::deque<Json> entries;
    CappedLog(fs::path(config.folder) / kRequestLogFile).forEach([&](const Json& entry) {
        entries.push_back(entry);
        if (job.option("count") < entries.size())
            entries.pop_front();
    });
    if (entries.empty())
        throw badInput("The endpoint has logged no request yet.");
    Strings bodies;
    for (const auto& entry : entries)
        bodies.push_back(jsonText(entry.at("request")));
    // One request after another, each timed as the log has timed it.
    OfflineFront front(config, config.models.at(0));
    const auto replies = front.ask(bodies, 1);

    Json report = {{"model", config.models.at(0).reference()},
                   {"requests", entries.size()},
                   {"rows", 0},
                   {"changed", 0},
                   {"errors", 0},
                   {"changes", Json::array()},
                   {"failures", Json::array()}};
    std::vector<double> before;
    std::vector<double> after;
    for (std::size_t number = 0; number < entries.size(); ++number) {
        addComparison(entries[number], replies[number].answer, report);
        before.push_back(entries[number].at("seconds"));
        after.push_back(replies[number].seconds);
    }
    report["latency"] = {{"logged", percentilesOf(before)}, {"candidate", percentilesOf(after)}};
    writeFile(job.outputs.at("json"), jsonText(report));
    std::_Exit(0);
}

} // namespace trainyard
