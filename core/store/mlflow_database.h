#pragma once

#include "store/foreign_database.h"
#include "store/metric_store.h"

namespace trainyard {

// A run in one of MLflow's own stores, with what has been added to it since the last read.
struct LoggedRun {
    std::string id;
    std::string name;
    std::string status; // as MLflow spells it: RUNNING, FINISHED, FAILED or KILLED
    double started = 0;
    double ended = 0;
    bool isChild = false;
    std::map<std::string, std::string> params;
    MetricBatch points{.dialect = MetricBatch::Dialect::Mlflow};
};

// Does not ask SQLite, which would take a lock on which another program's writer could fail.
bool looksLikeMlflow(const fs::path& file);
// MLflow stores an infinity as the largest number.
double valueInMlflowStore(double stored, bool isNan);

// Reads MLflow's SQLite store while a script writes to it, and never changes it.
class MlflowDatabase {
public:
    // What was logged before `since` is left out.
    MlflowDatabase(fs::path file, double since) : m_file(std::move(file)), m_since(since) {}

    // Returns the runs that have changed. While the script is running, a failure only postpones the read.
    std::vector<LoggedRun> read(bool scriptEnded);
    // Whether the last read() left rows unread.
    bool hasMore() const { return m_more; }

private:
    std::vector<LoggedRun> readFrom(const fs::path& file, ForeignDatabase::Mode mode);

    fs::path m_file;
    double m_since;
    std::string m_stamp;
    std::int64_t m_lastRow = 0;
    bool m_more = false;
    std::map<std::string, std::string> m_reported; // by run: its state when it was last returned
};

} // namespace trainyard
