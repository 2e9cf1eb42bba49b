#pragma once

#include "base/json.h"
#include "base/text.h"
#include "protocol/openai.h"

#include <map>

namespace trainyard {

constexpr int kEndpointConfigVersion = 1;
// A request with this header is left out of the log.
constexpr auto kTrialHeader = "X-Trainyard-Trial";
// Files in an endpoint's folder. Each .jsonl log keeps its older half in a file whose name ends in .1.
constexpr auto kRequestLogFile = "requests.jsonl";
constexpr auto kGenerationLogFile = "generations.jsonl";
constexpr auto kLabelledRowsFile = "labelled.jsonl";
constexpr auto kFrontLockFile = "front.lock";
constexpr auto kReplicaLogFile = "replicas.log";
// Where a user's own server listens in an exported pod.
constexpr int kPodServerPort = 8080;

// One version that an endpoint serves.
struct ServedModel {
    std::string name;
    std::int64_t version = 0;
    std::string path;
    int percent = 100;
    Json missing;          // the words that meant "no value" in training; null for the usual ones
    std::string signature; // the folder with its manifest, if `path` has none
    bool language = false;
    std::string positive; // unless empty, this class is predicted where its probability is above `threshold`
    double threshold = 0.5;

    const std::string& signatureFolder() const { return signature.empty() ? path : signature; }
    std::string reference() const { return phrase("%1@%2", name, version); }
};

// The two versions that an endpoint is comparing.
struct ServedRollout {
    std::string id; // empty if there is none
    std::string champion;
    std::string candidate;
    bool shadow = false; // the candidate gets copies of the requests
};

// The configuration of trainyard-endpoint. The engine rewrites it for each change.
struct EndpointConfig {
    int version = kEndpointConfigVersion;
    std::string generation; // the status reports it once this configuration is in effect
    std::string name;
    std::string folder;
    std::string token;       // empty if the endpoint needs no token
    bool standalone = false; // runs without an engine, with $TRAINYARD_ENDPOINT_TOKEN as its token
    bool warm = true; // start a replica of each new version before it gets traffic, whatever the minimum
    bool newContract = false; // a language model may replace another kind of model, or the reverse
    std::vector<ServedModel> models;
    // The options that endpointOptions() declares. A user's own server also has `path`, which is its PATH,
    // and `workspace`. With a GPU there are also `gpu_variables` for the replicas. A language model also
    // has `cpus`, as many as the engine may use.
    Json settings;
    Json contract; // null for a language model, and for a user's own server
    ServedRollout rollout;

    bool hasOwnServer() const { return settings.contains("command") || settings.contains("image"); }
    bool servesLanguage() const { return !models.empty() && models.front().language; }
    bool usesLlama() const { return servesLanguage() && !hasOwnServer(); }
    template <typename Value>
    Value setting(const char* key, const Value& fallback = {}) const
    {
        return settings.value(key, fallback);
    }
    // The names of the secrets that a user's own server gets, by variable.
    std::map<std::string, std::string> secrets() const
    {
        std::map<std::string, std::string> names;
        for (const auto& entry : setting<Strings>("secrets"))
            names[split(entry, '=').front()] = split(entry, '=').back();
        return names;
    }
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ServedModel, name, version, path, percent, missing, signature,
                                                language, positive, threshold)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ServedRollout, id, champion, candidate, shadow)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(EndpointConfig, version, generation, name, folder, token,
                                                standalone, warm, newContract, models, settings, contract,
                                                rollout)

// Returns the variables that Vertex AI would set for a user's own server.
inline std::map<std::string, std::string>
servingVariables(const EndpointConfig& config, const ServedModel& model, const std::string& storage, int port)
{
    const std::string route = phrase("/v1/endpoints/%1/deployedModels/%2", config.name, model.version);
    return {{"AIP_HTTP_PORT", toText(port)},
            {"AIP_HEALTH_ROUTE", config.setting("health_route", model.language ? kModelsPath : route)},
            {"AIP_PREDICT_ROUTE", config.setting("predict_route", route + ":predict")},
            {"AIP_STORAGE_URI", storage},
            {"AIP_ENDPOINT_ID", config.name},
            {"AIP_MODEL_NAME", config.name},
            {"AIP_DEPLOYED_MODEL_ID", toText(model.version)},
            {"AIP_VERSION_NAME", toText(model.version)},
            {"AIP_MODE", "PREDICTION"},
            {"AIP_MODE_VERSION", "1.0.0"},
            {"AIP_FRAMEWORK", "CUSTOM_CONTAINER"}};
}

inline std::string predictPath(const std::string& endpoint)
{
    return phrase("/v1/endpoints/%1:predict", endpoint);
}

} // namespace trainyard
