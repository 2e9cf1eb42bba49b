#pragma once

#include "store/database.h"

namespace trainyard {

// What is kept about the runs that no pipeline drives, besides their ordinary records.
class OutsideRunStore {
public:
    // The process that logs to a run.
    struct Reporter {
        std::string run;
        int pid = 0; // 0 if it cannot be seen from here
        std::string identity;
        double heard = 0;
    };

    explicit OutsideRunStore(Database& database) : m_database(database) {}

    std::size_t unfinishedCount();
    // The run that was imported from that folder, with that event file in it.
    std::optional<std::string> findImport(const std::string& source, const std::string& folder,
                                          const std::string& file);

    void addReporter(const Reporter& reporter);
    void removeReporter(const std::string& run);
    // Returns the pid of the run's reporter, or nothing if it has none.
    std::optional<int> noteHeard(const std::string& run, double time);
    std::vector<Reporter> reportersOfUnfinished();

private:
    Database& m_database;
};

} // namespace trainyard
