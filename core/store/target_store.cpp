#include "store/target_store.h"

namespace trainyard {

std::vector<TargetRecord> TargetStore::all()
{
    std::vector<TargetRecord> targets;
    for (auto row = m_database.query("SELECT name, kind, settings, drained FROM targets"); row.next();)
        targets.push_back({row.text(0), row.text(1), row.json(2), row.integer(3) != 0});
    return targets;
}

void TargetStore::save(const std::string& name, const std::string& kind, const Json& settings)
{
    m_database.execute(
        "INSERT INTO targets VALUES (?1, ?2, ?3, 0) ON CONFLICT DO UPDATE SET kind = ?2, settings = ?3", name,
        kind, settings);
}

void TargetStore::setDrained(const std::string& name, bool drained)
{
    m_database.execute("UPDATE targets SET drained = ? WHERE name = ?", static_cast<int>(drained), name);
}

void TargetStore::remove(const std::string& name)
{
    m_database.execute("DELETE FROM targets WHERE name = ?", name);
}

} // namespace trainyard
