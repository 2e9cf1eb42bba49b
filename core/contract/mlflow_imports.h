#pragma once

#include "contract/route.h"

#include <cmath>

// The content of an MLflow store, on its way from the client that reads it to the engine. Files are named by
// digest, and have been uploaded before.
namespace trainyard::api {

struct MlflowExperiment {
    std::string id;
    std::string name;
    double created = 0;
    double updated = 0;
    Texts tags;
};

struct MlflowDataset {
    std::string name;
    std::string digest;
    std::string sourceType;
    std::string source;
    std::string schema;
    std::string profile;
    Texts tags;
};

struct MlflowScore {
    Number value;
    std::int64_t step = 0;
};

struct MlflowLoggedModel {
    std::string id;
    std::string name;
    std::string type;
    std::string status; // PENDING, READY or FAILED
    double created = 0;
    Texts params;
    Texts tags;
    std::map<std::string, MlflowScore> metrics;
    Texts files; // digests by path
};

struct MlflowSeries {
    std::string name;
    std::size_t points = 0;
};

struct MlflowRun {
    std::string id;
    std::string stamp;      // differs when the run has changed; empty while more of its points are to come
    std::string experiment; // its name
    std::string name;
    std::string status; // as MLflow spells it
    double started = 0;
    double ended = 0;
    Texts params;
    Texts tags;
    std::vector<MlflowDataset> datasets;
    std::vector<MlflowSeries> series;
    Texts files; // digests by path
    std::vector<MlflowLoggedModel> models;
};

struct MlflowRunBatch {
    std::string store; // its path
    std::string hold;  // under which the files were uploaded
    std::vector<MlflowRun> runs;
};

struct MlflowVersion {
    std::int64_t number = 0;
    double created = 0;
    std::string description;
    std::string stage;
    Texts tags;
    std::string run;
    std::string loggedModel;
    Texts files; // digests by path; none for a version that has been imported
};

struct MlflowModel {
    std::string store;
    std::string hold;
    Required<std::string> name;
    std::string description;
    double created = 0;
    Texts tags;
    std::map<std::string, std::int64_t> aliases;
    std::vector<MlflowVersion> versions;
};

struct MlflowOutline {
    std::vector<MlflowExperiment> experiments;
    Strings runs;     // their ids
    Strings versions; // as mlflowVersionKey() names them
};

struct OpenMlflowImport {
    MlflowOutline body;
};

struct OpenedMlflowImport {
    Texts stamps;     // of the runs that were imported before, by id
    Strings deleted;  // those of them that have been deleted since
    Strings versions; // those that were imported before
};

struct ImportMlflowRuns {
    // One line of JSON, an MlflowRunBatch, and then the points of its series in their order. A point is 24
    // little-endian bytes: an integer step, then time and value as doubles.
    Upload body;
};

struct ImportMlflowModel {
    MlflowModel body;
};

struct MlflowAdded {
    bool new_ = false;
    std::int64_t count = 0; // a run's new points, or a model's new versions
    Strings faults;
};

inline bool isMlflowRunId(std::string_view id)
{
    return id.size() == 32 && id.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

template <typename Point>
bool isPlausiblePoint(const Point& point)
{
    constexpr std::int64_t kGreatestStep = std::int64_t{1} << 53U;
    return point.step >= -kGreatestStep && point.step <= kGreatestStep && std::isfinite(point.time);
}

// Tells a version from one of the same name and number in another store.
inline std::string mlflowVersionKey(const std::string& model, const MlflowVersion& version)
{
    return phrase("%1@%2 %3", model, version.number, version.created);
}

inline constexpr Route<OpenMlflowImport, OpenedMlflowImport> openMlflowImport{
    Method::Post, "/mlflow-imports", Role::Runner,
    "Adds an MLflow store's experiments, and says what has been imported of it"};
inline constexpr Route<ImportMlflowRuns, std::vector<MlflowAdded>> importMlflowRuns{
    Method::Post, "/mlflow-imports/runs", Role::Runner, "Imports what is new in runs of an MLflow store"};
inline constexpr Route<ImportMlflowModel, MlflowAdded> importMlflowModel{
    Method::Post, "/mlflow-imports/models", Role::Runner,
    "Imports what is new in a registered model of MLflow's"};

} // namespace trainyard::api
