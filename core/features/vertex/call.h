#pragma once

#include "features/vertex/messages.h"
#include "features/vertex/service.h"
#include "store/cloud_store.h"

namespace trainyard::vertex {

// A request that has no counterpart here. The message says what to use in its place.
class Unsupported : public Error {
public:
    explicit Unsupported(const std::string& advice) : Error(ErrorCode::BadInput, advice) {}
};

// The stored resources, for any thread but the main one.
class Resources {
public:
    explicit Resources(Database& database) : m_database(database) {}

    std::optional<CloudResource> find(const std::string& collection, const std::string& id) const;
    // Throws if there is none.
    CloudResource get(const std::string& collection, const std::string& id) const;
    std::vector<CloudResource> all(const std::string& collection) const;
    CloudResource save(CloudResource resource) const;
    void remove(const CloudResource& resource) const;

private:
    Database& m_database;
};

// One request of a foreign client, on a thread of the server.
struct Call {
    Call(Service& parts, const Request& received);

    // Calls one of the engine's own routes, as the same caller.
    template <typename Params, typename Answer>
    Answer ask(const api::Route<Params, Answer>& route, const std::type_identity_t<Params>& params = {}) const
    {
        return api::decode<Answer>(
            askUntyped(route, api::writeRequest(route, api::codecOf<Params>(), &params)));
    }
    // Returns nothing in place of throwing NotFound.
    template <typename Params, typename Answer>
    std::optional<Answer> lookUp(const api::Route<Params, Answer>& route,
                                 const std::type_identity_t<Params>& params) const
    {
        try {
            return ask(route, params);
        } catch (const Error& error) {
            if (error.code() != ErrorCode::NotFound)
                throw;
            return std::nullopt;
        }
    }
    void require(Role role) const;

    // The text of a (group) of the route's own pattern, from 0.
    std::string part(int group = 0) const;
    std::string nameOf(const std::string& collection, const std::string& id) const;
    // An operation that is done. `type` is the name of the response's message, or empty for none.
    Json operation(const std::string& type = {}, Json response = Json::object()) const;
    // Filters and sorts as the query says.
    Json listing(const std::string& field, std::vector<Json> items) const;

    Service& service;
    const Request& request;
    Resources resources;
    Launch launch;
    int firstGroup = 1;
    // For the script's user.
    Strings notes;
    std::string link;

private:
    Json askUntyped(const api::RouteSpec& route, const api::Message& message) const;
};

using CallHandler = std::function<Response(Call&)>;

// `pattern` is a regular expression for what follows /cloud/.
BoundRoute cloudRoute(Service& service, const std::string& method, const std::string& pattern, Role role,
                      const CallHandler& handler);
// Here it follows /cloud/v1/projects/PROJECT/locations/LOCATION/.
BoundRoute vertexRoute(Service& service, const std::string& method, const std::string& pattern, Role role,
                       const CallHandler& handler);
BoundRoute routine(BoundRoute route);

Routes jobRoutes(Service& service);
Routes scheduleRoutes(Service& service);
Routes modelServiceRoutes(Service& service);
Routes endpointServiceRoutes(Service& service);
Routes metadataRoutes(Service& service);
Routes storageRoutes(Service& service);
Routes kubeflowRoutes(Service& service);
Routes bucketRoutes(Service& service);
Routes machineRoutes(Service& service);

} // namespace trainyard::vertex
