#pragma once

#include "store/database.h"

#include <optional>
#include <vector>

namespace trainyard {

// One call of MLflow's log_model().
struct LoggedModelRecord {
    std::int64_t id = 0;
    std::int64_t step = 0;
    std::string name;
    std::string folder;                   // among the step's logged files
    double reportedUntil = 0;             // the time of the step's newest point when it was logged
    Json earlierMetrics = Json::object(); // the step's last values at that time, if they belong to this model
    Json metrics = Json::object(); // {value, step, linked} by name; `linked` if logged with the model's id
    bool registered = false;
};

class LoggedModels {
public:
    explicit LoggedModels(Database& database) : m_database(database) {}

    // The model gets the folder NAME. The files of an earlier model of that name move to NAME.NUMBER.
    std::int64_t add(const LoggedModelRecord& model);
    // Saves only the model's metrics, and whether it is registered.
    void save(const LoggedModelRecord& model);
    // Oldest first.
    std::vector<LoggedModelRecord> ofStep(std::int64_t step);
    std::optional<LoggedModelRecord> find(std::int64_t id);
    // Adds these metrics to the versions that were registered from the model. Values that an evaluation
    // measured are kept.
    void addToVersions(const LoggedModelRecord& model, const Json& metrics);

private:
    Database& m_database;
};

} // namespace trainyard
