#include "routing/route.h"

#include "base/text.h"
#include "qt/background.h"
#include "store/records.h"

#include <fcntl.h>

namespace trainyard {

Json Request::json() const
{
    constexpr std::size_t kMaxBytes = std::size_t{256} * 1024 * 1024;
    std::string body;
    readBody([&](std::string_view bytes) {
        if (body.size() + bytes.size() > kMaxBytes)
            throw Error(ErrorCode::TooLarge,
                        phrase("A JSON request may have %1 MB at most.", kMaxBytes >> 20U));
        body += bytes;
    });
    Json value = parseJson(body.empty() ? "{}" : body, "The request");
    if (!value.is_object())
        throw badInput("The request must be a JSON object.");
    return value;
}

std::unique_ptr<TemporaryPath> Request::saveBody(const fs::path& folder) const
{
    auto saved = std::make_unique<TemporaryPath>(folder);
    const auto file = openFile(saved->path(), O_WRONLY | O_CREAT | O_EXCL);
    readBody([&](std::string_view bytes) { writeAll(file, bytes, saved->path()); });
    return saved;
}

std::string Request::text(const std::string& name) const
{
    const auto found = query.find(name);
    return found == query.end() ? "" : found->second;
}

std::optional<std::int64_t> Request::integer(const std::string& name, std::int64_t least,
                                             std::int64_t most) const
{
    if (text(name).empty())
        return std::nullopt;
    const auto value = parseInteger(text(name));
    if (!value || *value < least || *value > most)
        throw badInput(phrase("`%1` must be a whole number from %2 to %3.", name, least, most));
    return value;
}

Response Response::file(std::string type, const fs::path& path, const std::shared_ptr<void>& owner)
{
    return {std::move(type),
            [path, owner, offset = std::uint64_t{0}]() mutable -> std::optional<std::string> {
                std::string piece = readRange(path, offset, std::size_t{256} * 1024);
                offset += piece.size();
                return piece.empty() ? std::nullopt : std::optional(std::move(piece));
            }};
}

Route::Handler onMainThread(Route::Handler handler)
{
    return [handler = std::move(handler)](const Request& request) {
        return callOnMainThread([&] { return handler(request); });
    };
}

Route::Handler onMainThreadWithJson(std::function<Response(const Request&, const Json&)> handler)
{
    return [handler = std::move(handler)](const Request& request) {
        const Json body = request.json();
        return callOnMainThread([&] { return handler(request, body); });
    };
}

int chosenAttempt(const StepRecord& step, const Request& request)
{
    if (step.attempts == 0)
        throw Error(ErrorCode::NotFound,
                    phrase("Step '%1' has not run: it is %2.", step.name, stateName(step.state)));
    return static_cast<int>(request.integer("attempt", 1, step.attempts).value_or(step.attempts));
}

Routes workspaceRoutes(Engine& engine)
{
    Routes all;
    for (const auto group :
         {upkeepRoutes,  runRoutes,      tableRoutes,      logRoutes,        stepFileRoutes,
          chartRoutes,   batchRoutes,    importRoutes,     mlflowRoutes,     modelRoutes,
          uploadRoutes,  artifactRoutes, comparisonRoutes, differenceRoutes, studyRoutes,
          triggerRoutes, targetRoutes,   accessRoutes,     endpointRoutes,   noticeRoutes})
        std::ranges::move(group(engine), std::back_inserter(all));
    return all;
}

} // namespace trainyard
