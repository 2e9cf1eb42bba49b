#include "store/mlflow_records.h"

namespace trainyard {
namespace {

const std::string kSelectExperiments = "SELECT id, name, created, updated, tags FROM experiments ";

api::MlflowExperiment experimentFrom(const Database::Query& row)
{
    return {row.text(0), row.text(1), row.number(2), row.number(3), row.json(4).get<api::Texts>()};
}

std::optional<api::MlflowExperiment> firstExperiment(Database::Query row)
{
    return row.next() ? std::optional(experimentFrom(row)) : std::nullopt;
}

} // namespace

std::vector<api::MlflowExperiment> MlflowRecords::experiments()
{
    std::vector<api::MlflowExperiment> all;
    for (auto row = m_database.query(kSelectExperiments); row.next();)
        all.push_back(experimentFrom(row));
    return all;
}

std::optional<api::MlflowExperiment> MlflowRecords::experimentNamed(const std::string& name)
{
    return firstExperiment(m_database.query(kSelectExperiments + "WHERE name = ?", name));
}

std::optional<api::MlflowExperiment> MlflowRecords::experiment(const std::string& id)
{
    return firstExperiment(m_database.query(kSelectExperiments + "WHERE id = ?", id));
}

api::MlflowExperiment MlflowRecords::ensureExperiment(const api::MlflowExperiment& wanted)
{
    if (auto known = experimentNamed(wanted.name))
        return *known;
    api::MlflowExperiment added = wanted;
    const std::int64_t id = experiment(wanted.id) ? 0 : parseInteger(wanted.id).value_or(0);
    added.id = toText(m_database.insert("INSERT INTO experiments VALUES (nullif(max(?, 0), 0), ?, ?, ?, ?)",
                                        id, wanted.name, wanted.created, wanted.updated, Json(wanted.tags)));
    return added;
}

void MlflowRecords::save(const api::MlflowExperiment& experiment)
{
    m_database.execute("UPDATE experiments SET created = ?, updated = ?, tags = ? WHERE id = ?",
                       experiment.created, experiment.updated, Json(experiment.tags), experiment.id);
}

void MlflowRecords::setExperiment(std::int64_t step, const std::string& experiment)
{
    m_database.execute("INSERT OR REPLACE INTO step_experiments VALUES (?, ?)", step, experiment);
}

void MlflowRecords::logDataset(std::int64_t step, const api::MlflowDataset& dataset)
{
    m_database.execute("INSERT OR IGNORE INTO logged_datasets VALUES (?, ?, ?, ?)", step, dataset.name,
                       dataset.digest, api::encode(dataset));
}

std::vector<LoggedModelPlace> MlflowRecords::loggedModels(const std::string& name)
{
    std::vector<LoggedModelPlace> places;
    for (auto row = m_database.query(R"(
            SELECT m.id, m.name, run, step FROM logged_models m JOIN steps s ON s.id = step
            JOIN runs ON runs.id = run WHERE NOT deleted AND ?1 IN ('', m.name)
            UNION ALL
            SELECT 0, ?1, run, s.id FROM steps s JOIN runs ON runs.id = run WHERE ?1 != '' AND NOT deleted
                AND EXISTS (SELECT 1 FROM logged_files WHERE step = s.id AND path > ?1 || '/' AND path < ?1 || '0')
                AND NOT EXISTS (SELECT 1 FROM logged_models WHERE step = s.id AND name = ?1)
            ORDER BY 1 DESC, 4 DESC)",
                                     name);
         row.next();)
        places.push_back({row.integer(0), row.text(1), row.text(2), row.integer(3)});
    return places;
}

LoggedModelDetails MlflowRecords::detailsOf(std::int64_t model)
{
    auto row = m_database.query(
        "SELECT imported_id, created, status, type, params, tags FROM logged_model_details WHERE model = ?",
        model);
    if (!row.next())
        return {};
    return {row.text(0),
            row.number(1),
            row.text(2),
            row.text(3),
            row.json(4).get<api::Texts>(),
            row.json(5).get<api::Texts>()};
}

void MlflowRecords::save(std::int64_t model, const LoggedModelDetails& details)
{
    m_database.execute("INSERT OR REPLACE INTO logged_model_details VALUES (?, nullif(?, ''), ?, ?, ?, ?, ?)",
                       model, details.importedId, details.created, details.status, details.type,
                       Json(details.params), Json(details.tags));
}

std::optional<LoggedModelRecord> MlflowRecords::importedModel(const std::string& importedId)
{
    auto row = m_database.query("SELECT model FROM logged_model_details WHERE imported_id = ?", importedId);
    return row.next() ? LoggedModels(m_database).find(row.integer(0)) : std::nullopt;
}

std::int64_t MlflowRecords::addImportedModel(const LoggedModelRecord& model)
{
    return m_database.insert("INSERT INTO logged_models VALUES (NULL, ?, ?, ?, 0, '{}', '{}', 0)", model.step,
                             model.name, model.folder);
}

std::vector<std::int64_t> MlflowRecords::newestVersionsByLabel(const std::string& model,
                                                               const std::string& label)
{
    std::vector<std::int64_t> numbers;
    for (auto row = m_database.query(
             "SELECT max(version) FROM model_versions WHERE model = ? GROUP BY (SELECT value "
             "FROM json_each(labels) WHERE key = ?) ORDER BY 1",
             model, label);
         row.next();)
        numbers.push_back(row.integer(0));
    return numbers;
}

} // namespace trainyard
