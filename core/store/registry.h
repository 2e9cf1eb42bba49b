#pragma once

#include "base/text.h"
#include "contract/models.h"
#include "store/database.h"

#include <map>
#include <optional>

namespace trainyard {

struct ModelVersion {
    std::string name;
    std::int64_t version = 0;
    std::string digest;
    std::string evaluation;        // the digest of its first evaluation; empty if there is none
    Json metrics = Json::object(); // from that evaluation, and given at registration
    std::int64_t step = 0;         // the step that registered it; 0 for a folder or an import
    double created = 0;
    Strings aliases;
    std::string run; // the run of that step
    std::string description;
    Json labels = Json::object(); // texts by name
    std::string author;
    api::VersionOrigin origin;
    std::string table;    // the digest of the rows that were scored; empty if unknown
    std::string positive; // the class that its metrics refer to, if there are two
    std::optional<api::DecisionThreshold> threshold;

    std::string reference() const { return phrase("%1@%2", name, version); }
};

struct VersionEvaluation {
    std::string digest;
    std::string table; // the digest of the rows that it scored; empty when it does not say
    Json metrics = Json::object();
    std::int64_t step = 0;
    double created = 0;
    std::string positive;
};

using api::HistoryKind;
using api::RegisteredModel;

// Who changes the registry, and on what grounds.
struct ChangeCause {
    std::int64_t step = 0; // 0 when no step does
    std::string author;    // empty for the account that the engine runs as
    std::string note;
    Json evidence;
    bool mayPromote = false; // whether it may move a protected alias; for a step, its run decides
    bool automatic = false;  // a step's own code made the request, through MLflow's client
};

struct HistoryEntry {
    std::int64_t id = 0;
    std::string model;
    HistoryKind kind = HistoryKind::Registered;
    std::string alias;
    std::int64_t version = 0;  // 0 after a removal, and for a refused model that was never registered
    std::int64_t previous = 0; // the version that had the alias before
    std::string digest;        // of a model that was registered, refused or deleted
    ChangeCause cause;
    double time = 0;
    std::string run; // the run of the cause's step
    std::string stepName;
};

// Returns a message with the reason that blockOf() gave, and how a person can lift the block.
std::string blockedText(const ModelVersion& version, const std::string& block);

// Models, their versions, their aliases and the history of all three. An alias belongs to one version, and
// `default` starts on the first. A version's number is never given again.
class Registry {
public:
    explicit Registry(Database& database) : m_database(database) {}

    // Takes the name, digest, metrics, step, aliases, description, labels, origin and threshold of
    // `candidate`. If a version has that digest already, it keeps its number and is updated with the rest.
    ModelVersion add(const ModelVersion& candidate, ChangeCause cause = {},
                     const std::vector<VersionEvaluation>& evaluations = {});
    // Adding the same evaluation again changes nothing. A version takes its metrics from its first
    // evaluation.
    void addEvaluation(const ModelVersion& version, const VersionEvaluation& evaluation);
    // Oldest first.
    std::vector<VersionEvaluation> evaluations(const ModelVersion& version);
    // Says that the version was made from, or only evaluated on, the content with that digest.
    void addSource(const ModelVersion& version, const std::string& digest, bool madeFrom);

    // NAME@VERSION, NAME@ALIAS, NAME@latest, NAME for NAME@default, or MLflow's spellings of these.
    std::optional<ModelVersion> find(const std::string& reference);
    // Like find(), but throws an error that says which part of the reference does not exist.
    ModelVersion resolve(const std::string& reference);
    std::optional<ModelVersion> findByDigest(const std::string& name, const std::string& digest);

    bool hasVersionWith(const std::string& digest);
    // Returns NAME@VERSION of a version that the run registered, or an empty text.
    std::string versionMadeIn(const std::string& run);

    // Returns whether the model is new. A model may exist without any version.
    bool createModel(const std::string& name);
    std::vector<RegisteredModel> models();
    RegisteredModel model(const std::string& name);
    void describe(const ModelVersion& version, const api::Annotations& changes);
    void describeModel(const std::string& name, const api::Annotations& changes);

    // Sets or clears it. A version that has a protected alias, or that an endpoint names by its number, needs
    // a promoter.
    void setThreshold(const ModelVersion& version, const std::optional<api::DecisionThreshold>& threshold,
                      ChangeCause cause);

    // Describes everything that needs the version. While anything does, neither the version nor its model can
    // be deleted.
    Strings usersOf(const ModelVersion& version);
    // Throws for a model's only version. The alias `default` moves to the newest remaining version.
    void remove(const ModelVersion& version, const ChangeCause& cause = {});
    void removeModel(const std::string& name, const ChangeCause& cause = {});

    void setAlias(const ModelVersion& version, const std::string& alias, const ChangeCause& cause = {});
    void removeAlias(const std::string& name, const std::string& alias, const ChangeCause& cause = {});
    // Undoes the alias's last move that has not been undone, skipping deleted versions. `from` is the version
    // at which the caller saw the alias, or 0 for none. With `from`, repeating the call does not go back
    // further.
    ModelVersion rollBack(const std::string& name, const std::string& alias, std::optional<std::int64_t> from,
                          const ChangeCause& cause = {});
    // The version to which rollBack() would move the alias.
    std::optional<ModelVersion> fallbackOf(const std::string& name, const std::string& alias);
    // Records that a gate refused the model with that digest. A step's refusal is recorded once, and the
    // model need not exist yet.
    void recordRefusal(const std::string& name, const std::string& alias, const std::string& digest,
                       std::int64_t step, const Json& verdict);

    // Newest first. With an alias, only its entries; with `before`, only those with a lower id.
    std::vector<HistoryEntry> history(const std::string& name, const std::string& alias = {},
                                      std::int64_t limit = INT64_MAX, std::int64_t before = INT64_MAX);
    // The alias's last change up to that time.
    std::optional<HistoryEntry> aliasAt(const std::string& name, const std::string& alias, double time);
    bool hasMovedAnAlias(std::int64_t step);
    // What that run's steps have done to the version's aliases, oldest first.
    std::vector<HistoryEntry> historyOfRun(const ModelVersion& version, const std::string& run);

    // Records that the alias is to move once the version's rollout has succeeded.
    void propose(const ModelVersion& version, const std::string& alias, const ChangeCause& cause);
    // Blocks a version whose rollout at that endpoint has failed.
    void withdraw(const ModelVersion& version, const std::string& endpoint, const ChangeCause& cause);
    // No step may give an alias or traffic to a model that was rolled back or withdrawn, under any name.
    // Returns why the model is blocked, or an empty text if it is not.
    std::string blockOf(const std::string& digest);
    void requireNotBlocked(const ModelVersion& version);
    // Lifts the version's block. Returns whether it was blocked.
    bool allow(const ModelVersion& version, const ChangeCause& cause);

private:
    void record(const HistoryEntry& entry);
    void moveAlias(const ModelVersion& version, const std::string& alias, HistoryKind kind,
                   const ChangeCause& cause);
    std::int64_t holderOf(const std::string& name, const std::string& alias);
    void block(const ModelVersion& version, const std::string& reason);
    void erase(const ModelVersion& version, const ChangeCause& cause);

    Database& m_database;
};

} // namespace trainyard
