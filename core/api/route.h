#pragma once

#include "base/files.h"
#include "base/json.h"

#include <map>
#include <optional>

namespace trainyard {

class Engine;

// What a token must be allowed to do. The workspace's own token may do everything.
enum class Role : std::uint8_t { Viewer, Runner, Promoter, Admin };

struct Request {
    std::map<std::string, std::string> path; // by the :name in the route
    std::map<std::string, std::string> query;
    std::function<void(const ByteSink&)> readBody;

    Json json() const;
    std::string text(const std::string& name) const;
    // Throws when the value is there but is not a whole number in that range.
    std::optional<std::int64_t> integer(const std::string& name, std::int64_t least,
                                        std::int64_t most = INT32_MAX) const;
};

struct Response {
    // Gives the next piece of the body; nothing at its end.
    using Stream = std::function<std::optional<std::string>()>;

    Response(const Json& value) : body(jsonText(value)) {}
    Response(std::string type, std::string bytes) : contentType(std::move(type)), body(std::move(bytes)) {}
    Response(std::string type, Stream source) : contentType(std::move(type)), stream(std::move(source)) {}

    // `owner` is kept until the file has been sent.
    static Response file(std::string type, const fs::path& path, const std::shared_ptr<void>& owner = {});

    std::string contentType = "application/json";
    std::string body;
    Stream stream;
};

struct Route {
    using Handler = std::function<Response(const Request&)>;

    std::string method;
    std::string pattern; // under /api/v1
    Role role;
    Handler handle; // called on a thread of the server
};

using Routes = std::vector<Route>;

// For handlers that use the database and read no body.
Route::Handler onMainThread(Route::Handler handler);

Routes runRoutes(Engine& engine);
Routes modelRoutes(Engine& engine);
Routes artifactRoutes(Engine& engine);

} // namespace trainyard
