#include "store/registry.h"

#include "base/clock.h"
#include "contract/model_reference.h"
#include "store/access.h"
#include "store/version_search.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <pwd.h>
#include <unistd.h>

// The registry's aliases, and the history that they and the versions leave.
namespace trainyard {
namespace {

constexpr std::size_t kLongestAuthor = 250;
constexpr std::size_t kLongestNote = 65'536;
constexpr std::size_t kLargestEvidence = std::size_t{4} << 20U;

const std::string kSelectHistory = "SELECT h.id, model, kind, alias, version, previous, digest, step, "
                                   "author, note, evidence, time, run, name "
                                   "FROM model_history h LEFT JOIN steps ON steps.id = step WHERE model = ? ";

std::vector<HistoryEntry> entriesFrom(Database::Query row)
{
    std::vector<HistoryEntry> entries;
    while (row.next())
        entries.push_back({row.integer(0), row.text(1), api::decode<HistoryKind>(row.text(2)), row.text(3),
                           row.integer(4), row.integer(5), row.text(6),
                           ChangeCause{row.integer(7), row.text(8), row.text(9), row.json(10)},
                           row.number(11), row.text(12), row.text(13)});
    return entries;
}

std::string accountName()
{
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 4096> texts{};
    ::getpwuid_r(::getuid(), &entry, texts.data(), texts.size(), &found);
    return found ? found->pw_name : toText(::getuid());
}

void requireRightToMove(Database& database, const std::string& model, const std::string& alias,
                        const ChangeCause& cause)
{
    if (!cause.mayPromote && Access(database).isProtected(model, alias))
        throw Error(ErrorCode::Forbidden,
                    phrase("%1@%2 is protected: only a promoter, or a run that one has started, may move it.",
                           model, alias));
}

// Whether it takes a promoter to change what the version's callers get.
bool isGuarded(Database& database, const ModelVersion& version)
{
    return std::ranges::any_of(
               version.aliases,
               [&](const auto& alias) { return Access(database).isProtected(version.name, alias); }) ||
           database
               .query("SELECT 1 FROM endpoints, json_each(traffic) WHERE value ->> 'model' = ?1 UNION ALL "
                      "SELECT 1 FROM rollouts WHERE ended = 0 AND plan ->> 'candidate' = ?1",
                      version.reference())
               .next();
}

} // namespace

void Registry::record(const HistoryEntry& entry)
{
    static const std::string account = accountName();
    const ChangeCause& cause = entry.cause;
    if (cause.author.size() > kLongestAuthor || cause.note.size() > kLongestNote ||
        jsonText(cause.evidence).size() > kLargestEvidence)
        throw Error(ErrorCode::TooLarge, phrase("An author may have %1 bytes, a note %2, and evidence %3.",
                                                kLongestAuthor, kLongestNote, kLargestEvidence));
    m_database.execute("INSERT INTO model_history VALUES (NULL, ?, ?, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?, ?)",
                       entry.model, plainText(api::encode(entry.kind)), entry.alias, entry.version,
                       entry.previous, entry.digest, cause.step, now(),
                       cause.author.empty() ? account : cause.author, cause.note, cause.evidence);
}

std::int64_t Registry::holderOf(const std::string& name, const std::string& alias)
{
    auto row = m_database.query("SELECT version FROM aliases WHERE model = ? AND alias = ?", name, alias);
    return row.next() ? row.integer(0) : 0;
}

void Registry::moveAlias(const ModelVersion& version, const std::string& alias, HistoryKind kind,
                         const ChangeCause& cause)
{
    const std::int64_t previous = holderOf(version.name, alias);
    if (previous == version.version)
        return;
    // A model's first version gets `default` whoever registers it.
    if (previous != 0 || alias != kDefaultAlias)
        requireRightToMove(m_database, version.name, alias, cause);
    m_database.transaction([&] {
        m_database.execute("INSERT OR REPLACE INTO aliases VALUES (?, ?, ?)", version.name, alias,
                           version.version);
        m_database.execute(
            "INSERT INTO alias_moves (model, alias, version, step, time) VALUES (?, ?, ?, nullif(?, 0), ?)",
            version.name, alias, version.version, cause.step, now());
        record({.model = version.name,
                .kind = kind,
                .alias = alias,
                .version = version.version,
                .previous = previous,
                .cause = cause});
    });
}

void Registry::setAlias(const ModelVersion& version, const std::string& alias, const ChangeCause& cause)
{
    m_database.transaction([&] {
        const std::int64_t holder = holderOf(version.name, alias);
        if (holder == version.version)
            return;
        if (cause.step == 0 && !cause.automatic && (holder != 0 || alias != kDefaultAlias))
            allow(version, {.author = cause.author});
        else if (holder != 0 || alias != kDefaultAlias)
            requireNotBlocked(version);
        moveAlias(version, alias, HistoryKind::Moved, cause);
    });
}

void Registry::removeAlias(const std::string& name, const std::string& alias, const ChangeCause& cause)
{
    const RegisteredModel known = model(name);
    if (alias == kDefaultAlias)
        throw badInput("One version always has the alias 'default'. Move it instead.");
    if (!known.aliases.contains(alias)) {
        if (aliasAt(name, alias, HUGE_VAL))
            return;
        throw Error(ErrorCode::NotFound, phrase("Model '%1' has no alias '%2'.%3", name, shortened(alias),
                                                suggestion(alias, keysOf(known.aliases))));
    }
    requireRightToMove(m_database, name, alias, cause);
    if (auto follower =
            m_database.query("SELECT name FROM endpoints, json_each(traffic) WHERE value ->> 'model' = ?",
                             phrase("%1@%2", name, alias));
        follower.next())
        throw Error(ErrorCode::Conflict,
                    phrase("The endpoint '%1' follows %2@%3. Give it another model first.", follower.text(0),
                           name, alias));
    m_database.transaction([&] {
        m_database.execute("DELETE FROM aliases WHERE model = ? AND alias = ?", name, alias);
        record({.model = name,
                .kind = HistoryKind::Removed,
                .alias = alias,
                .previous = known.aliases.at(alias),
                .cause = cause});
    });
}

ModelVersion Registry::rollBack(const std::string& name, const std::string& alias,
                                std::optional<std::int64_t> from, const ChangeCause& cause)
{
    const std::string reference = phrase("%1@%2", name, alias);
    const std::int64_t current = holderOf(name, alias);
    const auto last = aliasAt(name, alias, HUGE_VAL);
    if (!last) {
        resolve(reference);
        throw badInput(phrase("'%1' is not an alias, so it cannot be rolled back.", alias));
    }
    if (from && from != current) {
        if (last->kind == HistoryKind::RolledBack && last->previous == from)
            return resolve(reference);
        throw Error(ErrorCode::Conflict,
                    phrase("%1 has moved in the meantime, so it was not rolled back.", reference));
    }
    const auto earlier = fallbackOf(name, alias);
    if (!earlier)
        throw Error(ErrorCode::Conflict, phrase("%1 has no earlier version to go back to.", reference));
    m_database.transaction([&] {
        if (const auto undone = find(reference))
            block(*undone, phrase("%1 was rolled back as %2", undone->reference(), alias));
        allow(*earlier, {.author = cause.author});
        moveAlias(*earlier, alias, HistoryKind::RolledBack, cause);
    });
    return resolve(reference);
}

std::optional<ModelVersion> Registry::fallbackOf(const std::string& name, const std::string& alias)
{
    // Where the alias has been, without the moves that were undone.
    std::vector<std::int64_t> holders;
    for (auto row = m_database.query(
             "SELECT kind = 'moved', version FROM model_history WHERE model = ? AND alias = ? "
             "AND kind IN ('moved', 'rolled_back') ORDER BY id",
             name, alias);
         row.next();) {
        if (row.integer(0) != 0)
            holders.push_back(row.integer(1));
        while (!holders.empty() && holders.back() != row.integer(1))
            holders.pop_back();
    }
    for (const std::int64_t current = holderOf(name, alias); !holders.empty(); holders.pop_back()) {
        if (auto earlier = VersionTable(m_database).at(name, holders.back());
            earlier && earlier->version != current)
            return earlier;
    }
    return std::nullopt;
}

void Registry::setThreshold(const ModelVersion& version,
                            const std::optional<api::DecisionThreshold>& threshold, ChangeCause cause)
{
    if (threshold && !(threshold->value >= 0 && threshold->value <= 1))
        throw badInput("A threshold is a probability, from 0 to 1.");
    const ModelVersion stored = resolve(version.reference());
    if (stored.threshold == threshold)
        return;
    if (!cause.mayPromote && isGuarded(m_database, stored))
        throw Error(ErrorCode::Forbidden,
                    phrase("%1 has a protected alias or is deployed by its number, so only a promoter, or a "
                           "run that one has started, may change its threshold.",
                           stored.reference()));
    Json change = {{"threshold", api::encode(threshold)}, {"previous", api::encode(stored.threshold)}};
    if (!cause.evidence.is_null())
        change["evidence"] = cause.evidence;
    cause.evidence = change;
    m_database.transaction([&] {
        m_database.execute("UPDATE model_versions SET threshold = ? WHERE model = ? AND version = ?",
                           jsonText(change.at("threshold")), stored.name, stored.version);
        record({.model = stored.name,
                .kind = HistoryKind::Threshold,
                .version = stored.version,
                .cause = cause});
    });
}

void Registry::recordRefusal(const std::string& name, const std::string& alias, const std::string& digest,
                             std::int64_t step, const Json& verdict)
{
    if (m_database
            .query("SELECT 1 FROM model_history WHERE step = ? AND kind = 'refused' AND alias = ?", step,
                   alias)
            .next())
        return;
    const auto known = findByDigest(name, digest);
    m_database.transaction([&] {
        createModel(name);
        record({.model = name,
                .kind = HistoryKind::Refused,
                .alias = alias,
                .version = known ? known->version : 0,
                .previous = holderOf(name, alias),
                .digest = digest,
                .cause = {.step = step, .evidence = verdict}});
    });
}

std::vector<HistoryEntry> Registry::history(const std::string& name, const std::string& alias,
                                            std::int64_t limit, std::int64_t before)
{
    // A deleted model's history stays readable.
    if (!m_database.query("SELECT 1 FROM models WHERE name = ?", name).next())
        model(name);
    return entriesFrom(
        m_database.query(kSelectHistory + "AND ? IN (alias, '') AND h.id < ? ORDER BY h.id DESC LIMIT ?",
                         name, alias, before, limit));
}

std::optional<HistoryEntry> Registry::aliasAt(const std::string& name, const std::string& alias, double time)
{
    auto entries = entriesFrom(m_database.query(
        kSelectHistory + "AND alias = ? AND kind IN ('moved', 'rolled_back', 'removed') AND time <= ? "
                         "ORDER BY h.id DESC LIMIT 1",
        name, alias, time));
    return entries.empty() ? std::nullopt : std::optional(std::move(entries.front()));
}

std::vector<HistoryEntry> Registry::historyOfRun(const ModelVersion& version, const std::string& run)
{
    return entriesFrom(
        m_database.query(kSelectHistory + "AND version = ? AND run = ? AND alias != '' ORDER BY h.id",
                         version.name, version.version, run));
}

void Registry::propose(const ModelVersion& version, const std::string& alias, const ChangeCause& cause)
{
    requireRightToMove(m_database, version.name, alias, cause);
    if (!m_database
             .query("SELECT 1 FROM model_history WHERE step = ? AND kind = 'proposed' AND alias = ?",
                    cause.step, alias)
             .next())
        record({.model = version.name,
                .kind = HistoryKind::Proposed,
                .alias = alias,
                .version = version.version,
                .previous = holderOf(version.name, alias),
                .cause = cause});
}

void Registry::block(const ModelVersion& version, const std::string& reason)
{
    m_database.execute("INSERT OR REPLACE INTO blocked_models VALUES (?, ?)", version.digest, reason);
}

void Registry::withdraw(const ModelVersion& version, const std::string& endpoint, const ChangeCause& cause)
{
    m_database.transaction([&] {
        block(version, phrase("%1 was withdrawn from the endpoint %2", version.reference(), endpoint));
        record({.model = version.name,
                .kind = HistoryKind::Withdrawn,
                .version = version.version,
                .digest = version.digest,
                .cause = cause});
    });
}

std::string Registry::blockOf(const std::string& digest)
{
    auto row = m_database.query("SELECT reason FROM blocked_models WHERE digest = ?", digest);
    return row.next() ? row.text(0) : "";
}

std::string blockedText(const ModelVersion& version, const std::string& block)
{
    return phrase(
        "%1, so no step may bring this model back. A person can allow it: trainyard models allow %2", block,
        version.reference());
}

void Registry::requireNotBlocked(const ModelVersion& version)
{
    if (const std::string block = blockOf(version.digest); !block.empty())
        throw Error(ErrorCode::Conflict, blockedText(version, block));
}

bool Registry::allow(const ModelVersion& version, const ChangeCause& cause)
{
    if (blockOf(version.digest).empty())
        return false;
    m_database.transaction([&] {
        m_database.execute("DELETE FROM blocked_models WHERE digest = ?", version.digest);
        record({.model = version.name,
                .kind = HistoryKind::Allowed,
                .version = version.version,
                .digest = version.digest,
                .cause = cause});
    });
    return true;
}

bool Registry::hasMovedAnAlias(std::int64_t step)
{
    return m_database.query("SELECT 1 FROM model_history WHERE step = ? AND kind = 'moved'", step).next();
}

} // namespace trainyard
