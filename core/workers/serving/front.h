#pragma once

#include "workers/serving/rollout_counts.h"
#include "workers/serving/shadow_budget.h"
#include "workers/serving/traffic.h"

#include <random>

namespace trainyard {

// An endpoint's routes: Vertex AI's, the Open Inference Protocol's, and Prometheus's.
class Front {
public:
    explicit Front(EventLoop& loop);

    void configure(EndpointConfig config);
    std::optional<HttpAnswer> admit(const HttpCall& call) const;
    void handle(HttpCall call, const Respond& respond);
    void flushLog();
    const Traffic& traffic() const { return m_traffic; }

private:
    struct Prediction;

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

    EndpointConfig m_config;
    Traffic m_traffic;
    std::string m_idPrefix = randomHex(8) + "-";
    std::uint64_t m_requests = 0;
    std::mt19937 m_sampling{std::random_device()()};
    std::string m_unlogged;
    RolloutCounts m_rolloutCounts;
    bool m_countsChanged = false;
    ShadowBudget m_shadows;
};

} // namespace trainyard
