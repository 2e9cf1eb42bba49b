#pragma once

#include "contract/mlflow_imports.h"
#include "contract/states.h"
#include "store/database.h"

namespace trainyard {

// Sorted by name.
using NamedTexts = std::vector<std::pair<std::string, std::string>>;

// A run as MLflow's client sees it: an outside run, a pipeline's step, or a pipeline's run of which no step
// has logged anything.
struct MlflowRunRow {
    struct Metric {
        std::string name;
        double value = 0;
        std::int64_t step = 0;
    };

    struct Model {
        std::int64_t id = 0;
        std::string name;
        std::string importedId;
    };

    std::string id;
    std::string run;
    std::string parent;    // the run whose step opened it
    std::int64_t step = 0; // the one that did the work
    std::string experiment;
    std::string name;
    State state = State::Running;
    double started = 0;
    double ended = 0;
    bool deleted = false;
    std::vector<Metric> metrics; // sorted by name
    NamedTexts params;
    NamedTexts tags;
    std::vector<api::MlflowDataset> datasets;
    std::vector<Model> models;
};

class MlflowRunTable {
public:
    explicit MlflowRunTable(Database& database) : m_database(database) {}

    // A deleted run has only its id, its experiment, its state and its times.
    std::vector<MlflowRunRow> rowsOf(const std::string& run) { return read(run, kLoggingSteps, true); }
    // The row of one step, whether it has logged or not. With a step of 0, the run's last row.
    std::optional<MlflowRunRow> row(const std::string& run, std::int64_t step, bool withData = true);

    // Returns the runs that have changed through this connection since the last call, and all of them at the
    // first. Until then, changes cost nothing.
    Strings takeChangedRuns();

private:
    static constexpr std::int64_t kLoggingSteps = 0;

    std::vector<MlflowRunRow> read(const std::string& run, std::int64_t step, bool withData);
    void readLogged(MlflowRunRow& row, api::Texts params);

    Database& m_database;
};

} // namespace trainyard
