#include "server/gatekeeper.h"

#include "contract/conventions.h"
#include "features/tracking/tracking_environment.h"
#include "features/triggers/dispatcher.h"
#include "features/vertex/launches.h"
#include "qt/background.h"
#include "store/access.h"

#include <openssl/crypto.h>

namespace trainyard {
namespace {

bool isSameToken(const std::string& given, const std::string& expected)
{
    return given.size() == expected.size() && CRYPTO_memcmp(given.data(), expected.data(), given.size()) == 0;
}

bool isRoutine(const BoundRoute& route)
{
    const auto has = [&](const char* part) { return route.pattern.find(part) != std::string::npos; };
    if (route.pattern.starts_with(kMlflowPrefix))
        return !has("/registered-models/") && !has("/model-versions/");
    return route.routine || route.pattern == "/plans" || route.pattern.starts_with("/artifacts/") ||
           route.pattern.starts_with("/imports/");
}

} // namespace

std::string Gatekeeper::trackingToken() const
{
    return digestOf("tracking " + m_ownerToken);
}

std::optional<Caller> Gatekeeper::identify(const std::string& token, const std::string& method,
                                           const std::string& path) const
{
    using enum Caller::Kind;
    if (const auto launch = path.starts_with(kCloudPrefix) ? m_launches.find(token) : std::nullopt)
        return launch->ofStep() ? launch->caller : identify(launch->starterToken, method, kApiPrefix);
    const bool mlflow = path.starts_with(kMlflowPrefix);
    const auto dot = mlflow ? token.find('.') : std::string::npos;
    const std::string key = token.substr(0, dot);
    if (isSameToken(key, m_ownerToken))
        return Caller{Owner, {}, Role::Admin, true};
    if (mlflow && isSameToken(key, trackingToken()))
        return Caller{Tracking, {}, Role::Promoter, true};
    if (token.empty())
        return std::nullopt;
    return callOnMainThread([&]() -> std::optional<Caller> {
        Access access(m_database);
        if (dot != std::string::npos) {
            const std::string id = token.substr(dot + 1);
            const auto process = parseMlflowRunId(id);
            if (!process || !isSameToken(token, stepToken(trackingToken(), id)))
                return std::nullopt;
            const Access::RunRights rights = access.rightsOf(process->run);
            return Caller{Step, rights.author, Role::Runner, rights.mayPromote};
        }
        if (method == "POST" && path.starts_with(kHookPrefix) &&
            m_triggers.isSecretOf(path.substr(kHookPrefix.size()), token))
            return Caller{Hook, "(webhook)", Role::Runner};
        return access.bearerOf(token);
    });
}

void Gatekeeper::record(const Caller& caller, const BoundRoute& route, const std::string& path,
                        int status) const
{
    if (status != httpStatus(ErrorCode::Forbidden) &&
        (route.role == Role::Viewer || route.method == "GET" || isRoutine(route)))
        return;
    postToMainThread([&database = m_database, caller, method = route.method, path, status] {
        try {
            Access(database).record(caller, method, path, status);
        } catch (const Error& error) {
            // On a full disk, `gc` must still work.
            std::fprintf(stderr, "The audit log lacks %s %s: %s\n", method.c_str(), path.c_str(),
                         error.what());
        }
    });
}

} // namespace trainyard
