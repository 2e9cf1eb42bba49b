#pragma once

#include "launch/backend.h"

#include <map>

namespace trainyard {

// Copies what a job's nodes write in a depot into the attempt's folder. Names come from another machine, so
// none is trusted.
class DepotMirror {
public:
    DepotMirror(std::string jobFolder, fs::path local)
        : m_job(std::move(jobFolder)), m_local(std::move(local))
    {
    }

    // Logs, metrics, readings and records, from where each copy ends. Returns whether there was anything new.
    bool fetchReports(Depot& depot);
    // Makes `folder` hold the newest of each file in the depots' checkpoints, but for one that changes
    // meanwhile. Unless these are `all` the job's depots, nothing is removed or replaced by something older.
    void fetchCheckpoints(const std::vector<Depot*>& depots, const fs::path& folder, bool all);
    // Adds `outputs` or `model` to what earlier nodes have given.
    void fetchMade(Depot& depot, const std::string& name) const;

private:
    std::string m_job;
    fs::path m_local;
    std::map<std::string, FileStamp> m_rewritten;
    std::map<std::string, FileStamp> m_checkpoints;
};

} // namespace trainyard
