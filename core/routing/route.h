#pragma once

#include "base/files.h"
#include "contract/route.h"
#include "qt/background.h"

namespace trainyard {

// Routes that start like this speak MLflow's protocol, and also take the tracking token.
constexpr std::string_view kMlflowPrefix = "/api/2.0/mlflow";

// Routes that start like this speak the protocols of Vertex AI, Cloud Storage and Kubeflow.
constexpr std::string_view kCloudPrefix = "/cloud/";

struct Request {
    // By the :name in the route. The first (group) is stored as "rest", and the others under their numbers.
    std::map<std::string, std::string> path;
    std::map<std::string, std::string> query;
    std::function<void(const ByteSink&)> readBody;
    std::string tokenScope; // the step's process that a tracking token was made for
    int clientPort = 0;
    int serverPort = 0;
    Caller caller;
    std::string token;
    std::string method;
    std::string target;                                         // the path, decoded
    std::function<std::string(const std::string& name)> header; // gives an empty text for an absent one

    Json json() const;
    std::unique_ptr<TemporaryPath> saveBody(const fs::path& folder) const;
    std::string text(const std::string& name) const;
};

struct Response {
    // Returns the next piece of the body, or nothing at its end.
    using Stream = std::function<std::optional<std::string>()>;

    Response(const Json& value) : body(jsonText(value)) {}
    Response(std::string type, std::string bytes) : contentType(std::move(type)), body(std::move(bytes)) {}
    Response(std::string type, Stream source) : contentType(std::move(type)), stream(std::move(source)) {}

    // `owner` is kept until the file has been sent.
    static Response file(std::string type, const fs::path& path, const std::shared_ptr<void>& owner = {});

    std::string contentType = "application/json";
    std::string body;
    Stream stream;
    std::vector<std::string> warnings; // sent as headers
    // These three are for a foreign API.
    int status = 200;
    std::map<std::string, std::string> headers;
    std::shared_ptr<FileDescriptor> download; // in place of the body; the client may ask for a range of it
};

// What the OpenAPI document says about a route. It is empty for a route of a foreign API, such as MLflow's.
struct RouteTypes {
    const api::RouteSpec* spec = nullptr;
    api::CodecSource params = nullptr;
    api::CodecSource answer = nullptr; // null unless it is JSON
    const char* mediaType = "application/json";
};

// A route with its handler.
struct BoundRoute {
    using Handler = std::function<Response(const Request&)>;

    std::string method;
    std::string pattern; // under /api/v1, unless it is a foreign API's
    Role role;           // the lowest role that may call the route
    Handler handle;      // called on a thread of the server
    RouteTypes types;
    bool routine = false; // it is called too often to be audited, or to wait for the disk
};

using Routes = std::vector<BoundRoute>;

Routes joined(const std::vector<Routes>& groups);

// Runs the handler on the main thread. For a foreign API's handlers that use the database and read no body.
BoundRoute::Handler onMainThread(BoundRoute::Handler handler);
// Like onMainThread(), for handlers with a JSON body. The body is read first.
BoundRoute::Handler onMainThreadWithJson(std::function<Response(const Request&, const Json&)> handler);

namespace detail {

template <bool OnMainThread, typename Params, typename Answer, typename Handler, typename... Used>
BoundRoute bindRoute(const api::Route<Params, Answer>& route, Handler handler, Used&... used)
{
    const auto handle = [&route, handler, &used...](const Request& request) -> Response {
        Params params{};
        api::readRequest(
            route, api::codecOf<Params>(), request.path, request.query, [&] { return request.json(); },
            &params);
        const auto call = [&] {
            if constexpr (std::is_invocable_v<Handler, Used&..., const Params&, const Request&>)
                return handler(used..., std::as_const(params), request);
            else
                return handler(used..., std::as_const(params));
        };
        auto answer = OnMainThread ? callOnMainThread(call) : call();
        if constexpr (std::is_same_v<decltype(answer), Response>) {
            return answer;
        } else {
            static_assert(std::is_same_v<decltype(answer), Answer>, "A handler returns its route's answer.");
            return api::encode(answer);
        }
    };
    RouteTypes types{&route, api::codecOf<Params>};
    if constexpr (api::RawAnswer<Answer>)
        types.mediaType = Answer::kMediaType;
    else
        types.answer = api::codecOf<Answer>;
    return {api::methodName(route.method), std::string(route.path), route.role, handle, types};
}

} // namespace detail

// Binds `handler(used..., params)`, which may take the Request last. It runs on a thread of the server, and
// returns the route's answer, or a Response for a file or a stream. `used` must outlive the server.
template <typename Route, typename Handler, typename... Used>
BoundRoute serve(const Route& route, Handler handler, Used&... used)
{
    return detail::bindRoute<false>(route, std::move(handler), used...);
}

// Like serve(), for a quick handler that must run on the main thread.
template <typename Route, typename Handler, typename... Used>
BoundRoute serveOnMainThread(const Route& route, Handler handler, Used&... used)
{
    return detail::bindRoute<true>(route, std::move(handler), used...);
}

} // namespace trainyard
