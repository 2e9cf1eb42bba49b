#include "protocol/capped_log.h"
#include "serving/answers.h"
#include "serving/front.h"
#include "serving/jobs.h"
#include "serving/percentiles.h"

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

// One request after another, each timed as the log has timed it.
class Replay {
public:
    Replay(const EndpointConfig& config, std::deque<Json> entries) : m_entries(std::move(entries))
    {
        m_front.configure(config);
        m_loop.every(std::chrono::milliseconds(20), [this] {
            if (!m_front.traffic().shares().empty() && !std::exchange(m_started, true))
                sendNext();
            else if (const Json view = m_started ? Json() : m_front.traffic().view();
                     member(view, "refused").is_object())
                throw badInput(view.at("refused").at("problem"));
        });
    }

    Json run()
    {
        m_loop.run();
        return {{"requests", m_before.size()},
                {"rows", m_rows},
                {"changed", m_changed},
                {"errors", m_errors},
                {"changes", m_changes},
                {"failures", m_failures},
                {"latency", {{"logged", percentilesOf(m_before)}, {"candidate", percentilesOf(m_after)}}}};
    }

private:
    void sendNext()
    {
        if (m_entries.empty()) {
            m_loop.stop();
            return;
        }
        HttpCall call{.method = "POST",
                      .path = ":predict",
                      .trial = true,
                      .body = jsonText(m_entries.front().at("request"))};
        m_front.handle(std::move(call), [this, began = now()](const HttpAnswer& answer) {
            m_after.push_back(now() - began);
            compare(m_entries.front(), answer);
            m_entries.pop_front();
            m_loop.post([this] { sendNext(); });
        });
    }

    void compare(const Json& entry, const HttpAnswer& answer)
    {
        m_before.push_back(entry.at("seconds"));
        const Json body = Json::parse(answer.body, nullptr, false);
        if (answer.status != 200) {
            if (++m_errors <= kMostExamples)
                m_failures.push_back({{"id", entry.at("id")},
                                      {"status", answer.status},
                                      {"error", body.contains("error") ? plainText(body.at("error"))
                                                                       : shortened(answer.body, 200)}});
            return;
        }
        const Json& before = entry.at("predictions");
        const Json& after = body.at("predictions");
        for (std::size_t row = 0; row < before.size(); ++row, ++m_rows) {
            const Json given = row < after.size() ? answerIn(after[row]) : Json();
            if (!isSameAnswer(answerIn(before[row]), row < after.size() ? after[row] : Json()) &&
                ++m_changed <= kMostExamples)
                m_changes.push_back({{"id", entry.at("id")},
                                     {"row", row},
                                     {"model", versionOfEntry(entry)},
                                     {"before", answerIn(before[row])},
                                     {"after", given}});
        }
    }

    EventLoop m_loop;
    Front m_front{m_loop};
    std::deque<Json> m_entries;
    bool m_started = false;
    std::vector<double> m_before;
    std::vector<double> m_after;
    std::size_t m_rows = 0;
    std::size_t m_changed = 0;
    std::size_t m_errors = 0;
    Json m_changes = Json::array();
    Json m_failures = Json::array();
};

} // namespace

void replayRequests(const WorkerJob& job)
{
    auto config = job.option("config").get<EndpointConfig>();
    std::deque<Json> entries;
    CappedLog(fs::path(config.folder) / kRequestLogFile).forEach([&](const Json& entry) {
        entries.push_back(entry);
        if (job.option("count") < entries.size())
            entries.pop_front();
    });
    if (entries.empty())
        throw badInput("The endpoint has logged no request yet.");
    config.folder = fs::current_path();
    config.warm = true;
    Replay replay(config, std::move(entries));
    Json report = replay.run();
    report["model"] = config.models.at(0).reference();
    writeFile(job.outputs.at("json"), jsonText(report));
    // A thread that checks a server's health may still be running.
    std::_Exit(0);
}

} // namespace trainyard
