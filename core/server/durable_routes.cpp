#include "server/durable_routes.h"

#include "base/text.h"
#include "store/durability.h"

namespace trainyard {
namespace {

// An upload counts once something names it. A script logs too often to wait; the regular sync covers that.
bool acknowledgesChange(const BoundRoute& route)
{
    if (route.method == "GET" || route.role == Role::Viewer || route.routine ||
        route.pattern.starts_with("/artifacts/"))
        return false;
    return std::ranges::none_of(std::array{"/plans", "/engine/stop", "/gc", "/log-metric", "/log-batch",
                                           "/log-parameter", "/set-tag", "/search"},
                                [&](const char* ending) { return route.pattern.ends_with(ending); });
}

bool tellsOfRuns(const BoundRoute& route)
{
    return route.pattern == "/events" || route.pattern == "/runs" || route.pattern == "/runs/:run";
}

Response::Stream syncingBeforeEachPiece(Response::Stream next, const Workspace& workspace)
{
    return [next = std::move(next), &workspace]() -> std::optional<std::string> {
        auto piece = next();
        try {
            syncIfRequired(workspace);
        } catch (const Error& error) {
            std::fprintf(stderr, "%s\n", error.what());
            return std::nullopt;
        }
        return piece;
    };
}

} // namespace

Routes answeringDurably(Routes routes, const Workspace& workspace)
{
    for (auto& route : routes) {
        const bool changes = acknowledgesChange(route);
        if (!changes && !tellsOfRuns(route))
            continue;
        route.handle = [handle = std::move(route.handle), changes, &workspace](const Request& request) {
            Response response = handle(request);
            if (changes)
                requireSyncBeforeAnswers();
            syncIfRequired(workspace);
            if (response.stream)
                response.stream = syncingBeforeEachPiece(std::move(response.stream), workspace);
            return response;
        };
    }
    return routes;
}

} // namespace trainyard
