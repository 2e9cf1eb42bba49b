#include "contract/model_reference.h"
#include "features/registry/batch_prediction.h"
#include "features/registry/feature.h"
#include "features/registry/lineage.h"
#include "features/registry/lineage_graph.h"
#include "features/registry/registration.h"
#include "qt/background.h"

#include <fcntl.h>

namespace trainyard {
namespace {

ModelVersion versionOf(Registry& registry, const Request& request)
{
    return registry.resolve(request.path.at("model"));
}

Json pageOf(const Storage& storage, Reader& reader, const VersionSearch& search)
{
    Json versions = Json::array();
    for (const auto& version : reader.versions.page(search))
        versions.push_back(versionSummary(storage.artifacts, version));
    return versions;
}

VersionSearch searchIn(const Request& request)
{
    return {request.text("name"),
            parseVersionTerms(request.text("search")),
            request.text("sort"),
            request.text("descending") == "true",
            request.integer("offset", 0).value_or(0),
            request.integer("limit", 0).value_or(INT64_MAX)};
}

Response listVersions(const Storage& storage, const Request& request)
{
    Reader reader(storage.workspace);
    return pageOf(storage, reader, searchIn(request));
}

Response versionTable(const Storage& storage, const Request& request)
{
    const Strings located = request.json().value("locate", Strings());
    const VersionSearch search = searchIn(request);
    Reader reader(storage.workspace);
    return Json{{"versions", pageOf(storage, reader, search)},
                {"matching", reader.versions.count(search)},
                {"positions", reader.versions.positions(search, located)}};
}

Response showVersion(const Storage& storage, const Request& request)
{
    Reader reader(storage.workspace);
    return versionDetails(storage.artifacts, reader.registry, versionOf(reader.registry, request));
}

Response describeVersion(Storage& storage, EventHub& events, const Request& request, const Json& changes)
{
    const ModelVersion version = versionOf(storage.registry, request);
    storage.registry.describe(version, changes);
    events.modelsChanged();
    return versionSummary(storage.artifacts, storage.registry.resolve(version.reference()));
}

Response deleteVersion(Storage& storage, EventHub& events, const Request& request, const Json& body)
{
    // By an alias, a repeated request would delete a second version.
    if (!ModelReference(request.path.at("model")).number())
        throw badInput("Name the version to delete by its number, as in NAME@3.");
    const ModelVersion version = versionOf(storage.registry, request);
    storage.registry.remove(version, causeIn(request, body));
    events.modelsChanged();
    return Json{{"deleted", version.reference()}};
}

Response setAlias(Storage& storage, EventHub& events, const Request& request, const Json& body)
{
    const ModelVersion version = versionOf(storage.registry, request);
    const std::string& alias = request.path.at("alias");
    const auto holder = storage.registry.find(phrase("%1@%2", version.name, alias));
    const Json present = holder ? Json(holder->version) : Json();
    if (body.contains("from") && body.at("from") != present && present != version.version)
        throw Error(
            ErrorCode::Conflict,
            phrase("%1@%2 has moved in the meantime, so it was left where it is.", version.name, alias));
    return versionSummary(storage.artifacts,
                          moveAlias(storage, events, version.reference(), alias, causeIn(request, body)));
}

Response predict(Storage& storage, const Request& request)
{
    const auto folder = std::make_shared<TemporaryPath>(storage.workspace.scratch());
    fs::create_directory(folder->path());
    auto readOptions = request.query;
    const auto name = readOptions.extract("name");
    const auto stored = readOptions.extract("artifact");
    JobInput rows{folder->path() / "rows", {}, name ? name.mapped() : "The file"};
    const auto file = openFile(rows.path, O_WRONLY | O_CREAT);
    request.readBody([&](std::string_view bytes) { writeAll(file, bytes, rows.path); });
    if (stored)
        rows.path = storage.artifacts.path(stored.mapped());

    const ModelVersion model = callOnMainThread([&] { return versionOf(storage.registry, request); });
    const auto [csv, warnings] = predictFile(storage, model, rows, readOptions, folder->path());
    Response answer = Response::file("text/csv", csv, folder);
    answer.warnings = warnings;
    return answer;
}

Routes lineageRoutes(Storage& storage)
{
    return {
        {"GET", "/artifacts/:digest/lineage", Role::Viewer,
         onMainThread([&](const Request& request) { return lineageOf(storage, request.path.at("digest")); })},
        {"GET", "/models/:model/lineage", Role::Viewer,
         [&](const Request& request) {
             Reader reader(storage.workspace);
             return lineageWithPaths(reader, versionOf(reader.registry, request));
         }},
        {"GET", "/models/:model/graph", Role::Viewer,
         [&](const Request& request) {
             Reader reader(storage.workspace);
             return graphOfVersion(reader, versionOf(reader.registry, request));
         }},
        {"GET", "/artifacts/:digest/graph", Role::Viewer,
         [&](const Request& request) {
             storage.artifacts.path(request.path.at("digest"));
             Reader reader(storage.workspace);
             return graphOfContent(reader, request.path.at("digest"), request.text("name"));
         }},
    };
}

} // namespace

ChangeCause causeIn(const Request& request, const Json& body)
{
    const auto text = [&](const char* field) {
        return member(body, field).is_null() ? std::string() : body.at(field).get<std::string>();
    };
    return {.author = request.caller.name.empty() ? text("author") : request.caller.name,
            .note = text("note"),
            .evidence = member(body, "evidence"),
            .mayPromote = request.caller.mayPromote,
            .automatic = request.caller.kind == Caller::Kind::Step};
}

Routes modelRoutes(Storage& storage, EventHub& events)
{
    const auto changing = [&](auto handler) {
        return onMainThreadWithJson(std::bind_front(handler, std::ref(storage), std::ref(events)));
    };
    Routes routes = {
        {"GET", "/models", Role::Viewer, std::bind_front(listVersions, std::cref(storage))},
        {"POST", "/model-table", Role::Viewer, std::bind_front(versionTable, std::cref(storage))},
        {"GET", "/models/:model", Role::Viewer, std::bind_front(showVersion, std::cref(storage))},
        {"PATCH", "/models/:model", Role::Runner, changing(describeVersion)},
        {"DELETE", "/models/:model", Role::Promoter, changing(deleteVersion)},
        {"POST", "/models/:model/allow", Role::Promoter,
         changing([](Storage& shared, EventHub& hub, const Request& request, const Json& body) {
             const ModelVersion version = shared.registry.resolve(request.path.at("model"));
             const bool blocked = shared.registry.allow(version, causeIn(request, body));
             hub.modelsChanged();
             return Json{{"name", version.name}, {"version", version.version}, {"was_blocked", blocked}};
         })},
        {"PUT", "/models/:model/aliases/:alias", Role::Runner, changing(setAlias)},
        {"POST", "/models/:model/predictions", Role::Runner, std::bind_front(predict, std::ref(storage))},
    };
    return joined({routes, lineageRoutes(storage)});
}

} // namespace trainyard
