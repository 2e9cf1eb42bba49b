#pragma once

#include "launch/backend.h"

#include <mutex>

namespace trainyard {

// Caches the Slurm status of one target's jobs. The Slurm controller is shared by all users, so this makes
// one query for all jobs, every ten seconds at most, and less often while nothing changes.
class SlurmQueue {
public:
    // Runs one of Slurm's commands, and gives its output.
    using Runner = std::function<std::string(const Strings&)>;

    explicit SlurmQueue(Runner run) : m_run(std::move(run)) {}

    // `job` is in the form that `sbatch --parsable` prints: ID, or ID;CLUSTER.
    JobStatus status(const std::string& job, bool started);
    // Looks up a job whose id was lost. Returns an empty string if no job has this name.
    std::string findByName(const std::string& name, const Strings& options) const;

    // The lines of a command's output that start with "row|", split at each bar. The others are warnings.
    static std::vector<Strings> rowsIn(const std::string& output);

private:
    struct Job {
        JobStatus status{JobStatus::Phase::Waiting};
        double wanted = 0;
    };

    void refresh();
    JobStatus accountOf(const std::string& job) const;

    Runner m_run;
    std::mutex m_mutex;
    std::map<std::string, Job> m_jobs;
    double m_asked = 0;
    double m_changed = 0;
    std::optional<Error> m_failure;
};

} // namespace trainyard
