#pragma once

#include "contract/endpoints.h"

// Ways to test an endpoint: one request, a chat, a replay of logged requests, and a load test. None of them
// is logged.
namespace trainyard::api {

struct TryEndpoint {
    std::string endpoint;
    std::map<std::string, Json> body; // the request, as a caller would send it
};

struct EndpointReply {
    int status = 0;
    Json answer; // a text if the body was not JSON
    double seconds = 0;

    // These two are null unless the answer has them. A user's own server may answer with anything.
    const Json& error() const { return member(answer, "error"); }
    Json firstPrediction() const
    {
        const Json& predictions = member(answer, "predictions");
        return predictions.empty() ? Json() : member(predictions.front(), "prediction");
    }
};

struct ChatMessage {
    std::string role; // system, user or assistant
    std::string content;
};

struct Conversation {
    Required<std::vector<ChatMessage>> messages;
    IfAny<std::string> model; // one of the served versions. Default: as the traffic is shared
};

struct Chat {
    std::string endpoint;
    Conversation body;
};

struct ReplayOptions {
    Required<std::string> model;
    int count = 1000; // of the newest requests; clamped to 1 to 100,000
};

struct ReplayRequests {
    std::string endpoint;
    ReplayOptions body;
};

struct ChangedAnswer {
    std::string id; // of the request
    std::int64_t row = 0;
    std::string model; // that gave the logged answer
    Json before;
    Json after;
};

struct ReplayFailure {
    std::string id;
    int status = 0;
    std::string error;
};

struct ReplayLatency {
    LatencyPercentiles logged;
    LatencyPercentiles candidate;
};

struct ReplayReport {
    std::string model;
    std::int64_t requests = 0;
    std::int64_t rows = 0;
    std::int64_t changed = 0;            // rows
    std::int64_t errors = 0;             // requests
    std::vector<ChangedAnswer> changes;  // the first 100
    std::vector<ReplayFailure> failures; // the first 100
    ReplayLatency latency;
};

struct LoadTestOptions {
    double seconds = 1;  // for each level, from 0.05 to 10
    IfSet<Json> request; // default: one with the example instance, or a short chat
};

struct TestLoad {
    std::string endpoint;
    LoadTestOptions body;
};

struct GenerationSpeed {
    double tokensPerSecond = 0; // of all clients together
    LatencyPercentiles firstToken;
};

struct LoadLevel {
    int clients = 0;
    double perSecond = 0;
    std::int64_t errors = 0;
    Inline<LatencyPercentiles> latency;
    IfSet<GenerationSpeed> generation; // for a language model

    // Tokens a second and the time to the first, or else requests a second and their latency.
    std::pair<double, LatencyPercentiles> headline() const
    {
        return generation ? std::pair(generation->tokensPerSecond, generation->firstToken)
                          : std::pair<double, LatencyPercentiles>(perSecond, latency);
    }
};

inline constexpr Route<TryEndpoint, EndpointReply> tryEndpoint{
    Method::Post, "/endpoints/:endpoint/predictions", Role::Runner, "Sends one request, which is not logged"};
inline constexpr Route<Chat, EventStream> chat{
    Method::Post, "/endpoints/:endpoint/chat", Role::Runner,
    "Streams a language model's answer as OpenAI's chunks, without logging it"};
inline constexpr Route<ReplayRequests, ReplayReport> replayRequests{
    Method::Post, "/endpoints/:endpoint/replay", Role::Runner,
    "Sends logged requests through another version, and compares the answers"};
inline constexpr Route<TestLoad, std::vector<LoadLevel>> testLoad{
    Method::Post, "/endpoints/:endpoint/load-test", Role::Runner,
    "Measures throughput and latency with 1 to 32 clients"};

} // namespace trainyard::api
