#pragma once

#include "contract/mlflow_imports.h"
#include "store/logged_models.h"

namespace trainyard {

constexpr auto kDefaultExperimentId = "0";
constexpr auto kDefaultExperimentName = "Default";

// What MLflow's client knows of a logged model, besides its files and metrics.
struct LoggedModelDetails {
    std::string importedId; // the id that it had in an MLflow store
    double created = 0;
    std::string status = "READY";
    std::string type;
    api::Texts params;
    api::Texts tags;
};

struct LoggedModelPlace {
    std::int64_t id = 0; // 0 for a folder that log_model() did not make
    std::string name;
    std::string run;
    std::int64_t step = 0;
};

// What only MLflow's client asks for: experiments, datasets, and the details of logged models.
class MlflowRecords {
public:
    explicit MlflowRecords(Database& database) : m_database(database) {}

    std::vector<api::MlflowExperiment> experiments();
    std::optional<api::MlflowExperiment> experimentNamed(const std::string& name);
    std::optional<api::MlflowExperiment> experiment(const std::string& id);
    // Returns the experiment of that name, which is added if there is none. It gets the given id if that is
    // free.
    api::MlflowExperiment ensureExperiment(const api::MlflowExperiment& wanted);
    // Saves its tags and its times.
    void save(const api::MlflowExperiment& experiment);
    void setExperiment(std::int64_t step, const std::string& experiment);

    void logDataset(std::int64_t step, const api::MlflowDataset& dataset);

    // Of the runs that are not deleted, newest first. A name also stands for any folder of logged files.
    std::vector<LoggedModelPlace> loggedModels(const std::string& name = {});
    LoggedModelDetails detailsOf(std::int64_t model);
    void save(std::int64_t model, const LoggedModelDetails& details);
    std::optional<LoggedModelRecord> importedModel(const std::string& importedId);
    // Unlike LoggedModels::add(), it takes the record's folder, and moves no files.
    std::int64_t addImportedModel(const LoggedModelRecord& model);

    // For each value that the label has among the model's versions, and for none, the newest such version.
    std::vector<std::int64_t> newestVersionsByLabel(const std::string& model, const std::string& label);

private:
    Database& m_database;
};

} // namespace trainyard
