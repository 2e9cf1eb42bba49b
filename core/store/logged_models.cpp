#include "store/logged_models.h"

#include "base/text.h"

namespace trainyard {
namespace {

std::vector<LoggedModelRecord> loggedModelsIn(Database::Query row)
{
    std::vector<LoggedModelRecord> models;
    while (row.next())
        models.push_back({row.integer(0), row.integer(1), row.text(2), row.text(3), row.number(4),
                          row.json(5), row.json(6), row.integer(7) != 0});
    return models;
}

} // namespace

std::int64_t LoggedModels::add(const LoggedModelRecord& model)
{
    std::int64_t id = 0;
    m_database.transaction([&] {
        auto namesakes = ofStep(model.step);
        std::erase_if(namesakes, [&](const LoggedModelRecord& other) { return other.name != model.name; });
        if (!namesakes.empty()) {
            const std::string folder = phrase("%1.%2", model.name, namesakes.size());
            m_database.execute("UPDATE logged_models SET folder = ? WHERE id = ?", folder,
                               namesakes.back().id);
            m_database.execute("UPDATE OR REPLACE logged_files SET path = ?3 || substr(path, length(?2) + 1) "
                               "WHERE step = ?1 AND path > ?2 || '/' AND path < ?2 || '0'",
                               model.step, model.name, folder);
        }
        id = m_database.insert("INSERT INTO logged_models VALUES (NULL, ?1, ?2, ?2, ?3, ?4, ?5, 0)",
                               model.step, model.name, model.reportedUntil, model.earlierMetrics,
                               model.metrics);
    });
    return id;
}

void LoggedModels::save(const LoggedModelRecord& model)
{
    m_database.execute("UPDATE logged_models SET metrics = ?, registered = ? WHERE id = ?", model.metrics,
                       static_cast<int>(model.registered), model.id);
}

std::vector<LoggedModelRecord> LoggedModels::ofStep(std::int64_t step)
{
    return loggedModelsIn(m_database.query("SELECT * FROM logged_models WHERE step = ? ORDER BY id", step));
}

std::optional<LoggedModelRecord> LoggedModels::find(std::int64_t id)
{
    const auto found = loggedModelsIn(m_database.query("SELECT * FROM logged_models WHERE id = ?", id));
    return found.empty() ? std::nullopt : std::optional(found.front());
}

void LoggedModels::addToVersions(const LoggedModelRecord& model, const Json& metrics)
{
    m_database.execute(
        "UPDATE model_versions SET metrics = iif(evaluation = '', json_patch(metrics, ?3), "
        "json_patch(?3, metrics)) WHERE step = ?1 AND json_extract(origin, '$.logged_model') = ?2",
        model.step, model.id, metrics);
}

} // namespace trainyard
