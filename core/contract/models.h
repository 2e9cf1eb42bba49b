#pragma once

#include "contract/route.h"

#include <array>
#include <tuple>

namespace trainyard::api {

// Changes to the description and the labels of a model or a version.
struct Annotations {
    IfSet<std::string> description;
    std::map<std::string, Json> labels; // null removes one, and any other value is stored as a text
};

// Who changes the registry, and why. It goes into the model's history.
struct Cause {
    std::string author; // ignored for a named token, which cannot speak for anyone else
    std::string note;
    Json evidence;
};

enum class OriginKind : std::uint8_t { Step, Folder, Mlflow, Import };

inline const auto& enumNames(OriginKind /*kind*/)
{
    static constexpr std::array<std::string_view, 4> kNames = {"step", "folder", "mlflow", "import"};
    return kNames;
}

// How a version came into the registry. It is also the stored form.
struct VersionOrigin {
    OriginKind kind = OriginKind::Step;
    IfSet<std::string> from; // the folder's path, or the NAME@VERSION that was exported
    // From MLflow's client.
    IfAny<std::string> runId;
    IfSet<std::int64_t> loggedModel;
    // The digests of these parts of an imported archive.
    IfAny<std::string> pipeline;
    IfAny<std::string> samples;
};

// The class `positive` is predicted where its probability is above `value`, and the other class elsewhere.
struct DecisionThreshold {
    std::string positive;
    double value = 0.5;

    bool operator==(const DecisionThreshold&) const = default;
};

struct ModelVersion {
    std::string name;
    std::int64_t version = 0;
    Strings aliases;
    Metrics metrics;
    std::string digest;
    std::string path;                      // of its files, on the engine's machine
    std::optional<std::string> evaluation; // the digest of its first one
    std::optional<std::string> table;      // the digest of the rows that this evaluation scored
    std::optional<std::string> positive;   // the class that its metrics refer to, if there are two
    double created = 0;
    std::string description;
    Texts labels;
    std::string author;
    VersionOrigin origin;
    IfAny<std::string> run;
    IfSet<DecisionThreshold> threshold; // without one, the likeliest class is predicted

    std::string reference() const { return phrase("%1@%2", name, version); }
};

// The Json fields of these two are copied from a model.json or an MLmodel file, which any program may have
// written.
struct SchemaInput {
    Json name;
    Json type;
    IfSet<Json> categories;
    IfSet<Json> shape;
    IfSet<bool> required;
    IfSet<std::string> madeBy; // a step of this type made it in training, and the caller must supply it
};

// A column that the model computes from its inputs.
struct SchemaDerivation {
    std::string name;
    std::string expression;
};

struct SchemaTarget {
    Json name;
    Json classes;
};

// What a model takes and predicts, as far as its files say.
struct ModelSchema {
    IfSet<std::string> kind;
    IfSet<std::string> task;
    IfSet<SchemaTarget> target;
    std::vector<SchemaInput> inputs;
    IfAny<std::vector<SchemaDerivation>> derived;
};

struct VersionEvaluation {
    std::string digest;
    std::optional<std::string> table;
    std::optional<std::string> positive;
    Metrics metrics;
    double created = 0;
};

struct VersionDetails {
    Inline<ModelVersion> summary;
    ModelSchema schema;
    Strings usedBy;                             // what keeps it from being deleted, in words
    std::vector<VersionEvaluation> evaluations; // oldest first
};

struct VersionPage {
    std::vector<ModelVersion> versions;
    std::int64_t matching = 0;                     // the count before paging
    std::map<std::string, std::int64_t> positions; // of the located versions, by NAME@VERSION
};

// A model as a whole.
struct RegisteredModel {
    std::string name;
    std::string description;
    Texts labels;
    double created = 0;
    std::int64_t versions = 0; // their count
    std::map<std::string, std::int64_t> aliases;

    std::optional<std::int64_t> holderOf(const std::string& alias) const
    {
        return aliases.contains(alias) ? std::optional(aliases.at(alias)) : std::nullopt;
    }
    bool operator==(const RegisteredModel&) const = default;
};

// A version's number and its value of a metric.
using VersionValue = std::tuple<std::int64_t, double>;
// The same with the digest of its test rows, which is empty if they are not known.
using VersionScore = std::tuple<std::int64_t, double, std::string>;

enum class HistoryKind : std::uint8_t {
    Registered,
    Proposed,
    Moved,
    RolledBack,
    Removed,
    Refused,
    Withdrawn,
    Allowed,
    Deleted,
    Threshold
};

inline const auto& enumNames(HistoryKind /*kind*/)
{
    static constexpr std::array<std::string_view, 10> kNames = {
        "registered", "proposed",  "moved",   "rolled_back", "removed",
        "refused",    "withdrawn", "allowed", "deleted",     "threshold"};
    return kNames;
}

struct HistoryEntry {
    std::int64_t id = 0;
    std::string name;
    HistoryKind kind = HistoryKind::Registered;
    std::optional<std::string> alias;
    std::optional<std::int64_t> version;  // null after a removal, and for a refused model that has no number
    std::optional<std::int64_t> previous; // the version that had the alias
    std::optional<std::string> digest;
    double time = 0;
    std::string author;
    std::optional<std::string> run;
    std::optional<std::string> step;
    std::string note;
    Json evidence;
};

// Which version had an alias at some time.
struct AliasState {
    std::string name;
    std::string alias;
    std::optional<std::int64_t> version;
    bool deleted = false;               // that version has been deleted since
    std::optional<HistoryEntry> change; // the last one up to that time
    IfSet<std::int64_t> fallback;       // the version that a rollback would give it to now
};

struct AliasMove {
    Inline<Cause> cause;
    // The version that the caller saw with the alias, or null for none. If it is given and no longer true,
    // the alias stays where it is.
    IfSet<std::optional<std::int64_t>> from;
};

struct AliasRolledBack {
    Inline<ModelVersion> holder; // the version that has the alias now
    Strings endpoints;           // whose traffic has followed
    Strings withdrawn;           // the candidates of rollouts that were stopped instead
};

struct VersionAllowed {
    std::string name;
    std::int64_t version = 0;
    bool wasBlocked = false;
};

struct ModelDeleted {
    std::string deleted; // NAME or NAME@VERSION
};

struct VersionRef {
    std::string model; // NAME@VERSION or NAME@ALIAS
};

struct ListVersions {
    std::string name; // empty for every model
    std::string search;
    std::string sort; // version, created, aliases or metric:NAME. Default: by name, and then newest first
    bool descending = false;
    Whole<0> offset;
    Whole<0> limit;
    IfAny<std::string> project; // only the models of which one of its runs made a version
};

struct VersionsToLocate {
    Strings locate; // each NAME@VERSION
};

// The query is that of ListVersions.
struct PageVersions {
    std::string name;
    std::string search;
    std::string sort;
    bool descending = false;
    Whole<0> offset;
    Whole<0> limit;
    IfAny<std::string> project;
    VersionsToLocate body;
};

struct DescribeVersion {
    std::string model;
    Annotations body;
};

struct VersionWithCause {
    std::string model;
    Cause body;
};

struct SetAlias {
    std::string model;
    std::string alias;
    AliasMove body;
};

struct ThresholdChange {
    IfSet<double> threshold; // required
    std::string positive;    // Default: as before, or else the class that the version's metrics refer to.
    Inline<Cause> cause;
};

struct SetThreshold {
    std::string model;
    ThresholdChange body;
};

struct ModelName {
    std::string name;
};

struct DescribeModel {
    std::string name;
    Annotations body;
};

struct DeleteModel {
    std::string name;
    Cause body;
};

struct MetricOfModel {
    std::string name;
    std::string metric;
};

struct ListHistory {
    std::string name;
    std::string alias; // empty for all entries
    Whole<0> limit;
    Whole<0, INT64_MAX> before; // an entry's id
};

struct AliasAt {
    std::string name;
    std::string alias;
    IfSet<double> at; // Default: now.
};

struct RemoveAlias {
    std::string name;
    std::string alias;
    Cause body;
};

struct RollBackAlias {
    std::string name;
    std::string alias;
    AliasMove body;
};

inline constexpr Route<ListVersions, std::vector<ModelVersion>> listVersions{
    Method::Get, "/models", Role::Viewer, "Finds model versions"};
inline constexpr Route<PageVersions, VersionPage> pageVersions{
    Method::Post, "/model-table", Role::Viewer, "A page of versions, with the count of all that match"};
inline constexpr Route<VersionRef, VersionDetails> getVersion{
    Method::Get, "/models/:model", Role::Viewer, "A version with its evaluations and its schema"};
inline constexpr Route<DescribeVersion, ModelVersion> describeVersion{
    Method::Patch, "/models/:model", Role::Runner, "Changes a version's description and labels"};
inline constexpr Route<VersionWithCause, ModelDeleted> deleteVersion{
    Method::Delete, "/models/:model", Role::Promoter, "Deletes a version that is not in use"};
inline constexpr Route<VersionWithCause, VersionAllowed> allowVersion{
    Method::Post, "/models/:model/allow", Role::Promoter, "Lets steps promote a blocked version again"};
inline constexpr Route<SetAlias, ModelVersion> setAlias{Method::Put, "/models/:model/aliases/:alias",
                                                        Role::Runner, "Moves an alias to a version"};
inline constexpr Route<SetThreshold, ModelVersion> setThreshold{
    Method::Put, "/models/:model/threshold", Role::Runner,
    "Sets the probability above which a version predicts the positive class"};
inline constexpr Route<VersionWithCause, ModelVersion> clearThreshold{
    Method::Delete, "/models/:model/threshold", Role::Runner,
    "Lets a version predict the likeliest class again"};

inline constexpr Route<NoParams, std::vector<RegisteredModel>> listModels{
    Method::Get, "/registered-models", Role::Viewer, "Lists models by name"};
inline constexpr Route<ModelName, RegisteredModel> getModel{Method::Get, "/registered-models/:name",
                                                            Role::Viewer, "A model with its aliases"};
inline constexpr Route<DescribeModel, RegisteredModel> describeModel{
    Method::Patch, "/registered-models/:name", Role::Runner, "Changes a model's description and labels"};
inline constexpr Route<DeleteModel, ModelDeleted> deleteModel{
    Method::Delete, "/registered-models/:name", Role::Promoter, "Deletes a model with all its versions"};
inline constexpr Route<ModelName, Strings> listModelMetrics{Method::Get, "/registered-models/:name/metrics",
                                                            Role::Viewer,
                                                            "The names of the metrics of a model's versions"};
inline constexpr Route<MetricOfModel, std::vector<VersionValue>> listVersionValues{
    Method::Get, "/registered-models/:name/metrics", Role::Viewer, "One metric across a model's versions",
    "metric"};
inline constexpr Route<MetricOfModel, std::vector<VersionScore>> listVersionScores{
    Method::Get, "/registered-models/:name/metrics", Role::Viewer,
    "One metric across a model's versions, with the test rows of each", "tables=true"};
inline constexpr Route<ListHistory, std::vector<HistoryEntry>> listModelHistory{
    Method::Get, "/registered-models/:name/history", Role::Viewer, "A model's history, newest first"};
inline constexpr Route<AliasAt, AliasState> getAlias{
    Method::Get, "/registered-models/:name/aliases/:alias", Role::Viewer,
    "Which version has an alias, or had it at a time in seconds since 1970"};
inline constexpr Route<RemoveAlias, RegisteredModel> removeAlias{
    Method::Delete, "/registered-models/:name/aliases/:alias", Role::Runner, "Removes an alias"};
inline constexpr Route<RollBackAlias, AliasRolledBack> rollBackAlias{
    Method::Post, "/registered-models/:name/aliases/:alias/rollback", Role::Runner,
    "Moves an alias and its traffic back, and blocks the version"};

} // namespace trainyard::api
