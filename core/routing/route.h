#pragma once

#include "base/files.h"
#include "base/json.h"
#include "contract/caller.h"

#include <map>
#include <optional>

namespace trainyard {

class Engine;
struct StepRecord;

// Routes that start like this speak MLflow's protocol, and also take the tracking token.
constexpr std::string_view kMlflowPrefix = "/api/2.0/mlflow";

struct Request {
    std::map<std::string, std::string> path; // by the :name in the route; a (group) is "rest"
    std::map<std::string, std::string> query;
    std::function<void(const ByteSink&)> readBody;
    std::string tokenScope; // the step's process that a tracking token was made for
    int clientPort = 0;
    int serverPort = 0;
    Caller caller;
    std::string token;

    Json json() const;
    std::unique_ptr<TemporaryPath> saveBody(const fs::path& folder) const;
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
    std::vector<std::string> warnings; // sent as headers
};

struct Route {
    using Handler = std::function<Response(const Request&)>;

    std::string method;
    std::string pattern; // under /api/v1, unless it is one of MLflow's
    Role role;           // the least that a token must have
    Handler handle;      // called on a thread of the server
};

using Routes = std::vector<Route>;

// For handlers that use the database and read no body.
Route::Handler onMainThread(Route::Handler handler);
// The same for those with a JSON body, which is read first.
Route::Handler onMainThreadWithJson(std::function<Response(const Request&, const Json&)> handler);
// `attempt`, or else the last one. Throws if the step has not run.
int chosenAttempt(const StepRecord& step, const Request& request);

Routes accessRoutes(Engine& engine);
Routes endpointRoutes(Engine& engine);
Routes noticeRoutes(Engine& engine);
Routes targetRoutes(Engine& engine);
Routes runRoutes(Engine& engine);
Routes tableRoutes(Engine& engine);
Routes stepFileRoutes(Engine& engine);
Routes logRoutes(Engine& engine);
Routes chartRoutes(Engine& engine);
Routes batchRoutes(Engine& engine);
Routes importRoutes(Engine& engine);
Routes mlflowRoutes(Engine& engine);
Routes modelRoutes(Engine& engine);
Routes artifactRoutes(Engine& engine);
Routes comparisonRoutes(Engine& engine);
Routes differenceRoutes(Engine& engine);
Routes studyRoutes(Engine& engine);
Routes triggerRoutes(Engine& engine);
Routes upkeepRoutes(Engine& engine);
Routes uploadRoutes(Engine& engine);
// All of those.
Routes workspaceRoutes(Engine& engine);

} // namespace trainyard
