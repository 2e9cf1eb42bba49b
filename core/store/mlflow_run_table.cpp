#include "store/mlflow_run_table.h"

#include "contract/metric_names.h"
#include "protocol/readings.h"
#include "protocol/secrets.h"

namespace trainyard {
namespace {

constexpr auto kSelectMlflowRun = R"(
    SELECT source, pipeline, name, note, tags, params, project, state, started, ended, deleted,
        (SELECT parent FROM run_rights WHERE run = id),
        coalesce(iif(source = 'pipeline', 0, (SELECT e.id FROM experiments e WHERE e.name = pipeline)), 0)
    FROM runs WHERE id = ?)";

constexpr auto kSelectMlflowSteps = R"(
    SELECT id, working, name, attempts, state, started, ended,
        (SELECT experiment FROM step_experiments WHERE step = working),
        json_extract(nullif(key_parts, ''), '$.with')
    FROM (SELECT *, coalesce(origin, id) AS working FROM steps WHERE run = ?1)
    WHERE iif(?2 != 0, id = ?2, ?3
        OR EXISTS (SELECT 1 FROM step_experiments WHERE step = working)
        OR EXISTS (SELECT 1 FROM logged_params WHERE step = working)
        OR EXISTS (SELECT 1 FROM logged_files WHERE step = working)
        OR EXISTS (SELECT 1 FROM series WHERE step = working AND instr(name, ?4) != 1 AND NOT printed))
    ORDER BY position, id)";

void addSettings(api::Texts& params, const Json& settings)
{
    if (!settings.is_object())
        return;
    for (const auto& [name, value] : settings.items())
        params[name] = value.is_string() ? maskedByName(name, plainText(value)) : plainText(value);
}

// The trigger's own conflict clause would be overridden by that of the statement that fires it.
std::string changeTrigger(const std::string& table, const std::string& event, const std::string& step)
{
    return phrase(
        "CREATE TEMP TRIGGER %1_%2 AFTER %2 ON main.%1 BEGIN INSERT INTO changed_steps SELECT id FROM "
        "steps WHERE %3 AND id NOT IN (SELECT step FROM changed_steps); END;",
        table, event, step);
}

} // namespace

std::optional<MlflowRunRow> MlflowRunTable::row(const std::string& run, std::int64_t step, bool withData)
{
    auto rows = read(run, step, withData);
    return rows.empty() || rows.back().deleted ? std::nullopt : std::optional(std::move(rows.back()));
}

std::vector<MlflowRunRow> MlflowRunTable::read(const std::string& run, std::int64_t step, bool withData)
{
    auto stored = m_database.query(kSelectMlflowRun, run);
    if (!stored.next())
        return {};
    const bool inPipeline = stored.bytes(0) == "pipeline";
    const std::string pipeline = stored.text(1);
    const MlflowRunRow whole{.id = run,
                             .run = run,
                             .parent = stored.text(11),
                             .experiment = stored.text(12),
                             .name = stored.text(2),
                             .state = stateNamed(stored.bytes(7)),
                             .started = stored.number(8),
                             .ended = stored.number(9),
                             .deleted = stored.integer(10) != 0};
    const auto finish = [&](MlflowRunRow& row, const std::string& stepName, const Json& options) {
        if (row.name.empty())
            row.name = !inPipeline || row.deleted ? run
                       : stepName.empty()         ? pipeline
                                                  : pipeline + "/" + stepName;
        if (row.deleted || !withData)
            return;
        auto tags = stored.json(4).get<api::Texts>();
        tags["mlflow.runName"] = row.name;
        if (!stored.bytes(3).empty())
            tags["mlflow.note.content"] = stored.text(3);
        api::Texts params;
        if (inPipeline) {
            tags.insert({{"trainyard.run", run},
                         {"trainyard.pipeline", pipeline},
                         {"trainyard.project", stored.text(6)},
                         {"trainyard.step", stepName}});
            addSettings(params, stored.json(5));
            addSettings(params, options);
        }
        row.tags.assign(tags.begin(), tags.end());
        readLogged(row, std::move(params));
    };

    std::vector<MlflowRunRow> rows;
    for (auto found = m_database.query(kSelectMlflowSteps, run, step, static_cast<int>(!inPipeline),
                                       std::string(kReadingPrefix));
         found.next();) {
        MlflowRunRow& row = rows.emplace_back(whole);
        row.step = found.integer(1);
        if (!found.bytes(7).empty())
            row.experiment = found.text(7);
        if (inPipeline) {
            row.id = phrase("%1-%2-%3-0", run, found.integer(0), found.integer(3));
            row.state = stateNamed(found.bytes(4));
            row.started = found.number(5) > 0 ? found.number(5) : whole.started;
            row.ended = found.number(6);
        }
        finish(row, found.text(2), found.json(8));
    }
    if (rows.empty() && step == kLoggingSteps)
        finish(rows.emplace_back(whole), {}, {});
    return rows;
}

void MlflowRunTable::readLogged(MlflowRunRow& row, api::Texts params)
{
    for (auto found = m_database.query(
             "SELECT name, value FROM logged_params WHERE step = ? ORDER BY name, attempt, rank DESC",
             row.step);
         found.next();)
        params[found.text(0)] = found.text(1);
    row.params.assign(params.begin(), params.end());
    for (auto found =
             m_database.query("SELECT name, last_value, last_step FROM series WHERE step = ? AND NOT "
                              "printed ORDER BY name, rank, attempt DESC",
                              row.step);
         found.next();) {
        const std::string_view name = found.bytes(0);
        if (!isReadingName(name) && !layerFamilyOf(name) &&
            (row.metrics.empty() || row.metrics.back().name != name))
            row.metrics.push_back({std::string(name), found.number(1), found.integer(2)});
    }
    for (auto found = m_database.query("SELECT json FROM logged_datasets WHERE step = ?", row.step);
         found.next();)
        row.datasets.push_back(api::decode<api::MlflowDataset>(found.json(0)));
    for (auto found = m_database.query("SELECT id, name, imported_id FROM logged_models LEFT JOIN "
                                       "logged_model_details ON model = id WHERE step = ? ORDER BY id",
                                       row.step);
         found.next();)
        row.models.push_back({found.integer(0), found.text(1), found.text(2)});
}

Strings MlflowRunTable::takeChangedRuns()
{
    Strings runs;
    const auto collect = [&](const char* sql) {
        for (auto found = m_database.query(sql); found.next();)
            runs.push_back(found.text(0));
    };
    m_database.transaction([&] {
        if (m_database.query("SELECT 1 FROM sqlite_temp_master WHERE name = 'changed_steps'").next()) {
            // A cached step shows what its origin has logged.
            collect("SELECT run FROM changed_steps CROSS JOIN steps ON id = step UNION "
                    "SELECT run FROM changed_steps CROSS JOIN steps ON origin = step");
            if (!runs.empty())
                m_database.execute("DELETE FROM changed_steps");
            return;
        }
        std::string script = "CREATE TEMP TABLE changed_steps (step INTEGER PRIMARY KEY);" +
                             changeTrigger("runs", "UPDATE", "run = NEW.id") +
                             changeTrigger("run_rights", "INSERT", "run = NEW.run") +
                             changeTrigger("series", "UPDATE", "id = NEW.step") +
                             changeTrigger("series", "DELETE", "id = OLD.step");
        for (const char* event : {"INSERT", "UPDATE"})
            script += changeTrigger("steps", event, "id = NEW.id");
        for (const char* table :
             {"logged_params", "logged_files", "logged_datasets", "logged_models", "step_experiments"})
            script += changeTrigger(table, "INSERT", "id = NEW.step");
        m_database.executeScript(script);
        collect("SELECT id FROM runs");
    });
    return runs;
}

} // namespace trainyard
