#pragma once

#include "workers/evaluation/shared_rows.h"
#include "workers/statistics/slices.h"

namespace trainyard {

// The folder that compareVersions() writes and its views read.
struct StoredComparison {
    Json summary;
    std::vector<std::int64_t> rows;
    Units units;
    std::vector<Predictions> versions;
    Strings tables; // as in SharedRows

    void write(const fs::path& folder) const;
    static StoredComparison read(const WorkerJob& job);

    // Returns the job's `version`, or else the first version after the baseline, if there is one.
    std::size_t chosenVersion(const WorkerJob& job) const;
    // Throws unless every version has that metric. An empty name means the comparison's own metric.
    std::string requireMetric(const std::string& name) const;
    std::vector<Slice> slicesOf(const WorkerJob& job, const std::string& column) const;
};

} // namespace trainyard
