#pragma once

#include "features/vertex/call.h"

// How an uploaded model is served, so that it answers as it would on Vertex AI.
namespace trainyard::vertex {

constexpr auto kEndpoints = "endpoints";

// Whether the upload names one of Google's scikit-learn or XGBoost images, for which our own runtime stands
// in.
bool isPrebuilt(const Json& uploadFacts);
// The endpoint's settings for its server. Each is null for our own runtime.
std::map<std::string, Json> serverSettings(Storage& storage, const ModelVersion& version, bool noContainers);

struct Answered {
    Json values;
    std::string model; // NAME@VERSION of the one that answered
};

// Throws the endpoint's refusal. Not for the main thread.
Answered predict(Service& service, const std::string& endpoint, const Json& request);

} // namespace trainyard::vertex
