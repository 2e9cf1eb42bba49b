#pragma once

#include "base/files.h"

#include <chrono>
#include <map>
#include <vector>

namespace trainyard {

// Finds the media among the artifacts of a run in a script's own MLflow store, while the script adds to them.
class MlflowMediaFolder {
public:
    struct File {
        std::string path; // among the run's artifacts
        std::string content;
    };

    // What was written before `since` is left out.
    MlflowMediaFolder(fs::path folder, double since) : m_folder(std::move(folder)), m_since(since) {}

    // Returns the files that are new or have changed.
    std::vector<File> read(bool scriptEnded);
    // Whether the last read() left files unread.
    bool hasMore() const { return m_more; }

private:
    fs::path m_folder;
    double m_since;
    std::map<std::string, fs::file_time_type> m_known;
    std::chrono::steady_clock::time_point m_due;
    bool m_more = false;
};

} // namespace trainyard
