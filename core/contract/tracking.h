#pragma once

#include "contract/runs.h"

namespace trainyard::api {

struct RunQuery {
    std::string filter;
    Strings columns;
    std::string sort = "started";
    IfSet<bool> descending; // Default: true when sorting by "started"
    Whole<0, INT64_MAX> limit;
    IfAny<std::string> project; // default: every project
    IfAny<Strings> runs;        // only those with these ids
    // Adds the matching runs' validation metric, and the parameters that differ between them.
    bool defaultColumns = false;
};

struct QueryRuns {
    RunQuery body;
};

struct RunRow {
    Inline<Run> run;          // without its steps
    std::vector<Json> values; // one for each column, null where the run has none
    std::size_t alerts = 0;
    std::string label; // its name. Without a name of its own, also its number, as in "churn #12"
};

struct RunTable {
    Strings columns;
    std::vector<RunRow> rows;
    std::size_t matching = 0; // before the limit
    std::size_t total = 0;    // before the filter
};

// The names that recent runs offer as columns. Each list is sorted.
struct ColumnChoices {
    Strings params;
    Strings metrics;
    Strings withBest; // the metrics for which it is known whether less or more is better
};

struct RunAlert {
    std::string step;
    int attempt = 0;
    std::string kind;
    std::string text;
    double time = 0;

    bool operator==(const RunAlert&) const = default;
};

struct UsedGpu {
    int rank = 0;
    std::string host;
    int index = 0;
    std::string uuid;
    std::string name;
};

// Cached steps count for nothing.
struct RunUsage {
    double gpuHours = 0;
    std::optional<double> kilowattHours; // known only if every GPU reported its energy
    std::optional<double> cost;
    std::string currency;
};

// The state of a project's Git checkout when its command was started.
struct GitState {
    std::string commit;
    std::string branch;
    std::string diff; // of the uncommitted changes
};

// Each Python package's version, by name. An entry "sources in FOLDER" holds a list of digests.
using PackageVersions = std::map<std::string, Json>;

struct StepActivity {
    std::vector<Attempt> attempts;
    Outputs files; // those that it logged, by path
    std::optional<PackageVersions> packages;
    std::vector<UsedGpu> gpus;
};

struct RunDetails {
    std::string id;
    std::string name;
    std::string pipeline;
    std::map<std::string, Json>
        params;   // the pipeline's, the logged ones, and the steps' options as STEP.OPTION
    Json project; // of a command, as in its submission; otherwise null
    std::map<std::string, StepActivity> steps;
    RunUsage usage;
    std::vector<RunAlert> alerts; // oldest first
};

// By name. An empty optional removes the tag.
using TagChanges = std::map<std::string, std::optional<std::string>>;

struct RunChanges {
    IfSet<std::string> name;
    IfSet<std::string> note;
    IfAny<TagChanges> tags;
    IfSet<std::string> project; // empty for none
};

struct RelabelRun {
    std::string run;
    RunChanges body;
};

struct WorkspaceSettings {
    std::optional<double> gpuHourPrice;
    std::optional<double> kilowattHourPrice;
    std::string currency;
    double alertAfterSeconds = 300;
};

struct ChangeSettings {
    // By the names in WorkspaceSettings; any other is refused. Null restores the default.
    std::map<std::string, Json> body;
};

inline constexpr Route<QueryRuns, RunTable> queryRuns{Method::Post, "/run-table", Role::Viewer,
                                                      "Filters and sorts runs, with the chosen columns"};
inline constexpr Route<QueryRuns, CsvAnswer> exportRuns{Method::Post, "/run-table", Role::Viewer,
                                                        "The table of runs as CSV", "format=csv"};
inline constexpr Route<NoParams, ColumnChoices> listRunColumns{
    Method::Get, "/run-table/columns", Role::Viewer, "The parameters and metrics of the latest 200 runs"};
inline constexpr Route<RunRef, RunDetails> getRunDetails{
    Method::Get, "/runs/:run/details", Role::Viewer,
    "A run's parameters, alerts and usage, and each step's attempts, files, packages and GPUs"};
inline constexpr Route<RelabelRun, Run> relabelRun{Method::Patch, "/runs/:run", Role::Runner,
                                                   "Changes a run's name, note, tags or project"};
inline constexpr Route<RunRef, Run> deleteRun{Method::Delete, "/runs/:run", Role::Admin,
                                              "Deletes an ended run, with its metrics and logs"};
inline constexpr Route<NoParams, WorkspaceSettings> getSettings{Method::Get, "/settings", Role::Viewer,
                                                                "The workspace's prices and alert delay"};
inline constexpr Route<ChangeSettings, WorkspaceSettings> changeSettings{
    Method::Patch, "/settings", Role::Admin, "Changes the workspace's prices or alert delay"};

} // namespace trainyard::api
