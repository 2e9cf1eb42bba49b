#pragma once

#include "base/files.h"
#include "contract/mlflow_imports.h"
#include "store/extent.h"

namespace trainyard {

// What one of MLflow's own stores holds, whether in files or in SQLite. A `location` is the URI of some
// files, as the store wrote it.
struct MlflowContents {
    struct LoggedModel {
        api::MlflowLoggedModel model;
        std::string run;
        std::string location;

        // Keeps the point if none of that metric has a greater step.
        void score(const std::string& metric, const api::MlflowScore& point);
    };

    struct Run {
        api::MlflowRun run;
        std::string location;
        std::map<std::string, std::vector<MetricPoint>, std::less<>> points;
        Strings faults;
        fs::path folder; // in a file store
    };

    struct Version {
        api::MlflowVersion version;
        std::string source;
        std::string location;
    };

    struct RegisteredModel {
        api::MlflowModel model;
        std::vector<Version> versions;
    };

    std::vector<api::MlflowExperiment> experiments;
    std::vector<Run> runs; // oldest first
    std::vector<LoggedModel> loggedModels;
    std::vector<RegisteredModel> registeredModels;
    std::int64_t deletedRuns = 0;
    Strings faults;
    // Reads what the run at that place still lacks, such as its points. Call it for each run in turn, and
    // leave the later runs and this object in place.
    std::function<void(MlflowContents&, std::size_t)> complete;

    void sortRuns()
    {
        std::ranges::sort(runs, {}, [](const Run& one) { return std::tie(one.run.started, one.run.id); });
    }
};

std::string loggedModelStatusNamed(std::int64_t number);

// Never changes the file. What cannot be read of a damaged one is noted among the faults.
MlflowContents readMlflowDatabase(const fs::path& file);

} // namespace trainyard
