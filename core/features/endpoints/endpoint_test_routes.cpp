#include "features/endpoints/endpoint_calls.h"
#include "features/endpoints/feature.h"
#include "features/registry/model_signatures.h"
#include "qt/background.h"

namespace trainyard {
namespace {

api::EndpointReply tryEndpoint(Endpoints& endpoints, const api::TryEndpoint& asked)
{
    return sendTrialRequest(configOf(endpoints, asked.endpoint), asked.body);
}

api::ReplayReport replayRequests(Endpoints& endpoints, const api::ReplayRequests& asked)
{
    const EndpointConfig config =
        configWithOnly(configOf(endpoints, asked.endpoint),
                       callOnMainThread([&] { return endpoints.served(asked.body.model, 100); }));
    if (!config.hasOwnServer())
        provideSignature(endpoints.storage(), fs::path(config.models.at(0).path).filename());
    const int count = std::clamp(asked.body.count, 1, 100'000);
    return api::decodeReport<api::ReplayReport>(
        runEndpointJob(endpoints.storage().workspace, {"endpoint.replay", {{"count", count}}}, config));
}

std::vector<api::LoadLevel> testLoad(Endpoints& endpoints, const api::TestLoad& asked)
{
    const EndpointConfig config = configOf(endpoints, asked.endpoint);
    const Json sent =
        asked.body.request.value_or(Json{{"instances", Json::array({exampleInstance(config)})}});
    const double seconds = asked.body.seconds;
    if (seconds < 0.05 || seconds > 10)
        throw badInput("`seconds`, for each of the six levels, is from 0.05 to 10.");
    if (const api::EndpointReply reply = sendTrialRequest(config, sent); reply.status != 200)
        throw badInput(
            phrase("The endpoint refuses the test's request: %1", shortened(jsonText(reply.answer), 300)));
    const WorkerJob job{
        "endpoint.load",
        {{"seconds", seconds}, {"body", jsonText(sent)}, {"host", reachableHost(config.settings)}}};
    return api::decodeReport<std::vector<api::LoadLevel>>(
        runEndpointJob(endpoints.storage().workspace, job, config));
}

} // namespace

Routes endpointTestRoutes(Endpoints& endpoints)
{
    return {
        serve(api::tryEndpoint, tryEndpoint, endpoints),
        serve(api::replayRequests, replayRequests, endpoints),
        serve(api::testLoad, testLoad, endpoints),
    };
}

} // namespace trainyard
