#include "base/clock.h"
#include "features/endpoints/endpoint_calls.h"
#include "features/endpoints/endpoint_update.h"
#include "features/endpoints/feature.h"
#include "features/endpoints/kubernetes_export.h"
#include "features/endpoints/rollouts.h"
#include "features/registry/feature.h"
#include "features/registry/registry_views.h"
#include "protocol/secrets.h"
#include "qt/background.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

std::vector<api::Endpoint> listEndpoints(Endpoints& endpoints, const api::NoParams& /*asked*/)
{
    std::vector<api::Endpoint> all;
    for (const auto& name : callOnMainThread([&] { return endpoints.names(); })) {
        for (auto& version : all.emplace_back(endpointStatus(endpoints, name)).versions)
            version.history.clear();
    }
    return all;
}

api::Endpoint getEndpoint(Endpoints& endpoints, const api::EndpointRef& asked)
{
    return endpointStatus(endpoints, asked.endpoint);
}

api::Endpoint deployEndpoint(Endpoints& endpoints, const api::DeployEndpoint& asked, const Request& request)
{
    changeEndpoint(endpoints, asked.endpoint, {asked.body, causeIn(request)});
    api::Endpoint endpoint = endpointStatus(endpoints, asked.endpoint);
    endpoint.token = configOf(endpoints, asked.endpoint).token;
    return endpoint;
}

api::DeletedEndpoint deleteEndpoint(Endpoints& endpoints, const api::EndpointRef& asked)
{
    endpoints.remove(asked.endpoint);
    return {asked.endpoint};
}

api::EndpointAccess getEndpointAccess(Endpoints& endpoints, const api::EndpointRef& asked)
{
    const EndpointConfig config = configOf(endpoints, asked.endpoint);
    return {config.token, exampleInstance(config)};
}

Json exportEndpoint(Endpoints& endpoints, const api::ExportEndpoint& asked)
{
    const EndpointConfig config = configOf(endpoints, asked.endpoint);
    requireRows(config,
                Tr::tr("To export it, deploy it with the image of a server such as vLLM, in --image."));
    return kubernetesManifests(config, asked.body.image, asked.body.storage,
                               Secrets(endpoints.storage().workspace.root()).credentials());
}

std::vector<api::Rollout> listRollouts(Endpoints& endpoints, const api::ListRollouts& asked)
{
    if (judgeRollout(endpoints, asked.endpoint))
        awaitStoredState(endpoints, asked.endpoint);
    return callOnMainThread([&] {
        std::vector<api::Rollout> views;
        for (const auto& rollout :
             EndpointStore(endpoints.storage().database).rollouts(asked.endpoint, asked.limit.value_or(20)))
            views.push_back(rolloutView(rollout, now()));
        return views;
    });
}

api::Endpoint decideAt(RolloutState state, Endpoints& endpoints, const api::DecideRollout& asked,
                       const Request& request)
{
    decideByHand(endpoints, asked.endpoint, state, asked.body.candidate, causeIn(request, asked.body.cause));
    return endpointStatus(endpoints, asked.endpoint);
}

// It answers once the traffic has followed.
api::AliasRolledBack rollBack(Endpoints& endpoints, const api::RollBackAlias& asked, const Request& request)
{
    std::optional<std::int64_t> from;
    if (asked.body.from)
        from = asked.body.from->value_or(0);
    const RolledBack result = callOnMainThread([&] {
        return rollBackAlias(endpoints.storage(), endpoints.events(), asked.name, asked.alias, from,
                             causeIn(request, asked.body.cause));
    });
    for (const auto& endpoint : result.endpoints)
        awaitStoredState(endpoints, endpoint);
    return {versionSummary(endpoints.storage().artifacts, result.holder), result.endpoints, result.withdrawn};
}

} // namespace

Routes endpointRoutes(Endpoints& endpoints)
{
    const Routes own = {
        serve(api::rollBackAlias, rollBack, endpoints),
        serve(api::listEndpoints, listEndpoints, endpoints),
        serve(api::getEndpoint, getEndpoint, endpoints),
        serve(api::deployEndpoint, deployEndpoint, endpoints),
        serveOnMainThread(api::deleteEndpoint, deleteEndpoint, endpoints),
        serve(api::getEndpointAccess, getEndpointAccess, endpoints),
        serve(api::exportEndpoint, exportEndpoint, endpoints),
        serve(api::listRollouts, listRollouts, endpoints),
        serve(api::promoteRollout, std::bind_front(decideAt, RolloutState::Promoted), endpoints),
        serve(api::withdrawRollout, std::bind_front(decideAt, RolloutState::Withdrawn), endpoints),
    };
    return joined({own, endpointTestRoutes(endpoints), monitoringRoutes(endpoints)});
}

} // namespace trainyard
