#include "base/clock.h"
#include "protocol/endpoint_config.h"
#include "workers/serving/jobs.h"
#include "workers/serving/percentiles.h"

#include <httplib.h>

#include <future>

namespace trainyard {
namespace {

struct ClientResult {
    std::vector<double> seconds;
    std::size_t errors = 0;
};

ClientResult sendUntil(const WorkerJob& job, const EndpointConfig& config, double deadline)
{
    httplib::Client client(job.text("host"), config.setting<int>("port"));
    client.set_keep_alive(true);
    client.set_tcp_nodelay(true);
    client.set_read_timeout(10);
    client.set_bearer_token_auth(config.token);
    client.set_default_headers({{kTrialHeader, "1"}});
    const std::string body = job.text("body");
    ClientResult result;
    while (now() < deadline) {
        const double began = now();
        const auto answer = client.Post(predictPath(config.name), body, "application/json");
        if (answer && answer->status == 200)
            result.seconds.push_back(now() - began);
        else
            ++result.errors;
    }
    return result;
}

} // namespace

void measureLoad(const WorkerJob& job)
{
    const auto config = job.option("config").get<EndpointConfig>();
    Json levels;
    for (const int clients : {1, 2, 4, 8, 16, 32}) {
        const double began = now();
        std::vector<std::future<ClientResult>> running(static_cast<std::size_t>(clients));
        for (auto& client : running)
            client = std::async(std::launch::async, sendUntil, std::cref(job), std::cref(config),
                                began + job.option("seconds").get<double>());
        ClientResult all;
        for (auto& client : running) {
            const ClientResult one = client.get();
            all.seconds.insert(all.seconds.end(), one.seconds.begin(), one.seconds.end());
            all.errors += one.errors;
        }
        levels.emplace_back(percentilesOf(all.seconds))
            .update({{"clients", clients},
                     {"per_second", static_cast<double>(all.seconds.size()) / (now() - began)},
                     {"errors", all.errors}});
        // More clients would only crowd out the real ones.
        if (all.errors > all.seconds.size() / 10)
            break;
    }
    writeFile(job.outputs.at("json"), jsonText(levels));
}

} // namespace trainyard
