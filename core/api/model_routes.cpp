#include "api/route.h"
#include "engine/batch_prediction.h"
#include "engine/engine.h"
#include "engine/lineage.h"
#include "engine/views.h"
#include "pipeline/names.h"
#include "tasks/background.h"

#include <fcntl.h>

namespace trainyard {
namespace {

ModelVersion versionOf(Services& services, const Request& request)
{
    return services.registry.resolve(request.path.at("model"));
}

Response listVersions(Services& services, const Request& request)
{
    Json versions = Json::array();
    for (const auto& version : services.registry.versions(request.text("name")))
        versions.push_back(versionView(services, version));
    return versions;
}

Response moveAlias(Services& services, const Request& request)
{
    const std::string& alias = request.path.at("alias");
    if (const auto fault = aliasFault(alias))
        throw badInput(*fault);
    const ModelVersion version = versionOf(services, request);
    services.registry.setAlias(version, alias);
    services.events.publish({}, [] { return Json{{"type", "models"}}; });
    return versionView(services, services.registry.resolve(phrase("%1@%2", version.name, alias)));
}

Response predict(Services& services, const Request& request)
{
    const auto folder = std::make_shared<TemporaryPath>(services.workspace.scratch());
    fs::create_directory(folder->path());
    auto readOptions = request.query;
    const auto name = readOptions.extract("name");
    const JobInput rows{folder->path() / "rows", {}, name ? name.mapped() : "The file"};
    const auto file = openFile(rows.path, O_WRONLY | O_CREAT);
    request.readBody([&](std::string_view bytes) { writeAll(file, bytes, rows.path); });

    const ModelVersion model = callOnMainThread([&] { return versionOf(services, request); });
    return Response::file("text/csv", predictFile(services, model, rows, readOptions, folder->path()),
                          folder);
}

} // namespace

Routes modelRoutes(Engine& engine)
{
    Services& services = engine.services();
    return {
        {"GET", "/models", Role::Viewer, onMainThread(std::bind_front(listVersions, std::ref(services)))},
        {"GET", "/models/:model", Role::Viewer, onMainThread([&](const Request& request) {
             return versionView(services, versionOf(services, request));
         })},
        {"GET", "/models/:model/lineage", Role::Viewer, onMainThread([&](const Request& request) {
             return lineageOf(services, services.runs.step(versionOf(services, request).step));
         })},
        {"PUT", "/models/:model/aliases/:alias", Role::Promoter,
         onMainThread(std::bind_front(moveAlias, std::ref(services)))},
        {"POST", "/models/:model/predictions", Role::Runner, std::bind_front(predict, std::ref(services))},
    };
}

} // namespace trainyard
