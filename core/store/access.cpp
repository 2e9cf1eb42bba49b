#include "store/access.h"

#include "base/clock.h"
#include "base/content/digest.h"

namespace trainyard {

void Access::addToken(const std::string& name, Role role, const std::string& token)
{
    if (const auto bearer = bearerOf(token); bearer && bearer->name == name)
        return;
    if (m_database.query("SELECT 1 FROM tokens WHERE name = ?", name).next())
        throw Error(ErrorCode::Conflict, phrase("There is a token '%1' already. Revoke it first.", name));
    m_database.execute("INSERT INTO tokens VALUES (?, ?, ?, ?)", name, static_cast<int>(role),
                       digestOf(token), now());
}

void Access::revokeToken(const std::string& name)
{
    if (!m_database.query("DELETE FROM tokens WHERE name = ? RETURNING 1", name).next())
        throw Error(ErrorCode::NotFound, phrase("There is no token '%1'.", shortened(name)));
}

std::vector<api::TokenEntry> Access::tokens()
{
    std::vector<api::TokenEntry> all;
    for (auto row = m_database.query("SELECT name, role, created FROM tokens ORDER BY name"); row.next();)
        all.push_back({row.text(0), static_cast<Role>(row.integer(1)), row.number(2)});
    return all;
}

std::optional<Caller> Access::bearerOf(const std::string& token)
{
    auto row = m_database.query("SELECT name, role FROM tokens WHERE digest = ?", digestOf(token));
    if (!row.next())
        return std::nullopt;
    const auto role = static_cast<Role>(row.integer(1));
    return Caller{Caller::Kind::Named, row.text(0), role, role >= Role::Promoter};
}

void Access::grant(const std::string& run, const RunRights& rights)
{
    m_database.execute("INSERT OR IGNORE INTO run_rights VALUES (?, ?, ?, ?)", run, rights.author,
                       static_cast<int>(rights.mayPromote), rights.parent);
}

Access::RunRights Access::rightsOf(const std::string& run)
{
    auto row = m_database.query("SELECT author, may_promote, parent FROM run_rights WHERE run = ?", run);
    return row.next() ? RunRights{row.text(0), row.integer(1) != 0, row.text(2)} : RunRights();
}

void Access::protect(const std::string& model, const std::string& alias, bool protect)
{
    m_database.execute(protect ? "INSERT OR IGNORE INTO protected_aliases VALUES (?, ?)"
                               : "DELETE FROM protected_aliases WHERE model = ? AND alias = ?",
                       model, alias);
}

bool Access::isProtected(const std::string& model, const std::string& alias)
{
    return m_database.query("SELECT 1 FROM protected_aliases WHERE model = ? AND alias = ?", model, alias)
        .next();
}

Strings Access::protectedAliases()
{
    Strings all;
    for (auto row = m_database.query("SELECT model || '@' || alias FROM protected_aliases"); row.next();)
        all.push_back(row.text(0));
    return all;
}

void Access::record(const Caller& caller, const std::string& method, const std::string& path, int status)
{
    m_database.execute("INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?)", now(),
                       caller.name.empty() ? std::string("(owner)") : caller.name, roleName(caller.role),
                       method, shortened(path, 500), status);
}

std::vector<api::AuditEntry> Access::audit(std::int64_t limit, std::int64_t before)
{
    std::vector<api::AuditEntry> entries;
    for (auto row =
             m_database.query("SELECT * FROM audit WHERE id < ? ORDER BY id DESC LIMIT ?", before, limit);
         row.next();)
        entries.push_back({row.integer(0), row.number(1), row.text(2), row.text(3), row.text(4), row.text(5),
                           static_cast<int>(row.integer(6))});
    return entries;
}

} // namespace trainyard
