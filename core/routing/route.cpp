#include "routing/route.h"

#include "base/text.h"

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

Response Response::file(std::string type, const fs::path& path, const std::shared_ptr<void>& owner)
{
    return {std::move(type),
            [path, owner, offset = std::uint64_t{0}]() mutable -> std::optional<std::string> {
                std::string piece = readRange(path, offset, std::size_t{256} * 1024);
                offset += piece.size();
                return piece.empty() ? std::nullopt : std::optional(std::move(piece));
            }};
}

BoundRoute::Handler onMainThread(BoundRoute::Handler handler)
{
    return [handler = std::move(handler)](const Request& request) {
        return callOnMainThread([&] { return handler(request); });
    };
}

BoundRoute::Handler onMainThreadWithJson(std::function<Response(const Request&, const Json&)> handler)
{
    return [handler = std::move(handler)](const Request& request) {
        const Json body = request.json();
        return callOnMainThread([&] { return handler(request, body); });
    };
}

Routes joined(const std::vector<Routes>& groups)
{
    Routes all;
    for (const auto& group : groups)
        all.insert(all.end(), group.begin(), group.end());
    return all;
}

} // namespace trainyard
