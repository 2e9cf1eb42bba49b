#include "features/access/feature.h"
#include "pipeline/names.h"
#include "protocol/secrets.h"
#include "store/access.h"

namespace trainyard {
namespace {

api::CallerIdentity getCaller(const api::NoParams& /*asked*/, const Request& request)
{
    return {request.caller.name, request.caller.role};
}

std::vector<api::TokenEntry> listTokens(Database& database, const api::NoParams& /*asked*/)
{
    return Access(database).tokens();
}

api::IssuedToken addToken(Database& database, const api::AddToken& asked)
{
    constexpr std::size_t kDigits = 64;
    if (const auto fault = identifierFault(asked.name))
        throw badInput(*fault);
    const auto* named = std::ranges::find(kRoleNames, lowered(asked.body.role));
    if (named == kRoleNames.end())
        throw badInput("`role` is viewer, runner, promoter or admin.");
    const auto role = static_cast<Role>(named - kRoleNames.begin());
    const std::string token = asked.body.token.value_or(randomHex(kDigits));
    if (!isDigest(token))
        throw badInput(phrase("A token is %1 random hexadecimal digits.", kDigits));
    Access(database).addToken(asked.name, role, token);
    return {asked.name, role, token};
}

std::vector<api::TokenEntry> revokeToken(Database& database, const api::TokenRef& asked)
{
    Access access(database);
    access.revokeToken(asked.name);
    return access.tokens();
}

std::vector<api::AuditEntry> listAudit(Database& database, const api::ListAudit& asked)
{
    return Access(database).audit(asked.limit.value_or(100), asked.before.value_or(INT64_MAX));
}

Strings listProtectedAliases(Database& database, const api::NoParams& /*asked*/)
{
    return Access(database).protectedAliases();
}

Strings setProtection(bool protect, Storage& storage, const api::AliasProtection& asked)
{
    if (const auto fault = aliasFault(asked.alias))
        throw badInput(*fault);
    Access access(storage.database);
    // This throws if there is no such model, since a misspelt name would protect nothing.
    if (!access.isProtected(asked.name, asked.alias))
        storage.registry.model(asked.name);
    access.protect(asked.name, asked.alias, protect);
    return access.protectedAliases();
}

Strings listSecrets(const Workspace& workspace, const api::NoParams& /*asked*/)
{
    return Secrets(workspace.root()).names();
}

Strings setSecret(const Workspace& workspace, const api::SetSecret& asked)
{
    const Secrets secrets(workspace.root());
    secrets.set(asked.name, asked.body.value);
    return secrets.names();
}

Strings deleteSecret(const Workspace& workspace, const api::SecretRef& asked)
{
    const Secrets secrets(workspace.root());
    secrets.remove(asked.name);
    return secrets.names();
}

} // namespace

Routes accessRoutes(Storage& storage)
{
    return {
        serve(api::getCaller, getCaller),
        serveOnMainThread(api::listTokens, listTokens, storage.database),
        serveOnMainThread(api::addToken, addToken, storage.database),
        serveOnMainThread(api::revokeToken, revokeToken, storage.database),
        serveOnMainThread(api::listAudit, listAudit, storage.database),
        serveOnMainThread(api::listProtectedAliases, listProtectedAliases, storage.database),
        serveOnMainThread(api::protectAlias, std::bind_front(setProtection, true), storage),
        serveOnMainThread(api::unprotectAlias, std::bind_front(setProtection, false), storage),
        serve(api::listSecrets, listSecrets, storage.workspace),
        serveOnMainThread(api::setSecret, setSecret, storage.workspace),
        serveOnMainThread(api::deleteSecret, deleteSecret, storage.workspace),
    };
}

} // namespace trainyard
