#include "store/registry.h"

#include "base/clock.h"

#include <algorithm>

namespace trainyard {

ModelVersion Registry::add(const ModelVersion& candidate)
{
    ModelVersion stored;
    m_database.transaction([&] {
        // A version keeps the evaluation that it was first registered with.
        m_database.execute("INSERT INTO model_versions SELECT ?1, coalesce(max(version), 0) + 1, ?2, ?3, ?4, "
                           "nullif(?5, 0), ?6 "
                           "FROM model_versions WHERE model = ?1 ON CONFLICT (model, digest) "
                           "DO UPDATE SET evaluation = ?3, metrics = ?4 WHERE evaluation = ''",
                           candidate.name, candidate.digest, candidate.evaluation, candidate.metrics,
                           candidate.step, now());
        const auto all = versions(candidate.name);
        stored = *std::ranges::find(all, candidate.digest, &ModelVersion::digest);
        if (all.size() == 1)
            setAlias(stored, "default", candidate.step);
        for (const auto& alias : candidate.aliases)
            setAlias(stored, alias, candidate.step);
    });
    return resolve(phrase("%1@%2", stored.name, stored.version));
}

void Registry::setAlias(const ModelVersion& version, const std::string& alias, std::int64_t step)
{
    if (m_database
            .query("SELECT 1 FROM aliases WHERE model = ? AND alias = ? AND version = ?", version.name, alias,
                   version.version)
            .next())
        return;
    m_database.transaction([&] {
        m_database.execute("INSERT OR REPLACE INTO aliases VALUES (?, ?, ?)", version.name, alias,
                           version.version);
        m_database.execute(
            "INSERT INTO alias_moves (model, alias, version, step, time) VALUES (?, ?, ?, nullif(?, 0), ?)",
            version.name, alias, version.version, step, now());
    });
}

ModelVersion Registry::resolve(const std::string& reference)
{
    const auto at = reference.find('@');
    const std::string name = reference.substr(0, at);
    const std::string wanted = at == std::string::npos ? "default" : reference.substr(at + 1);
    const auto all = name.empty() ? std::vector<ModelVersion>() : versions(name);
    if (all.empty()) {
        Strings names;
        for (auto row = m_database.query("SELECT DISTINCT model FROM model_versions"); row.next();)
            names.push_back(row.text(0));
        throw Error(ErrorCode::NotFound,
                    phrase("The registry has no model '%1'.%2", name, suggestion(name, names)));
    }
    const auto number = parseInteger(std::string_view(wanted).substr(wanted.starts_with('v') ? 1 : 0));
    Strings aliases;
    for (const auto& version : all) {
        if (wanted == "latest" || number == version.version || contains(version.aliases, wanted))
            return version;
        aliases.insert(aliases.end(), version.aliases.begin(), version.aliases.end());
    }
    throw Error(
        ErrorCode::NotFound,
        number ? phrase("Model '%1' has no version %2; its latest is %3.", name, *number, all.front().version)
               : phrase("Model '%1' has no alias '%2'.%3", name, wanted, suggestion(wanted, aliases)));
}

std::vector<ModelVersion> Registry::versions(const std::string& name)
{
    std::vector<ModelVersion> found;
    auto row =
        m_database.query("SELECT model, version, digest, evaluation, metrics, step, created, (SELECT "
                         "json_group_array(alias) FROM "
                         "aliases a WHERE a.model = v.model AND a.version = v.version) FROM model_versions v "
                         "WHERE ? IN (model, '') ORDER BY model, version DESC",
                         name);
    while (row.next())
        found.push_back({row.text(0), row.integer(1), row.text(2), row.text(3), row.json(4), row.integer(5),
                         row.number(6), row.json(7)});
    return found;
}

} // namespace trainyard
