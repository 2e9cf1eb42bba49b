#pragma once

#include "launch/backend.h"

#include <map>

namespace trainyard {

// A file in the attempt's folder, with one line for each warning about the target.
constexpr auto kTargetWarningsFile = "warnings";
void noteTargetWarning(const fs::path& attempt, const std::string& warning);

// Copies what a job's nodes write in a depot into the attempt's folder. File names come from another machine,
// so none is trusted.
class DepotMirror {
public:
    DepotMirror(std::string jobFolder, fs::path local, bool nodesHaveOwnCheckpoints)
        : m_job(std::move(jobFolder)),
          m_local(std::move(local)),
          m_nodesHaveOwnCheckpoints(nodesHaveOwnCheckpoints)
    {
    }

    // Appends new logs, metrics, readings and records to the local copies. Returns whether anything was new.
    bool fetchReports(Depot& depot);
    // Copies the newest version of each checkpoint file from the depots to `folder`, skipping a file that
    // changes meanwhile. Unless these are `all` the job's depots, nothing is removed or replaced by an older
    // version.
    void fetchCheckpoints(const std::vector<Depot*>& depots, const fs::path& folder, bool all);
    // Fetches `files`, `outputs` or `model` and merges it with what earlier nodes wrote. A file that
    // conflicts with an earlier node's goes to files/node-N. `node` is the first node that writes to this
    // depot.
    void fetchMade(Depot& depot, const std::string& name, int node) const;

private:
    std::string m_job;
    fs::path m_local;
    bool m_nodesHaveOwnCheckpoints;
    std::map<std::string, FileStamp> m_rewritten;
    std::map<std::string, FileStamp> m_checkpoints;
};

} // namespace trainyard
