#pragma once

#include "workers/serving/rollout_counts.h"
#include "workers/serving/shadow_budget.h"
#include "workers/serving/traffic.h"

#include <random>

namespace trainyard {

// An endpoint's routes: Vertex AI's, the Open Inference Protocol's, OpenAI's and Prometheus's.
class Front {
public:
    explicit Front(EventLoop& loop);

    void configure(EndpointConfig config);
    std::optional<HttpAnswer> admit(const HttpCall& call) const;
    static HttpAnswer reshape(const HttpCall& call, HttpAnswer refusal);
    void handle(HttpCall call, const Respond& respond);
    void flushLog();
    const Traffic& traffic() const { return m_traffic; }

private:
    struct Prediction {
        std::shared_ptr<Deployment> deployment;
        bool tensors = false;
        bool raw = false; // the body is the user's server's business
        double arrived = now();
        std::string id;     // as JSON
        std::string logged; // the request in Vertex AI's form, if it is to be logged
        Json wantedOutputs;
        Strings warnings;
        std::string rollout;  // that it is evidence for
        bool started = false; // a replica was ready when it came
    };

    // Null unless the path names one of the served models.
    std::shared_ptr<Deployment> deploymentFor(const Strings& path, bool counts);
    HttpAnswer describe(const Strings& path);
    void predict(HttpCall call, std::shared_ptr<Deployment> deployment, bool tensors, const Respond& respond);
    void submit(HttpCall call, Prediction prediction, const Respond& respond);
    // Null unless a rollout's candidate is being served.
    std::shared_ptr<Deployment> candidate() const;
    void count(const Prediction& ended, int status);
    bool dropUnusedFields(Json& instances) const;
    ReplicaRequest requestOf(Prediction& prediction, HttpCall call) const;
    HttpAnswer answerOf(const Prediction& prediction, const HttpAnswer& raw);
    HttpAnswer metrics() const;
    // Tells a caller that has taken a wrong route the right one.
    std::string whereToPost() const;

    // These are in front_openai.cpp.
    void handleOpenAi(HttpCall call, const Respond& respond);
    HttpAnswer describeModels(const std::string& path) const;
    void routeGeneration(HttpCall call, const Respond& respond);
    void generate(HttpCall call, Prediction prediction, const Respond& respond);
    void logGeneration(const Prediction& prediction, const Generation& generation);

    EndpointConfig m_config;
    Traffic m_traffic;
    std::string m_idPrefix = randomHex(8) + "-";
    std::uint64_t m_requests = 0;
    std::int64_t m_started = std::llround(now());
    std::mt19937 m_sampling{std::random_device()()};
    std::string m_unlogged;
    std::string m_unloggedGenerations;
    RolloutCounts m_rolloutCounts;
    bool m_countsChanged = false;
    ShadowBudget m_shadows;
};

} // namespace trainyard
