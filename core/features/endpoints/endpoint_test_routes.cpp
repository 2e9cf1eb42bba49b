#include "features/endpoints/endpoint_calls.h"
#include "features/endpoints/feature.h"
#include "features/registry/model_signatures.h"
#include "qt/background.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

api::EndpointReply tryEndpoint(Endpoints& endpoints, const api::TryEndpoint& asked)
{
    return sendTrialRequest(configOf(endpoints, asked.endpoint), asked.body);
}

Response chat(Endpoints& endpoints, const api::Chat& asked)
{
    const EndpointConfig config = configOf(endpoints, asked.endpoint);
    if (!config.servesLanguage() && !config.hasOwnServer())
        throw badInput(Tr::tr("The endpoint %1 serves no language model.", config.name));
    Json body = api::encode(asked.body);
    body["stream"] = true;
    return {kEventStreamType, openTrialChat(config, body)};
}

api::ReplayReport replayRequests(Endpoints& endpoints, const api::ReplayRequests& asked)
{
    const EndpointConfig config =
        configWithOnly(configOf(endpoints, asked.endpoint),
                       callOnMainThread([&] { return endpoints.served(asked.body.model, 100); }));
    if (config.usesLlama())
        throw badInput(
            Tr::tr("A language model's answers are sampled, so a replay cannot compare them. Compare the "
                   "versions on held-out rows with `trainyard models compare`."));
    if (!config.hasOwnServer())
        provideSignature(endpoints.storage(), fs::path(config.models.at(0).path).filename());
    const int count = std::clamp(asked.body.count, 1, 100'000);
    return api::decodeReport<api::ReplayReport>(
        runEndpointJob(endpoints.storage().workspace, {"endpoint.replay", {{"count", count}}}, config));
}

Json usualRequest(const EndpointConfig& config)
{
    if (!config.servesLanguage())
        return {{"instances", Json::array({exampleInstance(config)})}};
    const Json question = {{"role", "user"}, {"content", "Write a long story about a journey by train."}};
    return {{"messages", Json::array({question})}, {"max_tokens", 32}};
}

std::vector<api::LoadLevel> testLoad(Endpoints& endpoints, const api::TestLoad& asked)
{
    const EndpointConfig config = configOf(endpoints, asked.endpoint);
    const Json sent = asked.body.request.value_or(usualRequest(config));
    const double seconds = asked.body.seconds;
    if (seconds < 0.05 || seconds > 10)
        throw badInput("`seconds`, for each of the six levels, is from 0.05 to 10.");
    if (const api::EndpointReply reply = sendTrialRequest(config, sent); reply.status != 200)
        throw badInput(
            phrase("The endpoint refuses the test's request: %1", shortened(jsonText(reply.answer), 300)));
    const WorkerJob job{"endpoint.load",
                        {{"seconds", seconds},
                         {"body", sent},
                         {"path", pathFor(config, sent)},
                         {"host", reachableHost(config.settings)}}};
    return api::decodeReport<std::vector<api::LoadLevel>>(
        runEndpointJob(endpoints.storage().workspace, job, config));
}

} // namespace

Routes endpointTestRoutes(Endpoints& endpoints)
{
    return {
        serve(api::tryEndpoint, tryEndpoint, endpoints),
        serve(api::chat, chat, endpoints),
        serve(api::replayRequests, replayRequests, endpoints),
        serve(api::testLoad, testLoad, endpoints),
    };
}

} // namespace trainyard
