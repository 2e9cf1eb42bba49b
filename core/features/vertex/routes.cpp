#include "contract/vertex.h"
#include "features/vertex/call.h"
#include "features/vertex/feature.h"

namespace trainyard::vertex {
namespace {

void requireOwnLaunch(const Launches& launches, const std::string& token, const Request& request)
{
    if (!isDigest(token))
        throw badInput("A launch's `token` is 64 hexadecimal digits.");
    if (const auto known = launches.find(token); known && known->starterToken != request.token)
        throw Error(ErrorCode::Forbidden, "That launch is someone else's.");
}

api::Done openLaunch(Service& service, const api::OpenLaunch& asked, const Request& request)
{
    const api::LaunchSettings& body = asked.body;
    requireOwnLaunch(service.launches, body.token, request);
    for (const auto& folder :
         {service.storage.workspace.cloudBuckets(), service.storage.workspace.cloudDrafts()})
        fs::create_directories(folder);
    service.launches.add(body.token, {.settings = {.noContainers = body.noContainers},
                                      .environment = body.environment,
                                      .folder = body.folder,
                                      .starterToken = request.token});
    return {};
}

api::Done closeLaunch(Launches& launches, const api::OpenLaunch& asked, const Request& request)
{
    requireOwnLaunch(launches, asked.body.token, request);
    launches.remove(asked.body.token);
    return {};
}

Response refuseUnknown(const Call& call)
{
    static const std::vector<std::pair<Strings, std::string>> advice = {
        {{"/datasets"}, "There are no managed datasets. Put the files in a bucket, and pass their address."},
        {{"/tensorboards"},
         "There is no TensorBoard instance. What a job writes to AIP_TENSORBOARD_LOG_DIR appears in its "
         "run's charts."},
        {{"/metadataStores"},
         "Experiments take log_params, log_metrics and log_time_series_metrics. The engine records lineage "
         "by itself."},
        {{":explain"}, "The Models page explains a prediction."},
        {{"onitor"}, "Every endpoint is monitored. See `trainyard endpoints monitor`."},
        {{"/feature"}, "There is no feature store. Prepare the features with table steps."},
        {{"/publishers", "/tuningJobs", "enerateContent"},
         "Google's own models are not here. Fine-tune an open one with finetune.language, and serve it at an "
         "endpoint."},
        {{":export"}, "Use `trainyard models export`."},
        {{":retry"}, "Use `trainyard runs retry`."},
        {{"/iam", "/acl", "IamPolicy"}, "Access is decided by Trainyard's roles."},
        {{"/batch/"}, "Make the calls one by one."}};
    const std::string path = "/" + call.part();
    for (const auto& [signs, sentence] : advice) {
        if (std::ranges::any_of(
                signs, [&](const std::string& sign) { return path.find(sign) != std::string::npos; }))
            throw Unsupported(sentence);
    }
    throw Unsupported(phrase("Trainyard does not offer %1 %2. docs/coming-from.md lists what it does.",
                             call.request.method, shortened(path, 200)));
}

} // namespace
} // namespace trainyard::vertex

trainyard::Routes trainyard::vertexRoutes(vertex::Service& service)
{
    Routes routes = joined({{serve(api::openLaunch, vertex::openLaunch, service),
                             serve(api::closeLaunch, vertex::closeLaunch, service.launches)},
                            bucketRoutes(service),
                            machineRoutes(service),
                            storageRoutes(service),
                            jobRoutes(service),
                            endpointServiceRoutes(service),
                            modelServiceRoutes(service),
                            scheduleRoutes(service),
                            metadataRoutes(service),
                            kubeflowRoutes(service)});
    for (const char* method : {"GET", "POST", "PUT", "PATCH", "DELETE"})
        routes.push_back(cloudRoute(service, method, "(.*)", Role::Viewer, vertex::refuseUnknown));
    return routes;
}
