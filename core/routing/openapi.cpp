#include "routing/openapi.h"

#include "contract/conventions.h"
#include "contract/events.h"

namespace trainyard {
namespace {

using api::ParamPlace;

// A regular expression in a foreign route stands for a path.
std::string pathOf(const BoundRoute& route)
{
    Strings segments = split(route.pattern, '/');
    for (auto& segment : segments)
        segment = segment.starts_with(':') ? "{" + segment.substr(1) + "}"
                  : segment == "(.+)"      ? "{path}"
                                           : segment;
    return (route.pattern.starts_with(kMlflowPrefix) ? "" : kApiPrefix) + join(segments, "/");
}

// Such as get_runs_run_details. Generated clients name their functions after it.
std::string operationIdOf(const BoundRoute& route)
{
    std::string id = lowered(route.method) + replaced(replaced(route.pattern, ":", ""), "(.+)", "path");
    std::ranges::replace_if(id, [](char c) { return std::isalnum(c) == 0; }, '_');
    return id;
}

// Several forms of a route share an operation, so what is there already stays.
void addParameter(Json& operation, const Json& parameter)
{
    Json& known = operation["parameters"];
    const auto same =
        std::ranges::find(known, parameter.at("name"), [](const Json& other) { return other.at("name"); });
    if (same == known.end())
        known.push_back(parameter);
}

void addContent(Json& holder, const std::string& mediaType, const Json& schema)
{
    Json& known = holder["content"][mediaType]["schema"];
    known = known.is_null() || known == schema ? schema : Json{{"anyOf", Json::array({known, schema})}};
}

void describeRequest(const RouteTypes& types, api::Schemas& schemas, Json& operation)
{
    for (const auto& field : api::fieldsOf(types.params())) {
        const ParamPlace place = api::placeOf(*types.spec, field);
        const Json schema = field.codec().schema(schemas);
        if (place == ParamPlace::Body || place == ParamPlace::Upload) {
            addContent(operation["requestBody"],
                       place == ParamPlace::Body ? "application/json" : "application/octet-stream", schema);
            continue;
        }
        Json parameter = {
            {"name", field.name}, {"in", place == ParamPlace::Path ? "path" : "query"}, {"schema", schema}};
        if (place == ParamPlace::Path ||
            (field.codec().presence() == api::Codec::Presence::Required && types.spec->when.empty()))
            parameter["required"] = true;
        if (member(schema, "type") == "array")
            parameter["explode"] = false;
        addParameter(operation, parameter);
    }
    if (const Strings condition = split(types.spec->when, '='); condition.size() == 2)
        addParameter(operation, {{"name", condition[0]},
                                 {"in", "query"},
                                 {"schema", {{"type", "string"}, {"enum", {condition[1]}}}}});
}

void describeAnswer(const RouteTypes& types, api::Schemas& schemas, Json& operation)
{
    const api::RouteSpec& spec = *types.spec;
    if (spec.when.empty())
        operation["summary"] = spec.summary;
    else
        operation["description"] =
            trimmed(phrase("%1 With `%2`: %3.", operation.value("description", ""), spec.when, spec.summary));
    Json& success = operation["responses"]["200"];
    success["description"] = "Success";
    const bool isText = std::string_view(types.mediaType).starts_with("text/");
    addContent(success, types.mediaType,
               types.answer ? types.answer().schema(schemas)
               : isText     ? Json{{"type", "string"}}
                            : api::codecOf<api::Upload>().schema(schemas));
    operation["responses"]["default"] = {{"$ref", "#/components/responses/refusal"}};
}

void describeForeign(const std::string& path, Json& operation)
{
    operation["tags"] = {"mlflow"};
    operation["responses"]["default"] = {{"description", "As in MLflow's REST API"}};
    for (const auto& segment : split(path, '/')) {
        if (segment.starts_with('{'))
            addParameter(operation, {{"name", segment.substr(1, segment.size() - 2)},
                                     {"in", "path"},
                                     {"required", true},
                                     {"schema", {{"type", "string"}}}});
    }
}

} // namespace

Json openApiOf(const Routes& all)
{
    // Google and Kubeflow describe their own protocols.
    Routes routes = all;
    std::erase_if(routes, [](const BoundRoute& route) { return route.pattern.starts_with(kCloudPrefix); });
    Json document = Json::parse(R"({
        "openapi": "3.1.0",
        "info": {"title": "Trainyard", "version": "1",
                 "description": "`x-role` is the least role that a token needs. api.md explains the fields."},
        "servers": [{"url": "http://127.0.0.1:{port}", "variables": {
            "port": {"default": "0", "description": "As `trainyard engine start` prints it"}}}],
        "security": [{"token": []}],
        "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}}})");
    const auto operationOf = [&](const BoundRoute& route) -> Json& {
        return document["paths"][pathOf(route)][lowered(route.method)];
    };
    // Requests first: a struct that goes both ways must not require what a request may leave out.
    api::Schemas schemas{.ofRequest = true};
    for (const auto& route : routes) {
        operationOf(route)["operationId"] = operationIdOf(route);
        operationOf(route)["x-role"] = roleName(route.role);
        if (route.types.spec)
            describeRequest(route.types, schemas, operationOf(route));
        else
            describeForeign(pathOf(route), operationOf(route));
    }
    schemas.ofRequest = false;
    for (const auto& route : routes) {
        if (route.types.spec)
            describeAnswer(route.types, schemas, operationOf(route));
    }
    Json& refusal = document["components"]["responses"]["refusal"];
    refusal["description"] = "Bad input (400), no valid token (401), too low a role (403), not found (404), "
                             "a conflict (409) or too large (413)";
    addContent(refusal, "application/json", api::codecOf<api::Refusal>().schema(schemas));
    const Json event = api::eventSchema(schemas);
    schemas.named["Event"] = event;
    document["components"]["schemas"] = schemas.named;
    return document;
}

} // namespace trainyard
