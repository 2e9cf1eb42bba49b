#include "store/trigger_store.h"

namespace trainyard {
namespace {

const std::string kSelectTriggers =
    "SELECT id, name, definition, cursor, paused, pause_reason, secret_digest, created FROM triggers ";
const std::string kSelectFirings =
    "SELECT id, owner, key, event, event_values, state, reason, run, time, by_hand, "
    "chain, suspects, (SELECT '=' || digest FROM event_files WHERE firing = id) FROM firings ";

std::vector<TriggerRecord> triggersFrom(Database::Query row)
{
    std::vector<TriggerRecord> triggers;
    while (row.next())
        triggers.push_back({row.text(0), row.text(1), row.json(2), row.json(3), row.integer(4) != 0,
                            row.text(5), row.text(6), row.number(7)});
    return triggers;
}

std::vector<Firing> firingsFrom(Database::Query row)
{
    std::vector<Firing> firings;
    while (row.next()) {
        const auto state = api::decode<FiringState>(row.text(5));
        firings.push_back({row.integer(0), row.text(1), row.text(2), row.text(3), row.json(4), state,
                           row.text(6), row.text(7), row.number(8), row.integer(9) != 0, row.json(10),
                           row.json(11)});
        if (const std::string content = row.text(12); !content.empty())
            firings.back().content = content.substr(1);
    }
    return firings;
}

std::optional<Firing> firingFrom(Database::Query row)
{
    const auto firings = firingsFrom(std::move(row));
    return firings.empty() ? std::nullopt : std::optional(firings.front());
}

std::size_t countFrom(Database::Query row)
{
    row.next();
    return static_cast<std::size_t>(row.integer(0));
}

} // namespace

void TriggerStore::save(const TriggerRecord& trigger)
{
    m_database.execute(
        "INSERT INTO triggers VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (id) DO UPDATE SET "
        "name = ?2, definition = ?3, cursor = ?4, paused = ?5, pause_reason = ?6, secret_digest = ?7",
        trigger.id, trigger.name, trigger.definition, trigger.cursor, static_cast<int>(trigger.paused),
        trigger.pauseReason, trigger.secretDigest, trigger.created);
}

void TriggerStore::remove(const std::string& id)
{
    m_database.transaction([&] {
        m_database.execute("DELETE FROM firings WHERE owner = ?", id);
        m_database.execute("DELETE FROM ignored_events WHERE owner = ?", id);
        m_database.execute("DELETE FROM triggers WHERE id = ?", id);
    });
}

std::vector<TriggerRecord> TriggerStore::all()
{
    return triggersFrom(m_database.query(kSelectTriggers + "ORDER BY name COLLATE NOCASE"));
}

std::optional<TriggerRecord> TriggerStore::find(const std::string& reference)
{
    const auto found = triggersFrom(
        m_database.query(kSelectTriggers + "WHERE id = ?1 OR name = ?1 ORDER BY id != ?1", reference));
    return found.empty() ? std::nullopt : std::optional(found.front());
}

TriggerRecord TriggerStore::trigger(const std::string& reference)
{
    if (auto found = find(reference))
        return *found;
    Strings names;
    for (const auto& other : all())
        names.push_back(other.name);
    throw Error(ErrorCode::NotFound,
                phrase("There is no trigger '%1'.%2", shortened(reference), suggestion(reference, names)));
}

void TriggerStore::ignore(const std::string& trigger, const std::string& key)
{
    m_database.execute("INSERT OR IGNORE INTO ignored_events VALUES (?, ?)", trigger, key);
}

bool TriggerStore::knows(const std::string& trigger, const std::string& key)
{
    return m_database
        .query("SELECT 1 FROM firings WHERE owner = ?1 AND key = ?2 UNION ALL "
               "SELECT 1 FROM ignored_events WHERE owner = ?1 AND key = ?2",
               trigger, key)
        .next();
}

void TriggerStore::add(Firing& firing)
{
    firing.id = m_database.insert("INSERT INTO firings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                                  firing.trigger, firing.key, firing.event, firing.values,
                                  firingStateName(firing.state), firing.reason, firing.run, firing.time,
                                  static_cast<int>(firing.byHand), Json(firing.chain), Json(firing.suspects));
}

void TriggerStore::save(const Firing& firing)
{
    m_database.execute("UPDATE firings SET state = ?, reason = ?, by_hand = ? WHERE id = ?",
                       firingStateName(firing.state), firing.reason, static_cast<int>(firing.byHand),
                       firing.id);
    if (firing.state == FiringState::Started || firing.state == FiringState::Skipped)
        m_database.execute("DELETE FROM event_files WHERE firing = ?", firing.id);
}

std::vector<Firing> TriggerStore::history(const std::string& trigger, std::int64_t limit, std::int64_t offset)
{
    return firingsFrom(m_database.query(kSelectFirings + "WHERE owner = ? ORDER BY id DESC LIMIT ? OFFSET ?",
                                        trigger, limit, offset));
}

std::vector<Firing> TriggerStore::inState(const std::string& trigger, FiringState state)
{
    return firingsFrom(m_database.query(kSelectFirings + "WHERE owner = ? AND state = ? ORDER BY id", trigger,
                                        firingStateName(state)));
}

std::size_t TriggerStore::count(const std::string& trigger, FiringState state)
{
    return countFrom(m_database.query("SELECT count(*) FROM firings WHERE owner = ? AND state = ?", trigger,
                                      firingStateName(state)));
}

std::optional<Firing> TriggerStore::withKey(const std::string& trigger, const std::string& key)
{
    return firingFrom(m_database.query(kSelectFirings + "WHERE owner = ? AND key = ?", trigger, key));
}

std::optional<Firing> TriggerStore::behindRun(const std::string& run)
{
    return firingFrom(m_database.query(kSelectFirings + "WHERE run = ?", run));
}

std::optional<Firing> TriggerStore::nextToStart(const TriggerRecord& trigger)
{
    return firingFrom(
        m_database.query(kSelectFirings + "INDEXED BY firings_by_state WHERE owner = ? AND state = 'waiting' "
                                          "AND (by_hand OR NOT ?) ORDER BY id LIMIT 1",
                         trigger.id, static_cast<int>(trigger.paused)));
}

std::optional<Firing> TriggerStore::nextToKeep(const std::string& trigger)
{
    return firingFrom(m_database.query(
        kSelectFirings +
            "INDEXED BY firings_by_state WHERE owner = ? AND state = 'waiting' AND "
            "key GLOB 'file *' AND id NOT IN (SELECT firing FROM event_files) ORDER BY id LIMIT 1",
        trigger));
}

void TriggerStore::keep(const Firing& firing, const std::string& digest)
{
    m_database.execute(
        "INSERT OR IGNORE INTO event_files SELECT id, ? FROM firings WHERE id = ? AND state = 'waiting'",
        digest, firing.id);
}

std::optional<Firing> TriggerStore::lastStarted(const std::string& trigger)
{
    return firingFrom(m_database.query(
        kSelectFirings + "WHERE owner = ? AND state = 'started' ORDER BY id DESC LIMIT 1", trigger));
}

bool TriggerStore::isSuperseded(const Firing& firing)
{
    return m_database
        .query(
            "SELECT 1 FROM firings WHERE owner = ? AND id > ? AND key GLOB 'object *' AND event_values = ?",
            firing.trigger, firing.id, firing.values)
        .next();
}

std::size_t TriggerStore::goingRunCount(const std::string& trigger)
{
    return countFrom(m_database.query(
        "SELECT count(*) FROM runs CROSS JOIN firings ON run = runs.id WHERE ended = 0 AND owner = ?",
        trigger));
}

std::vector<Firing> TriggerStore::goingAt(double time)
{
    return firingsFrom(m_database.query(
        kSelectFirings +
            "WHERE run IN (SELECT id FROM runs WHERE ended = 0 AND started <= ?1 UNION ALL SELECT id FROM "
            "(SELECT id, started, ended FROM runs ORDER BY sequence DESC LIMIT 200) "
            "WHERE started <= ?1 AND ended >= ?1) ORDER BY id",
        time));
}

} // namespace trainyard
