#pragma once

#include "contract/endpoint_tests.h"
#include "features/endpoints/endpoints.h"
#include "protocol/endpoint_config.h"
#include "protocol/worker_job.h"

// These wait for an endpoint's process, so they are not for the main thread.
namespace trainyard {

// What an endpoint's process says about itself.
struct FrontStatus {
    struct RefusedConfig {
        std::string generation;
        std::string problem;
    };

    std::string generation; // of the configuration in effect
    std::optional<RefusedConfig> refused;
    std::string progress;
    std::vector<api::ServedVersion> versions;
};

// The address at which this machine reaches a process that listens on the settings' `host`.
std::string reachableHost(const Json& settings);

// Fetches it from the main thread. Throws if there is no such endpoint.
EndpointConfig configOf(Endpoints& endpoints, const std::string& name);
// The endpoint, with what its process reports about the versions now.
api::Endpoint endpointStatus(Endpoints& endpoints, const std::string& name);
// Returns nothing if the process does not answer.
std::optional<FrontStatus> frontStatus(const EndpointConfig& config);
// Why the endpoint's process has refused that configuration. Empty if it has not.
std::string refusalOfConfig(const EndpointConfig& config);
// The configuration with only that version, and without the contract if the version would break it.
EndpointConfig configWithOnly(EndpointConfig config, const ServedModel& model);
// The route that takes this request: one of OpenAI's, or else Vertex AI's.
std::string pathFor(const EndpointConfig& config, const Json& body);
// Sends one request, which is left out of the log.
api::EndpointReply sendTrialRequest(const EndpointConfig& config, const Json& body);
// Passes a caller's request on, so that it is logged and counted. `path` is one of the endpoint's routes.
struct RawReply {
    int status = 0;
    std::string contentType;
    std::string body;
};
RawReply forwardRequest(const EndpointConfig& config, const std::string& path, const std::string& contentType,
                        const std::string& body);
// Like sendTrialRequest(), for a chat. The function that it returns gives the next events of the answer, and
// gives nothing at its end. Dropping it stops the model.
std::function<std::optional<std::string>()> openTrialChat(const EndpointConfig& config, const Json& body);
// Throws if llama.cpp serves the endpoint. `what` is a sentence that says what cannot be done then.
void requireRows(const EndpointConfig& config, const std::string& what);
// Runs one of trainyard-endpoint's jobs, and returns its report.
Json runEndpointJob(const Workspace& workspace, WorkerJob job, const EndpointConfig& config);
// As the main version's manifest lists them. Null for a user's own server.
Json signatureInputs(const EndpointConfig& config);
// A row that the main version takes, with the middle value of each field. Null for a user's own server.
Json exampleInstance(const EndpointConfig& config);
bool isLanguageModel(const fs::path& model);
const ServedModel& mainModelOf(const EndpointConfig& config);

} // namespace trainyard
