#include "features/access/feature.h"
#include "pipeline/names.h"
#include "protocol/secrets.h"
#include "store/access.h"

namespace trainyard {
namespace {

Response addToken(Storage& storage, const Request& request, const Json& body)
{
    constexpr std::size_t kDigits = 64;
    const std::string& name = request.path.at("name");
    if (const auto fault = identifierFault(name))
        throw badInput(*fault);
    const std::string wanted = lowered(plainText(member(body, "role")));
    const auto* role = std::ranges::find(kRoleNames, wanted);
    if (role == kRoleNames.end())
        throw badInput("`role` is viewer, runner, promoter or admin.");
    // A client that chooses it can repeat the request.
    const std::string token = body.value("token", randomHex(kDigits));
    if (!isDigest(token))
        throw badInput(phrase("A token is %1 random hexadecimal digits.", kDigits));
    Access(storage.database).addToken(name, static_cast<Role>(role - kRoleNames.begin()), token);
    return Json{{"name", name}, {"role", wanted}, {"token", token}};
}

Response setProtection(Storage& storage, bool protect, const Request& request)
{
    const std::string& alias = request.path.at("alias");
    if (const auto fault = aliasFault(alias))
        throw badInput(*fault);
    Access access(storage.database);
    const std::string& model = request.path.at("name");
    // A misspelt name would protect nothing.
    if (!access.isProtected(model, alias))
        storage.registry.model(model);
    access.protect(model, alias, protect);
    return Json(access.protectedAliases());
}

} // namespace

Routes accessRoutes(Storage& storage)
{
    const Secrets secrets(storage.workspace.root());
    const auto access = [&storage] { return Access(storage.database); };
    const auto* protection = "/registered-models/:name/aliases/:alias/protection";
    return {
        {"GET", "/caller", Role::Viewer,
         [](const Request& request) {
             return Json{{"name", request.caller.name}, {"role", roleName(request.caller.role)}};
         }},
        {"GET", "/tokens", Role::Admin, onMainThread([=](const Request&) { return access().tokens(); })},
        {"PUT", "/tokens/:name", Role::Admin,
         onMainThreadWithJson(std::bind_front(addToken, std::ref(storage)))},
        {"DELETE", "/tokens/:name", Role::Admin, onMainThread([=](const Request& request) {
             access().revokeToken(request.path.at("name"));
             return access().tokens();
         })},
        {"GET", "/audit", Role::Admin, onMainThread([=](const Request& request) {
             return access().audit(request.integer("limit", 1).value_or(100),
                                   request.integer("before", 0, INT64_MAX).value_or(INT64_MAX));
         })},
        {"GET", "/protected-aliases", Role::Viewer,
         onMainThread([=](const Request&) { return Json(access().protectedAliases()); })},
        {"PUT", protection, Role::Admin,
         onMainThread(std::bind_front(setProtection, std::ref(storage), true))},
        {"DELETE", protection, Role::Admin,
         onMainThread(std::bind_front(setProtection, std::ref(storage), false))},
        {"GET", "/secrets", Role::Runner, [=](const Request&) { return Json(secrets.names()); }},
        {"PUT", "/secrets/:name", Role::Admin,
         onMainThreadWithJson([=](const Request& request, const Json& body) {
             secrets.set(request.path.at("name"), body.at("value"));
             return Json(secrets.names());
         })},
        {"DELETE", "/secrets/:name", Role::Admin, onMainThread([=](const Request& request) {
             secrets.remove(request.path.at("name"));
             return Json(secrets.names());
         })},
    };
}

} // namespace trainyard
