#include "store/mlflow_import_log.h"

#include "base/content/digest.h"

namespace trainyard {

std::optional<std::string> MlflowImportLog::stampOf(const std::string& subject)
{
    auto row = m_database.query("SELECT stamp FROM mlflow_imports WHERE subject = ?", subject);
    return row.next() ? std::optional(row.text(0)) : std::nullopt;
}

MlflowImportLog::Changes MlflowImportLog::record(const std::string& subject, const std::string& stamp,
                                                 const api::Texts& fields)
{
    Json before = Json::object();
    if (auto row = m_database.query("SELECT fields FROM mlflow_imports WHERE subject = ?", subject);
        row.next())
        before = row.json(0);
    Changes changes;
    Json hashes = Json::object();
    for (const auto& [name, value] : fields) {
        hashes[name] = digestOf(value).substr(0, 16);
        if (member(before, name) != hashes[name])
            changes[name] = value;
    }
    for (const auto& [name, hash] : before.items()) {
        if (!fields.contains(name))
            changes[name] = std::nullopt;
    }
    m_database.execute("INSERT OR REPLACE INTO mlflow_imports VALUES (?, ?, ?)", subject, stamp, hashes);
    return changes;
}

std::int64_t MlflowImportLog::pointCount(std::int64_t step)
{
    auto row = m_database.query("SELECT sum(count) FROM series WHERE step = ?", step);
    return row.next() ? row.integer(0) : 0;
}

void MlflowImportLog::withVersionNumber(const std::string& model, std::int64_t number,
                                        const std::function<void()>& add)
{
    m_database.transaction([&] {
        std::int64_t last = 0;
        if (auto row = m_database.query("SELECT last_version FROM models WHERE name = ?", model); row.next())
            last = row.integer(0);
        m_database.execute(
            "UPDATE models SET last_version = ?2 - 1 WHERE name = ?1 AND ?2 > 0 AND NOT EXISTS "
            "(SELECT 1 FROM model_history WHERE model = ?1 AND version = ?2)",
            model, number);
        add();
        m_database.execute("UPDATE models SET last_version = max(last_version, ?) WHERE name = ?", last,
                           model);
    });
}

void MlflowImportLog::backdate(const std::string& model, std::int64_t version, double created)
{
    if (!(created > 0))
        return;
    if (version == 0)
        m_database.execute("UPDATE models SET created = ? WHERE name = ?", created, model);
    else
        m_database.execute("UPDATE model_versions SET created = ? WHERE model = ? AND version = ?", created,
                           model, version);
}

} // namespace trainyard
