#include "base/clock.h"
#include "protocol/endpoint_config.h"
#include "workers/serving/jobs.h"
#include "workers/serving/percentiles.h"

#include <httplib.h>

#include <atomic>
#include <future>

namespace trainyard {
namespace {

struct Measurements {
    std::vector<double> seconds;
    std::vector<double> firstTokenSeconds;
    double tokens = 0;
    std::size_t errors = 0;

    void add(const Measurements& more)
    {
        seconds.insert(seconds.end(), more.seconds.begin(), more.seconds.end());
        firstTokenSeconds.insert(firstTokenSeconds.end(), more.firstTokenSeconds.begin(),
                                 more.firstTokenSeconds.end());
        tokens += more.tokens;
        errors += more.errors;
    }
};

// Each prompt begins differently, or the server would have all of it in its cache.
std::string streamedRequest(Json request)
{
    static std::atomic<int> count;
    request.update({{"stream", true}, {"stream_options", {{"include_usage", true}}}});
    const Json::json_pointer prompt(request.contains("messages") ? "/messages/0/content" : "/prompt");
    if (request.contains(prompt) && request.at(prompt).is_string())
        request[prompt] = phrase("%1. %2", ++count, plainText(request.at(prompt)));
    return jsonText(request);
}

// Returns whether the answer came whole.
bool generate(httplib::Client& client, const WorkerJob& job, Measurements& result)
{
    const double began = now();
    double firstToken = 0;
    double tokens = 0;
    bool ended = false;
    EventReader events;
    const auto note = [&](std::string_view data) {
        const Json chunk = Json::parse(data, nullptr, false);
        ended = data == kStreamEnd;
        // A chunk is about a token, for a server that does not count them.
        if (!textOfChunk(chunk).empty() && ++tokens == 1)
            firstToken = now() - began;
        if (const Json& counted = member(member(chunk, "usage"), "completion_tokens"); counted.is_number())
            tokens = std::max(tokens, counted.get<double>());
    };
    client.Post(job.text("path"), {}, streamedRequest(job.option("body")), "application/json",
                [&](const char* bytes, std::size_t count) {
                    events.take({bytes, count}, note);
                    return true;
                });
    result.tokens += tokens;
    if (firstToken > 0)
        result.firstTokenSeconds.push_back(firstToken);
    return ended;
}

Measurements sendUntil(const WorkerJob& job, const EndpointConfig& config, double deadline)
{
    const std::string path = job.text("path");
    const std::string body = jsonText(job.option("body"));
    const bool generates = path != predictPath(config.name);
    httplib::Client client(job.text("host"), config.setting<int>("port"));
    client.set_keep_alive(true);
    client.set_tcp_nodelay(true);
    client.set_read_timeout(generates ? 600 : 10);
    client.set_bearer_token_auth(config.token);
    client.set_default_headers({{kTrialHeader, "1"}});
    const auto predict = [&] {
        const auto answer = client.Post(path, body, "application/json");
        return answer && answer->status == 200;
    };
    Measurements result;
    while (now() < deadline || (result.seconds.empty() && result.errors == 0)) {
        const double began = now();
        if (generates ? generate(client, job, result) : predict())
            result.seconds.push_back(now() - began);
        else
            ++result.errors;
    }
    return result;
}

} // namespace

void measureLoad(const WorkerJob& job)
{
    constexpr double kLongestWait = 5;
    const auto config = job.option("config").get<EndpointConfig>();
    Json levels;
    for (const int clients : {1, 2, 4, 8, 16, 32}) {
        const double began = now();
        std::vector<std::future<Measurements>> running(static_cast<std::size_t>(clients));
        for (auto& client : running)
            client = std::async(std::launch::async, sendUntil, std::cref(job), std::cref(config),
                                began + job.option("seconds").get<double>());
        Measurements all;
        for (auto& client : running)
            all.add(client.get());
        const double seconds = now() - began;
        Json& level = levels.emplace_back(percentilesOf(all.seconds));
        level.update({{"clients", clients},
                      {"per_second", static_cast<double>(all.seconds.size()) / seconds},
                      {"errors", all.errors}});
        const Json firstToken = percentilesOf(all.firstTokenSeconds);
        if (job.text("path") != predictPath(config.name))
            level["generation"] = {{"tokens_per_second", all.tokens / seconds}, {"first_token", firstToken}};
        // More clients would only crowd out the real ones.
        if (all.errors > all.seconds.size() / 10 || firstToken.at("p50") > kLongestWait)
            break;
    }
    writeFile(job.outputs.at("json"), jsonText(levels));
}

} // namespace trainyard
