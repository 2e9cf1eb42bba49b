#pragma once

#include "store/mlflow_database.h"

#include <set>

namespace trainyard {

// Reads one run of MLflow's file store, mlruns/EXPERIMENT/RUN, while a script writes to it.
class MlflowRunFolder {
public:
    // What was logged before `since` is left out.
    MlflowRunFolder(fs::path folder, double since) : m_folder(std::move(folder)), m_since(since) {}

    // Returns nothing if the run has not changed.
    std::optional<LoggedRun> read(bool scriptEnded);
    // Whether the last read() left points unread.
    bool hasMore() const { return m_more; }

private:
    void readPoints(const fs::path& file, const std::string& name, LoggedRun& run);

    fs::path m_folder;
    double m_since;
    std::string m_description; // meta.yaml, as last read
    bool m_reported = false;
    bool m_more = false;
    std::map<std::string, std::uint64_t> m_cursors; // by metric
    std::set<std::string> m_knownParams;
};

} // namespace trainyard
