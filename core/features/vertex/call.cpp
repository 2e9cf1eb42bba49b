#include "features/vertex/call.h"

#include "base/clock.h"
#include "contract/conventions.h"
#include "features/vertex/filter.h"

#include <QByteArray>

namespace trainyard::vertex {
namespace {

constexpr auto kVertexRoot = "(v1|v1beta1)/projects/([^/]+)/locations/([^/]+)/";

Response answered(Call& call, const CallHandler& handler)
{
    try {
        Response response = handler(call);
        constexpr std::size_t kMostNotes = 10;
        call.notes.resize(std::min(call.notes.size(), kMostNotes));
        if (!call.notes.empty())
            response.headers["Trainyard-Notes"] =
                Json(call.notes).dump(-1, ' ', true, Json::error_handler_t::replace);
        if (!call.link.empty())
            response.headers["Trainyard-Link"] = kLinkScheme + call.link;
        return response;
    } catch (const Unsupported& refusal) {
        return failure(501, refusal.what());
    }
}

// A result that depends on what the engine has said cannot be reused.
void noteUse(const Call& call)
{
    const Request& request = call.request;
    const bool readsBucket =
        request.method == "GET" && request.target.find("/storage/v1/b/") != std::string::npos;
    if (readsBucket && request.target.ends_with("/b/" + call.part(0)))
        return;
    const std::string place = phrase("%1/%2%3", call.part(0), call.part(1), request.text("prefix"));
    const auto covers = [&](const std::string& prefix) { return place.starts_with(prefix); };
    if (!(readsBucket && std::ranges::any_of(call.launch.covered, covers)) &&
        fs::is_directory(call.launch.attempt))
        writeFile(call.launch.attempt / "uncacheable", "it called Vertex AI or Cloud Storage");
}

BoundRoute foreignRoute(Service& service, const std::string& method, const std::string& pattern, Role role,
                        const CallHandler& handler, bool hasParent)
{
    return {method, std::string(kCloudPrefix) + pattern, role,
            [&service, handler, hasParent](const Request& request) {
                Call call(service, request);
                if (hasParent) {
                    call.launch.settings.project = request.path.at("2");
                    call.launch.settings.location = request.path.at("3");
                    call.firstGroup = 4;
                }
                if (call.launch.ofStep())
                    noteUse(call);
                return answered(call, handler);
            }};
}

} // namespace

std::optional<CloudResource> Resources::find(const std::string& collection, const std::string& id) const
{
    return callOnMainThread([&] { return CloudStore(m_database).find(collection, id); });
}

CloudResource Resources::get(const std::string& collection, const std::string& id) const
{
    if (auto found = find(collection, id))
        return *found;
    throw Error(ErrorCode::NotFound, phrase("There is no %1/%2.", collection, shortened(id, 200)));
}

std::vector<CloudResource> Resources::all(const std::string& collection) const
{
    return callOnMainThread([&] { return CloudStore(m_database).all(collection); });
}

CloudResource Resources::save(CloudResource resource) const
{
    if (resource.created == 0)
        resource.created = now();
    callOnMainThread([&] { CloudStore(m_database).save(resource); });
    return resource;
}

void Resources::remove(const CloudResource& resource) const
{
    callOnMainThread([&] { CloudStore(m_database).remove(resource.collection, resource.id); });
}

Call::Call(Service& parts, const Request& received)
    : service(parts),
      request(received),
      resources(parts.storage.database),
      launch(parts.launches.find(received.token).value_or(Launch()))
{
    if (launch.environment && !launch.ofStep())
        launch.settings.python =
            QByteArray::fromHex(request.header("Trainyard-Python").c_str()).toStdString();
}

void Call::require(Role role) const
{
    if (request.caller.role < role)
        throw Error(ErrorCode::Forbidden, phrase("This takes the role %1, and the token has the role %2.",
                                                 roleName(role), roleName(request.caller.role)));
}

Json Call::askUntyped(const api::RouteSpec& route, const api::Message& message) const
{
    require(route.role);
    Request inner = request;
    inner.path.clear();
    const Strings names = split(route.path.substr(1), '/');
    for (std::size_t place = 0; place < names.size(); ++place) {
        if (names[place].starts_with(':'))
            inner.path[names[place].substr(1)] = message.segments.at(place);
    }
    inner.query = message.query;
    inner.readBody = [&](const ByteSink& sink) {
        sink(message.body.is_null() ? "" : jsonText(message.body));
    };
    const auto bound =
        std::ranges::find(service.own, &route, [](const BoundRoute& one) { return one.types.spec; });
    return Json::parse(bound->handle(inner).body);
}

std::string Call::part(int group) const
{
    const auto found = request.path.find(firstGroup + group == 1 ? "rest" : toText(firstGroup + group));
    return found == request.path.end() ? "" : found->second;
}

std::string Call::nameOf(const std::string& collection, const std::string& id) const
{
    return phrase("projects/%1/locations/%2/%3/%4", launch.settings.project, launch.settings.location,
                  collection, id);
}

Json Call::operation(const std::string& type, Json response) const
{
    response["@type"] = type.empty() ? "type.googleapis.com/google.protobuf.Empty"
                                     : phrase("type.googleapis.com/google.cloud.aiplatform.%1.%2",
                                              request.path.at("rest"), type);
    return {{"name", nameOf("operations", newNumericId())}, {"done", true}, {"response", response}};
}

Json Call::listing(const std::string& field, std::vector<Json> items) const
{
    keepMatching(items, request.text("filter"));
    sortAsAsked(items, request.text("orderBy"));
    return {{field, items}};
}

BoundRoute cloudRoute(Service& service, const std::string& method, const std::string& pattern, Role role,
                      const CallHandler& handler)
{
    return foreignRoute(service, method, pattern, role, handler, false);
}

BoundRoute vertexRoute(Service& service, const std::string& method, const std::string& pattern, Role role,
                       const CallHandler& handler)
{
    return foreignRoute(service, method, kVertexRoot + pattern, role, handler, true);
}

BoundRoute routine(BoundRoute route)
{
    route.routine = true;
    return route;
}

} // namespace trainyard::vertex
