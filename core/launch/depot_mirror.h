#pragma once

#include "launch/backend.h"

#include <map>

namespace trainyard {

// In the attempt's folder, a line for each thing on the target that the user should know of.
constexpr auto kTargetWarningsFile = "warnings";
void noteTargetWarning(const fs::path& attempt, const std::string& warning);

// Copies what a job's nodes write in a depot into the attempt's folder. Names come from another machine, so
// none is trusted.
class DepotMirror {
public:
    DepotMirror(std::string jobFolder, fs::path local, bool nodesHaveOwnCheckpoints)
        : m_job(std::move(jobFolder)),
          m_local(std::move(local)),
          m_nodesHaveOwnCheckpoints(nodesHaveOwnCheckpoints)
    {
    }

    // Logs, metrics, readings and records, from where each copy ends. Returns whether there was anything new.
    bool fetchReports(Depot& depot);
    // Makes `folder` hold the newest of each file in the depots' checkpoints, but for one that changes
    // meanwhile. Unless these are `all` the job's depots, nothing is removed or replaced by something older.
    void fetchCheckpoints(const std::vector<Depot*>& depots, const fs::path& folder, bool all);
    // Adds `files`, `outputs` or `model` to what earlier nodes have given. A file that one of those gave with
    // other
    // content goes to files/node-N. `node` is the first that writes to this depot.
    void fetchMade(Depot& depot, const std::string& name, int node) const;

private:
    std::string m_job;
    fs::path m_local;
    bool m_nodesHaveOwnCheckpoints;
    std::map<std::string, FileStamp> m_rewritten;
    std::map<std::string, FileStamp> m_checkpoints;
};

} // namespace trainyard
