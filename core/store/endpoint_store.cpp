#include "store/endpoint_store.h"

#include "base/clock.h"

namespace trainyard {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RolloutSpec, model, candidate, champion, percent, shadow, aliases,
                                   proposed, needsLabels, rules, step, author)

namespace {

constexpr auto kLabelsStampKey = "labels_stamp";
const std::string kSelectEndpoints = "SELECT name, traffic, settings, token, contract FROM endpoints ";
const std::string kSelectRollouts =
    "SELECT id, endpoint, state, plan, started, ended, reason, evidence FROM rollouts WHERE endpoint = ? ";

std::vector<EndpointRecord> endpointsFrom(Database::Query row)
{
    std::vector<EndpointRecord> endpoints;
    while (row.next())
        endpoints.push_back({row.text(0), api::decode<std::vector<api::TrafficShare>>(row.json(1)),
                             row.json(2), row.text(3), row.json(4)});
    return endpoints;
}

std::vector<RolloutRecord> rolloutsFrom(Database::Query row)
{
    std::vector<RolloutRecord> rollouts;
    while (row.next()) {
        RolloutRecord& rollout = rollouts.emplace_back(
            RolloutRecord{row.integer(0), row.text(1), api::decode<RolloutState>(row.text(2)),
                          row.json(3).get<RolloutSpec>(), row.number(4), row.number(5), row.text(6)});
        if (const Json evidence = row.json(7); !evidence.is_null()) {
            rollout.evidence = api::decode<api::RolloutEvidence>(evidence);
            rollout.labelsStamp = evidence.value(kLabelsStampKey, "");
        }
    }
    return rollouts;
}

Json storedEvidenceOf(const RolloutRecord& rollout)
{
    Json evidence = api::encode(rollout.evidence);
    if (rollout.evidence)
        evidence[kLabelsStampKey] = rollout.labelsStamp;
    return evidence;
}

} // namespace

std::vector<EndpointRecord> EndpointStore::all()
{
    return endpointsFrom(m_database.query(kSelectEndpoints + "ORDER BY name"));
}

std::optional<EndpointRecord> EndpointStore::find(const std::string& name)
{
    const auto found = endpointsFrom(m_database.query(kSelectEndpoints + "WHERE name = ?", name));
    return found.empty() ? std::nullopt : std::optional(found.front());
}

void EndpointStore::save(const EndpointRecord& endpoint)
{
    m_database.execute(
        "INSERT INTO endpoints (name, traffic, settings, token, contract) VALUES (?1, ?2, ?3, ?4, ?5) "
        "ON CONFLICT DO UPDATE SET traffic = ?2, settings = ?3, contract = ?5",
        endpoint.name, api::encode(endpoint.traffic), endpoint.settings, endpoint.token, endpoint.contract);
}

void EndpointStore::remove(const std::string& name)
{
    m_database.transaction([&] {
        m_database.execute("DELETE FROM endpoints WHERE name = ?", name);
        m_database.execute("DELETE FROM endpoint_alerts WHERE endpoint = ?", name);
        m_database.execute("DELETE FROM rollouts WHERE endpoint = ?", name);
    });
}

Strings EndpointStore::alerting(const std::string& name)
{
    auto row = m_database.query("SELECT alerting FROM endpoints WHERE name = ?", name);
    return row.next() ? row.json(0).get<Strings>() : Strings();
}

void EndpointStore::setAlerting(const std::string& name, const Strings& findings)
{
    m_database.execute("UPDATE endpoints SET alerting = ? WHERE name = ?", Json(findings), name);
}

void EndpointStore::addAlert(const std::string& name, const std::string& model, const std::string& text)
{
    m_database.execute("INSERT INTO endpoint_alerts VALUES (NULL, ?, ?, ?, ?)", name, now(), model, text);
}

std::vector<api::EndpointAlert> EndpointStore::alerts(const std::string& name, int limit)
{
    std::vector<api::EndpointAlert> alerts;
    for (auto row = m_database.query(
             "SELECT time, model, text FROM endpoint_alerts WHERE endpoint = ? ORDER BY id DESC LIMIT ?",
             name, limit);
         row.next();)
        alerts.push_back({row.number(0), row.text(1), row.text(2)});
    return alerts;
}

std::optional<RolloutRecord> EndpointStore::rollout(const std::string& endpoint, RolloutState state)
{
    const auto found = rolloutsFrom(
        m_database.query(kSelectRollouts + "AND state = ? AND ended = 0", endpoint, rolloutStateName(state)));
    return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<RolloutRecord> EndpointStore::rollouts(const std::string& endpoint, std::int64_t limit)
{
    return rolloutsFrom(m_database.query(
        kSelectRollouts + "ORDER BY state = 'running' DESC, ended = 0 DESC, ended DESC, id DESC LIMIT ?",
        endpoint, limit));
}

void EndpointStore::save(RolloutRecord& rollout)
{
    auto row = m_database.query(
        "INSERT INTO rollouts VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (id) DO UPDATE "
        "SET "
        "state = ?3, plan = ?4, started = ?5, ended = ?6, reason = ?7, evidence = ?8 RETURNING id",
        rollout.id, rollout.endpoint, rolloutStateName(rollout.state), Json(rollout.plan), rollout.started,
        rollout.ended, rollout.reason, storedEvidenceOf(rollout));
    row.next();
    rollout.id = row.integer(0);
}

void EndpointStore::end(RolloutRecord rollout, RolloutState state, const std::string& reason)
{
    std::tie(rollout.state, rollout.reason, rollout.ended) = std::tuple(state, reason, now());
    save(rollout);
}

} // namespace trainyard
