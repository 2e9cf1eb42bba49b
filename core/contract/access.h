#pragma once

#include "contract/route.h"

namespace trainyard::api {

struct CallerIdentity {
    std::string name; // empty for the owner
    Role role = Role::Viewer;
};

struct TokenEntry {
    std::string name;
    Role role = Role::Viewer;
    double created = 0;
};

struct TokenSettings {
    std::string role;         // a Role's name, in either case
    IfSet<std::string> token; // 64 hexadecimal digits. A client that chooses them can repeat the request
};

struct AddToken {
    std::string name;
    TokenSettings body;
};

struct IssuedToken {
    std::string name;
    Role role = Role::Viewer;
    std::string token; // the engine keeps only its digest
};

struct TokenRef {
    std::string name;
};

struct AuditEntry {
    std::int64_t id = 0;
    double time = 0;
    std::string caller;
    std::string role;
    std::string method;
    std::string path;
    int status = 0;
};

struct ListAudit {
    Whole<1> limit;             // Default: 100
    Whole<0, INT64_MAX> before; // only entries with a lower id
};

struct AliasProtection {
    std::string name; // of the model
    std::string alias;
};

struct SecretRef {
    std::string name;
};

struct SecretValue {
    Required<std::string> value;
};

struct SetSecret {
    std::string name;
    SecretValue body;
};

inline constexpr Route<NoParams, CallerIdentity> getCaller{Method::Get, "/caller", Role::Viewer,
                                                           "The name and role of the request's token"};
inline constexpr Route<NoParams, std::vector<TokenEntry>> listTokens{Method::Get, "/tokens", Role::Admin,
                                                                     "Lists the named tokens"};
inline constexpr Route<AddToken, IssuedToken> addToken{Method::Put, "/tokens/:name", Role::Admin,
                                                       "Makes a token"};
inline constexpr Route<TokenRef, std::vector<TokenEntry>> revokeToken{
    Method::Delete, "/tokens/:name", Role::Admin, "Revokes a token, and lists the rest"};
inline constexpr Route<ListAudit, std::vector<AuditEntry>> listAudit{
    Method::Get, "/audit", Role::Admin, "Lists changes and refusals, newest first"};

// These three give all protected aliases, each as MODEL@ALIAS.
inline constexpr Route<NoParams, Strings> listProtectedAliases{
    Method::Get, "/protected-aliases", Role::Viewer, "Lists the aliases that only promoters may move"};
inline constexpr Route<AliasProtection, Strings> protectAlias{
    Method::Put, "/registered-models/:name/aliases/:alias/protection", Role::Admin,
    "Lets only promoters move an alias"};
inline constexpr Route<AliasProtection, Strings> unprotectAlias{
    Method::Delete, "/registered-models/:name/aliases/:alias/protection", Role::Admin,
    "Lets runners move an alias again"};

// These three give the names of all secrets, and never a value.
inline constexpr Route<NoParams, Strings> listSecrets{Method::Get, "/secrets", Role::Runner,
                                                      "Lists the secrets' names"};
inline constexpr Route<SetSecret, Strings> setSecret{Method::Put, "/secrets/:name", Role::Admin,
                                                     "Sets a secret"};
inline constexpr Route<SecretRef, Strings> deleteSecret{Method::Delete, "/secrets/:name", Role::Admin,
                                                        "Removes a secret"};

} // namespace trainyard::api
