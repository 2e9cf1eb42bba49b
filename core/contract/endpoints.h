#pragma once

#include "contract/models.h"
#include "contract/rollouts.h"

namespace trainyard::api {

struct EndpointRef {
    std::string endpoint;
};

struct TrafficShare {
    Required<std::string> model; // NAME@VERSION or NAME@ALIAS
    int percent = -1;            // so that a share without one is refused

    bool operator==(const TrafficShare&) const = default;
};

struct EndpointField {
    std::string name;
    std::string type;
    bool required = false;
};

// The fields and classes that an endpoint's callers rely on.
struct EndpointContract {
    int version = 1;
    std::vector<EndpointField> fields;
    std::vector<std::int64_t> image; // height, width and channels, if the only field is an image
    std::string target;
    Strings classes; // empty if it predicts a number
};

// In seconds. Null without requests.
struct LatencyPercentiles {
    std::optional<double> p50;
    std::optional<double> p95;
    std::optional<double> p99;
};

// One second of a version's requests. It travels as a row, with the fields in this order.
struct TrafficSecond {
    using Row =
        std::tuple<std::int64_t, std::int64_t, std::int64_t, std::optional<double>, std::optional<double>>;

    std::int64_t time = 0;
    std::int64_t requests = 0;
    std::int64_t errors = 0;
    std::optional<double> p50;
    std::optional<double> p99;
};

// What an endpoint's process reports about one version that it serves.
struct ServedVersion {
    std::string model; // NAME@VERSION
    int percent = 0;
    int replicas = 0; // that are ready
    int starting = 0;
    std::vector<int> pids;
    std::string problem; // why the last replica could not start
    std::int64_t waiting = 0;
    IfSet<double> cacheUsage; // of a language model's cache of keys and values, from 0 to 1
    std::int64_t requests = 0;
    std::int64_t errors = 0;
    double perSecond = 0;
    Inline<LatencyPercentiles> latency;             // of the last minute
    IfAny<std::vector<TrafficSecond::Row>> history; // the last two minutes. A list of endpoints leaves it out

    // The history with named fields, oldest first.
    std::vector<TrafficSecond> seconds() const
    {
        std::vector<TrafficSecond> named;
        named.reserve(history.size());
        for (const auto& [time, count, failed, p50, p99] : history)
            named.push_back({time, count, failed, p50, p99});
        return named;
    }
};

enum class EndpointHealth : std::uint8_t { Starting, Serving, Failing };

inline const auto& enumNames(EndpointHealth /*health*/)
{
    static constexpr std::array<std::string_view, 3> kNames = {"starting", "serving", "failing"};
    return kNames;
}

struct Endpoint {
    std::string name;
    std::string url;
    IfSet<std::string> baseUrl; // for OpenAI's clients, if it serves a language model
    EndpointHealth state = EndpointHealth::Starting;
    std::string problem;         // why it is failing, or what it waits for
    IfAny<std::string> progress; // of a language model that is being converted or loaded
    std::vector<TrafficShare> traffic;
    std::map<std::string, Json> settings;     // as endpointOptions() declares them
    std::optional<EndpointContract> contract; // null for a language model or an own server
    std::optional<Rollout> rollout;           // the running one, or else the last
    std::optional<Rollout> nextCandidate;     // waits for the running rollout to end
    Strings alerting;                         // the findings of the last check
    std::vector<ServedVersion> versions;
    IfSet<std::string> token; // only in the answer to a deployment

    bool isRollingOut() const { return rollout && rollout->state == RolloutState::Running; }
};

// Whatever is left out stays as it is. In `settings` and `rules`, null resets a value to its default.
struct DeployRequest {
    IfSet<std::string> model;
    IfSet<int> percent; // for `model`; below 100 it starts a rollout. Default: 100
    IfSet<bool> shadow; // starts a rollout in which `model` only gets copies of the requests
    std::map<std::string, Json> rules;
    IfSet<std::vector<TrafficShare>> traffic; // all the shares, in place of `model`
    std::map<std::string, Json> settings;
    IfSet<std::string> path; // the PATH for a serving command
    bool newContract = false;

    bool asksForRollout() const { return percent.value_or(100) < 100 || shadow.value_or(false); }
};

struct DeployEndpoint {
    std::string endpoint;
    DeployRequest body;
};

struct DeletedEndpoint {
    std::string deleted;
};

struct EndpointAccess {
    std::string token; // empty for an open endpoint
    Json example;      // an instance that the main version takes; null for a user's own server
};

struct DecisionRequest {
    IfAny<std::string> candidate; // refuses the request if another is on trial, so that it is safe to repeat
    Inline<Cause> cause;
};

struct DecideRollout {
    std::string endpoint;
    DecisionRequest body;
};

struct KubernetesOptions {
    std::string image = "trainyard-workers";
    std::string storage; // a bucket for models that do not fit in a ConfigMap
};

struct ExportEndpoint {
    std::string endpoint;
    KubernetesOptions body;
};

inline constexpr Route<NoParams, std::vector<Endpoint>> listEndpoints{Method::Get, "/endpoints", Role::Viewer,
                                                                      "Lists endpoints by name"};
inline constexpr Route<EndpointRef, Endpoint> getEndpoint{
    Method::Get, "/endpoints/:endpoint", Role::Viewer,
    "An endpoint, with the recent traffic of its versions"};
inline constexpr Route<DeployEndpoint, Endpoint> deployEndpoint{
    Method::Put, "/endpoints/:endpoint", Role::Promoter,
    "Creates or changes an endpoint, and answers once that is in effect"};
inline constexpr Route<EndpointRef, DeletedEndpoint> deleteEndpoint{
    Method::Delete, "/endpoints/:endpoint", Role::Promoter, "Deletes an endpoint with its logs"};
inline constexpr Route<EndpointRef, EndpointAccess> getEndpointAccess{
    Method::Get, "/endpoints/:endpoint/access", Role::Runner, "An endpoint's token, and an example instance"};
inline constexpr Route<DecideRollout, Endpoint> promoteRollout{
    Method::Post, "/endpoints/:endpoint/promote", Role::Promoter,
    "Gives the rollout's candidate all the traffic, and its aliases"};
inline constexpr Route<DecideRollout, Endpoint> withdrawRollout{Method::Post, "/endpoints/:endpoint/withdraw",
                                                                Role::Promoter,
                                                                "Ends the rollout, and blocks its candidate"};
inline constexpr Route<ExportEndpoint, Json> exportEndpoint{
    Method::Post, "/endpoints/:endpoint/manifests", Role::Promoter, "A Kubernetes List that serves the same"};

} // namespace trainyard::api
