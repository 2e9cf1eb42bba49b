#include "store/registry.h"

#include "base/clock.h"
#include "contract/model_reference.h"
#include "store/version_search.h"

namespace trainyard {
namespace {

constexpr std::size_t kLongestDescription = 65'536;
constexpr std::size_t kLongestLabelName = 250;
constexpr std::size_t kLongestLabel = 8000;

void applyChanges(const api::Annotations& changes, std::string& description, api::Texts& labels)
{
    if (changes.description) {
        if (changes.description->size() > kLongestDescription)
            throw badInput(phrase("A description is a text of at most %1 bytes.", kLongestDescription));
        description = *changes.description;
    }
    for (const auto& [name, value] : changes.labels) {
        if (name.empty() || name.size() > kLongestLabelName || value.is_structured() ||
            plainText(value).size() > kLongestLabel)
            throw badInput(
                phrase("A label has a name of 1 to %1 bytes and a text of at most %2, unlike '%3'.",
                       kLongestLabelName, kLongestLabel, shortened(name)));
        if (value.is_null())
            labels.erase(name);
        else
            labels[name] = plainText(value);
    }
}

std::vector<RegisteredModel> modelsFrom(Database::Query row)
{
    std::vector<RegisteredModel> models;
    while (row.next())
        models.push_back({row.text(0), row.text(1), row.json(2).get<api::Texts>(), row.number(3),
                          row.integer(4), row.json(5).get<decltype(RegisteredModel::aliases)>()});
    return models;
}

const std::string kSelectModels =
    "SELECT name, description, labels, created, (SELECT count(*) FROM model_versions WHERE model = name), "
    "(SELECT json_group_object(alias, version) FROM aliases WHERE model = name) FROM models WHERE NOT "
    "deleted ";

std::int64_t integerFrom(Database::Query row)
{
    return row.next() ? row.integer(0) : 0;
}

} // namespace

ModelVersion Registry::add(const ModelVersion& candidate, ChangeCause cause,
                           const std::vector<VersionEvaluation>& evaluations)
{
    cause.step = candidate.step;
    ModelVersion stored = candidate;
    m_database.transaction([&] {
        createModel(candidate.name);
        if (const auto known = findByDigest(candidate.name, candidate.digest)) {
            stored = *known;
            // What an evaluation has measured stays.
            m_database.execute(
                "UPDATE model_versions SET metrics = iif(evaluation = '', json_patch(metrics, ?3), "
                "json_patch(?3, metrics)) WHERE model = ?1 AND version = ?2",
                stored.name, stored.version, candidate.metrics);
        } else {
            stored.version = integerFrom(m_database.query(
                "UPDATE models SET last_version = last_version + 1 WHERE name = ? RETURNING last_version",
                stored.name));
            // Evidence goes with the aliases that it moves.
            record({.model = stored.name,
                    .kind = HistoryKind::Registered,
                    .version = stored.version,
                    .digest = stored.digest,
                    .cause = candidate.aliases.empty() ? cause : ChangeCause{cause.step, cause.author}});
            m_database.execute("INSERT INTO model_versions (model, version, digest, evaluation, metrics, "
                               "step, origin, created, "
                               "author) SELECT ?, ?, ?, '', ?, step, ?, time, author FROM model_history "
                               "ORDER BY id DESC LIMIT 1",
                               stored.name, stored.version, stored.digest, stored.metrics,
                               api::encode(stored.origin));
        }
        auto annotations = api::decode<api::Annotations>({{"labels", candidate.labels}});
        annotations.description = api::textOrNull(candidate.description);
        describe(stored, annotations);
        for (const auto& evaluation : evaluations)
            addEvaluation(stored, evaluation);
        if (candidate.threshold)
            setThreshold(stored, candidate.threshold,
                         {.step = cause.step, .author = cause.author, .mayPromote = cause.mayPromote});
        if (holderOf(stored.name, kDefaultAlias) == 0 && !contains(candidate.aliases, kDefaultAlias))
            setAlias(stored, kDefaultAlias, {cause.step, cause.author});
        for (const auto& alias : candidate.aliases)
            setAlias(stored, alias, cause);
    });
    return resolve(stored.reference());
}

void Registry::addEvaluation(const ModelVersion& version, const VersionEvaluation& evaluation)
{
    m_database.transaction([&] {
        m_database.execute(
            "INSERT OR IGNORE INTO evaluations VALUES (NULL, ?, ?, ?, ?, ?, nullif(?, 0), ?, ?)",
            version.name, version.version, evaluation.digest, evaluation.table, evaluation.metrics,
            evaluation.step, evaluation.created > 0 ? evaluation.created : now(), evaluation.positive);
        m_database.execute("UPDATE model_versions SET evaluation = ?, metrics = json_patch(metrics, ?) "
                           "WHERE model = ? AND version = ? AND evaluation = ''",
                           evaluation.digest, evaluation.metrics, version.name, version.version);
    });
}

std::vector<VersionEvaluation> Registry::evaluations(const ModelVersion& version)
{
    std::vector<VersionEvaluation> found;
    for (auto row = m_database.query(
             "SELECT digest, table_digest, metrics, step, created, positive FROM evaluations "
             "WHERE model = ? AND version = ? ORDER BY id",
             version.name, version.version);
         row.next();)
        found.push_back({row.text(0), row.text(1), row.json(2), row.integer(3), row.number(4), row.text(5)});
    return found;
}

void Registry::addSource(const ModelVersion& version, const std::string& digest, bool madeFrom)
{
    m_database.execute("INSERT INTO version_sources VALUES (?1, ?2, ?3, ?4) "
                       "ON CONFLICT DO UPDATE SET made_from = max(made_from, ?4)",
                       version.name, version.version, digest, static_cast<int>(madeFrom));
}

std::optional<ModelVersion> Registry::find(const std::string& reference)
{
    const ModelReference parts(reference);
    std::optional<std::int64_t> number = parts.number();
    if (lowered(parts.wanted) == "latest")
        number = integerFrom(
            m_database.query("SELECT max(version) FROM model_versions WHERE model = ?", parts.name));
    return VersionTable(m_database).at(parts.name, number ? *number : holderOf(parts.name, parts.wanted));
}

ModelVersion Registry::resolve(const std::string& reference)
{
    if (auto found = find(reference))
        return *found;
    const ModelReference parts(reference);
    const RegisteredModel known = model(parts.name);
    const auto latest = find(parts.name + "@latest");
    const auto number = parts.number();
    if (number && m_database
                      .query("SELECT 1 FROM models WHERE name = ? AND ? BETWEEN 1 AND last_version",
                             parts.name, *number)
                      .next())
        throw Error(ErrorCode::NotFound, phrase("%1@%2 has been deleted.", parts.name, *number));
    if (!latest)
        throw Error(ErrorCode::NotFound, phrase("Model '%1' has no version yet.", parts.name));
    throw Error(ErrorCode::NotFound, number
                                         ? phrase("Model '%1' has no version %2; its latest is %3.",
                                                  parts.name, *number, latest->version)
                                         : phrase("Model '%1' has no alias '%2'.%3", parts.name, parts.wanted,
                                                  suggestion(parts.wanted, keysOf(known.aliases))));
}

std::optional<ModelVersion> Registry::findByDigest(const std::string& name, const std::string& digest)
{
    return VersionTable(m_database)
        .at(name, integerFrom(m_database.query(
                      "SELECT version FROM model_versions WHERE model = ? AND digest = ?", name, digest)));
}

bool Registry::createModel(const std::string& name)
{
    return m_database
        .query("INSERT INTO models (name, last_version, created) VALUES (?1, 0, ?2) "
               "ON CONFLICT DO UPDATE SET deleted = 0, created = ?2 WHERE deleted RETURNING 1",
               name, now())
        .next();
}

std::vector<RegisteredModel> Registry::models()
{
    return modelsFrom(m_database.query(kSelectModels + "ORDER BY name"));
}

RegisteredModel Registry::model(const std::string& name)
{
    if (auto found = modelsFrom(m_database.query(kSelectModels + "AND name = ?", name)); !found.empty())
        return found.front();
    Strings names;
    for (auto row = m_database.query("SELECT name FROM models WHERE NOT deleted"); row.next();)
        names.push_back(row.text(0));
    throw Error(ErrorCode::NotFound,
                phrase("The registry has no model '%1'.%2", shortened(name, 255), suggestion(name, names)));
}

void Registry::describe(const ModelVersion& version, const api::Annotations& changes)
{
    ModelVersion stored = resolve(version.reference());
    auto labels = stored.labels.get<api::Texts>();
    applyChanges(changes, stored.description, labels);
    m_database.execute(
        "UPDATE model_versions SET description = ?, labels = ? WHERE model = ? AND version = ?",
        stored.description, Json(labels), stored.name, stored.version);
}

void Registry::describeModel(const std::string& name, const api::Annotations& changes)
{
    RegisteredModel stored = model(name);
    applyChanges(changes, stored.description, stored.labels);
    m_database.execute("UPDATE models SET description = ?, labels = ? WHERE name = ?", stored.description,
                       Json(stored.labels), name);
}

// Whatever else comes to need a version, such as an endpoint that serves it, is to be listed here.
Strings Registry::usersOf(const ModelVersion& version)
{
    Strings users;
    for (const auto& alias : resolve(version.reference()).aliases) {
        if (alias != kDefaultAlias)
            users.push_back(phrase("the alias '%1'", alias));
    }
    for (auto row = m_database.query("SELECT name, value ->> 'model' FROM endpoints, json_each(traffic)");
         row.next();) {
        if (const auto served = find(row.text(1)); served && served->reference() == version.reference())
            users.push_back(phrase("the endpoint '%1'", row.text(0)));
    }
    for (auto row =
             m_database.query("SELECT endpoint FROM rollouts WHERE ended = 0 AND plan ->> 'candidate' = ?",
                              version.reference());
         row.next();)
        users.push_back(phrase("a rollout at the endpoint '%1'", row.text(0)));
    return users;
}

void Registry::erase(const ModelVersion& version, const ChangeCause& cause)
{
    if (const Strings users = usersOf(version); !users.empty())
        throw Error(ErrorCode::Conflict, phrase("%1 cannot be deleted while it is in use by %2.",
                                                version.reference(), join(users, " and ")));
    if (holderOf(version.name, kDefaultAlias) == version.version) {
        m_database.execute("DELETE FROM aliases WHERE model = ? AND version = ?", version.name,
                           version.version);
        record({.model = version.name,
                .kind = HistoryKind::Removed,
                .alias = kDefaultAlias,
                .previous = version.version,
                .cause = cause});
    }
    m_database.execute("DELETE FROM model_versions WHERE model = ? AND version = ?", version.name,
                       version.version);
    record({.model = version.name,
            .kind = HistoryKind::Deleted,
            .version = version.version,
            .digest = version.digest,
            .cause = cause});
}

void Registry::remove(const ModelVersion& version, const ChangeCause& cause)
{
    const auto heir =
        VersionTable(m_database)
            .at(version.name, integerFrom(m_database.query(
                                  "SELECT max(version) FROM model_versions WHERE model = ? AND version != ?",
                                  version.name, version.version)));
    if (!heir)
        throw Error(
            ErrorCode::Conflict,
            phrase("%1 is the model's only version. Delete the whole model instead.", version.reference()));
    m_database.transaction([&] {
        if (holderOf(version.name, kDefaultAlias) == version.version)
            moveAlias(*heir, kDefaultAlias, HistoryKind::Moved, cause);
        erase(version, cause);
    });
}

void Registry::removeModel(const std::string& name, const ChangeCause& cause)
{
    model(name);
    m_database.transaction([&] {
        for (const auto& version : VersionTable(m_database).page({.name = name}))
            erase(version, cause);
        m_database.execute("UPDATE models SET deleted = 1, description = '', labels = '{}' WHERE name = ?",
                           name);
    });
}

bool Registry::hasVersionWith(const std::string& digest)
{
    return m_database.query("SELECT 1 FROM model_versions WHERE digest = ?", digest).next();
}

std::string Registry::versionMadeIn(const std::string& run)
{
    auto row = m_database.query(
        "SELECT model, version FROM model_versions JOIN steps ON step = id WHERE run = ?", run);
    return row.next() ? phrase("%1@%2", row.text(0), row.integer(1)) : "";
}

} // namespace trainyard
