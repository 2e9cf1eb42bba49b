#include "features/registry/feature.h"
#include "features/registry/registration.h"
#include "features/registry/registry_views.h"
#include "qt/background.h"

namespace trainyard {
namespace {

using Reading = std::function<Json(Reader&, const Request&)>;
using Change = std::function<Json(Registry&, const Request&, const Json&)>;

Json listModels(Reader& reader, const Request&)
{
    Json models = Json::array();
    for (const auto& model : reader.registry.models())
        models.push_back(modelView(model));
    return models;
}

Json history(Reader& reader, const Request& request)
{
    Json entries = Json::array();
    for (const auto& entry : reader.registry.history(
             request.path.at("name"), request.text("alias"), request.integer("limit", 0).value_or(INT64_MAX),
             request.integer("before", 0, INT64_MAX).value_or(INT64_MAX)))
        entries.push_back(historyView(entry));
    return entries;
}

Json aliasAt(Reader& reader, const Request& request)
{
    const std::string& name = request.path.at("name");
    const std::string& alias = request.path.at("alias");
    const auto time = request.text("at").empty() ? std::optional(HUGE_VAL) : parseNumber(request.text("at"));
    if (!time || std::isnan(*time))
        throw badInput("`at` is a time in seconds since 1970.");
    // A misspelt name must not read as "no version had it".
    if (!reader.registry.aliasAt(name, alias, HUGE_VAL)) {
        throw Error(ErrorCode::NotFound,
                    phrase("Model '%1' has never had an alias '%2'.%3", name, shortened(alias),
                           suggestion(alias, keysOf(reader.registry.model(name).aliases))));
    }
    const auto entry = reader.registry.aliasAt(name, alias, *time);
    const Json change = entry ? historyView(*entry) : Json();
    return {{"name", name},
            {"alias", alias},
            {"version", member(change, "version")},
            {"deleted", entry && entry->version != 0 && !reader.versions.at(name, entry->version)},
            {"change", change}};
}

Json metricAcrossVersions(Reader& reader, const Request& request)
{
    const std::string name = reader.registry.model(request.path.at("name")).name;
    if (request.text("metric").empty())
        return reader.versions.metricNames(name);
    Json points = Json::array();
    for (const auto& [version, value, table] : reader.versions.metricSeries(name, request.text("metric"))) {
        points.push_back(Json::array({version, value}));
        if (request.text("tables") == "true")
            points.back().push_back(table);
    }
    return points;
}

Json describeModel(Registry& registry, const Request& request, const Json& changes)
{
    registry.describeModel(request.path.at("name"), changes);
    return modelView(registry.model(request.path.at("name")));
}

Json deleteModel(Registry& registry, const Request& request, const Json& body)
{
    registry.removeModel(request.path.at("name"), causeIn(request, body));
    return {{"deleted", request.path.at("name")}};
}

Json removeAlias(Registry& registry, const Request& request, const Json& body)
{
    registry.removeAlias(request.path.at("name"), request.path.at("alias"), causeIn(request, body));
    return modelView(registry.model(request.path.at("name")));
}

} // namespace

Routes registeredModelRoutes(Storage& storage, EventHub& events)
{
    const auto reading = [&](const Reading& read) -> BoundRoute::Handler {
        return [&storage, read](const Request& request) {
            Reader reader(storage.workspace);
            return read(reader, request);
        };
    };
    const auto changing = [&](const Change& change) {
        return onMainThreadWithJson([&storage, &events, change](const Request& request, const Json& body) {
            Json answer = change(storage.registry, request, body);
            events.modelsChanged();
            return answer;
        });
    };
    return {
        {"GET", "/registered-models", Role::Viewer, reading(listModels)},
        {"GET", "/registered-models/:name", Role::Viewer, reading([](Reader& reader, const Request& request) {
             return modelView(reader.registry.model(request.path.at("name")));
         })},
        {"PATCH", "/registered-models/:name", Role::Runner, changing(describeModel)},
        {"DELETE", "/registered-models/:name", Role::Promoter, changing(deleteModel)},
        {"GET", "/registered-models/:name/history", Role::Viewer, reading(history)},
        {"GET", "/registered-models/:name/metrics", Role::Viewer, reading(metricAcrossVersions)},
        {"GET", "/registered-models/:name/aliases/:alias", Role::Viewer, reading(aliasAt)},
        {"DELETE", "/registered-models/:name/aliases/:alias", Role::Runner, changing(removeAlias)},

    };
}

} // namespace trainyard
