#include "store/version_search.h"

#include "store/project_store.h"

namespace trainyard {
namespace {

constexpr auto kColumns = R"(
    v.model, v.version, v.digest, v.evaluation, v.metrics, v.step, v.created,
    (SELECT json_group_array(alias) FROM (
        SELECT alias FROM aliases a WHERE a.model = v.model AND a.version = v.version ORDER BY alias)),
    (SELECT run FROM steps WHERE id = v.step), v.description, v.labels, v.author, v.origin,
    (SELECT table_digest FROM evaluations e WHERE (e.model, e.version, e.digest) = (v.model, v.version, v.evaluation)),
    (SELECT positive FROM evaluations e WHERE (e.model, e.version, e.digest) = (v.model, v.version, v.evaluation)),
    v.threshold)";

// Scores of different test rows do not rank against each other, so each set of rows has a stretch of its own,
// the one that was last used first.
constexpr auto kByTestRows = R"(
    (SELECT (SELECT max(id) FROM evaluations WHERE table_digest = e.table_digest) FROM evaluations e
     WHERE (e.model, e.version, e.digest) = (v.model, v.version, v.evaluation) AND e.table_digest != '') DESC NULLS LAST,)";

// Every statement binds ?1 to the model's name, ?2 to the terms, and ?3 to the metric to sort by.
constexpr auto kTerms = R"(
    WITH terms AS MATERIALIZED (
        SELECT value ->> 0 AS kind, value ->> 1 AS text, value ->> 2 AS number, ?3 FROM json_each(?2)) )";

constexpr auto kTermHolds = R"(
    CASE t.kind
    WHEN 'word' THEN instr(lower(v.model || '@' || v.version || ' ' || v.description), lower(t.text))
        OR (length(t.text) >= 8 AND instr(v.digest, t.text) = 1)
        OR EXISTS (SELECT 1 FROM aliases a WHERE a.model = v.model AND a.version = v.version
                   AND instr(lower(v.model || '@' || alias), lower(t.text)))
        OR EXISTS (SELECT 1 FROM json_each(v.labels) WHERE instr(lower(key || '=' || value), lower(t.text)))
        OR EXISTS (SELECT 1 FROM models m WHERE m.name = v.model AND (instr(lower(m.description), lower(t.text))
                   OR EXISTS (SELECT 1 FROM json_each(m.labels)
                              WHERE instr(lower(key || '=' || value), lower(t.text)))))
    WHEN 'label' THEN EXISTS (
        SELECT 1 FROM json_each(json_patch((SELECT labels FROM models WHERE name = v.model), v.labels))
        WHERE lower(t.text) IN (lower(key), lower(key || '=' || value)))
    WHEN 'alias' THEN EXISTS (
        SELECT 1 FROM aliases a WHERE a.model = v.model AND a.version = v.version AND alias = t.text)
    WHEN 'source' THEN EXISTS (
        SELECT 1 FROM version_sources s WHERE s.model = v.model AND s.version = v.version
        AND s.digest >= t.text AND s.digest < t.text || '~')
    WHEN 'project' THEN (t.text, v.model) IN (%1)
    WHEN 'run' THEN t.text IN (v.origin ->> 'run_id', (SELECT run FROM steps WHERE id = v.step))
    ELSE EXISTS (
        SELECT 1 FROM json_each(v.metrics) WHERE key = t.text AND type IN ('real', 'integer') AND CASE t.kind
            WHEN '<' THEN value < t.number WHEN '<=' THEN value <= t.number
            WHEN '>' THEN value > t.number WHEN '>=' THEN value >= t.number END)
    END)";

constexpr std::string_view kMetricSort = "metric:";

std::string matching(const VersionSearch& search)
{
    return phrase("FROM model_versions v WHERE %1 AND %2", search.name.empty() ? "1" : "v.model = ?1",
                  search.terms.empty() ? "1"
                                       : phrase("NOT EXISTS (SELECT 1 FROM terms t WHERE (%1) IS NOT TRUE)",
                                                phrase(kTermHolds, kProjectModels)));
}

std::string order(const VersionSearch& search)
{
    const std::map<std::string, std::string> keys = {
        {"", "v.model"},
        {"version", "v.model, v.version"},
        {"created", "v.created"},
        {"aliases", "(SELECT min(alias) FROM aliases a WHERE a.model = v.model AND a.version = v.version)"},
        {std::string(kMetricSort),
         "(SELECT value FROM json_each(v.metrics) WHERE key = ?3 AND type IN ('real', 'integer'))"}};
    const auto key = keys.find(search.sort.starts_with(kMetricSort) ? std::string(kMetricSort) : search.sort);
    if (key == keys.end())
        throw badInput(phrase("Versions sort by version, created, aliases or metric:NAME, not by '%1'.",
                              shortened(search.sort)));
    return phrase("ORDER BY %1 %2 %3 %4, v.model, v.version DESC",
                  key->first == kMetricSort ? kByTestRows : "", key->second,
                  search.descending ? "DESC" : "ASC", key->second.starts_with('(') ? "NULLS LAST" : "");
}

template <typename... Values>
Database::Query ask(Database& database, const VersionSearch& search, const std::string& select,
                    const Values&... values)
{
    Json terms = Json::array();
    for (const auto& term : search.terms)
        terms.push_back(Json::array({term.kind, term.text, term.number}));
    const std::string metric =
        search.sort.starts_with(kMetricSort) ? search.sort.substr(kMetricSort.size()) : "";
    return database.query(kTerms + select, search.name, terms, metric, values...);
}

ModelVersion versionFrom(const Database::Query& row)
{
    return {row.text(0),
            row.integer(1),
            row.text(2),
            row.text(3),
            row.json(4),
            row.integer(5),
            row.number(6),
            row.json(7),
            row.text(8),
            row.text(9),
            row.json(10),
            row.text(11),
            api::decode<api::VersionOrigin>(row.json(12)),
            row.text(13),
            row.text(14),
            api::decode<std::optional<api::DecisionThreshold>>(row.json(15))};
}

} // namespace

std::optional<ModelVersion> VersionTable::at(const std::string& name, std::int64_t number)
{
    auto row = m_database.query(
        phrase("SELECT %1 FROM model_versions v WHERE model = ? AND version = ?", kColumns), name, number);
    return row.next() ? std::optional(versionFrom(row)) : std::nullopt;
}

std::vector<ModelVersion> VersionTable::page(const VersionSearch& search)
{
    std::vector<ModelVersion> found;
    // Only the keys are sorted, so the rows that are passed over are never put together.
    auto row = ask(m_database, search,
                   phrase("SELECT %1 FROM model_versions v WHERE v.rowid IN (SELECT v.rowid %2 %3 LIMIT ?4 "
                          "OFFSET ?5) %3",
                          kColumns, matching(search), order(search)),
                   search.limit, search.offset);
    while (row.next())
        found.push_back(versionFrom(row));
    return found;
}

std::int64_t VersionTable::count(const VersionSearch& search)
{
    auto row = ask(m_database, search, "SELECT count(*) " + matching(search));
    row.next();
    return row.integer(0);
}

std::map<std::string, std::int64_t> VersionTable::positions(const VersionSearch& search,
                                                            const Strings& references)
{
    std::map<std::string, std::int64_t> found;
    auto row =
        ask(m_database, search,
            phrase("SELECT * FROM (SELECT v.model || '@' || v.version AS reference, row_number() OVER (%1) "
                   "- 1 %2) WHERE reference IN (SELECT value FROM json_each(?4))",
                   order(search), matching(search)),
            Json(references));
    while (!references.empty() && row.next())
        found[row.text(0)] = row.integer(1);
    return found;
}

Strings VersionTable::metricNames(const std::string& name)
{
    Strings names;
    for (auto row = m_database.query(
             "SELECT DISTINCT key FROM model_versions, json_each(metrics) WHERE model = ? ORDER BY key",
             name);
         row.next();)
        names.push_back(row.text(0));
    return names;
}

std::vector<api::VersionScore> VersionTable::metricSeries(const std::string& name, const std::string& metric)
{
    std::vector<api::VersionScore> points;
    for (auto row = m_database.query(
             "SELECT v.version, value, table_digest FROM model_versions v JOIN json_each(v.metrics) LEFT "
             "JOIN evaluations e "
             "ON (e.model, e.version, e.digest) = (v.model, v.version, v.evaluation) WHERE v.model = ? "
             "AND key = ? AND type IN ('real', 'integer') ORDER BY v.version",
             name, metric);
         row.next();)
        points.emplace_back(row.integer(0), row.number(1), row.text(2));
    return points;
}

bool VersionTable::isMadeFrom(const ModelVersion& version, const std::string& digest)
{
    return m_database
        .query("SELECT 1 FROM version_sources WHERE model = ? AND version = ? AND digest = ? AND made_from",
               version.name, version.version, digest)
        .next();
}

} // namespace trainyard
