#include "launch/slurm_queue.h"

#include "base/clock.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

using enum JobStatus::Phase;

// After this long, nobody follows a job any more.
constexpr double kSecondsUnwanted = 120;

JobStatus statusIn(const std::string& state, const std::string& reason, bool preempted)
{
    static const Strings waiting = {"PENDING", "CONFIGURING", "REQUEUED", "REQUEUE_HOLD", "RESV_DEL_HOLD"};
    static const std::map<std::string, const char*> endings = {
        {"COMPLETED", ""},
        {"FAILED", ""},
        {"CANCELLED", QT_TRANSLATE_NOOP("trainyard::Tr", "was cancelled in Slurm")},
        {"TIMEOUT", QT_TRANSLATE_NOOP("trainyard::Tr", "reached Slurm's time limit")},
        {"DEADLINE", QT_TRANSLATE_NOOP("trainyard::Tr", "missed its deadline in Slurm")},
        {"OUT_OF_MEMORY", QT_TRANSLATE_NOOP("trainyard::Tr", "used more memory than Slurm had granted")},
        {"PREEMPTED", ""},
        {"NODE_FAIL", ""},
        {"BOOT_FAIL", ""}};
    if (contains(waiting, state))
        return {Waiting,
                reason == "None" ? Tr::tr("waiting in Slurm") : Tr::tr("waiting in Slurm: %1", reason)};
    if (!endings.contains(state))
        return {Running, state == "SUSPENDED" ? Tr::tr("suspended by Slurm") : ""};
    // A job that leaves within its grace time may count as completed or failed.
    if (preempted || state == "PREEMPTED")
        return {Ended, Tr::tr("was pre-empted by Slurm"), true};
    if (state.ends_with("_FAIL"))
        return {Ended, Tr::tr("lost a node, which Slurm reports as failed"), true};
    return {Ended, Tr::tr(endings.at(state))};
}

Strings withClusterOf(const std::string& job, Strings command)
{
    if (const Strings parts = split(job, ';'); parts.size() > 1)
        command.push_back("--clusters=" + parts[1]);
    return command;
}

} // namespace

std::vector<Strings> SlurmQueue::rowsIn(const std::string& output)
{
    constexpr std::string_view kMark = "row|";
    std::vector<Strings> rows;
    for (const auto& line : split(output, '\n')) {
        if (const auto start = line.find(kMark); start != std::string::npos)
            rows.push_back(split(trimmed(line.substr(start + kMark.size())), '|'));
    }
    return rows;
}

JobStatus SlurmQueue::status(const std::string& job, bool started)
{
    const std::scoped_lock lock(m_mutex);
    const auto [entry, isNew] = m_jobs.try_emplace(job);
    entry->second.wanted = now();
    if (isNew || (started && entry->second.status.phase == Waiting))
        m_changed = now();
    if (now() >= m_asked + std::clamp((now() - m_changed) / 10, 10.0, 60.0)) {
        try {
            m_failure.reset();
            refresh();
        } catch (const Error& error) {
            m_failure = error;
        }
        m_asked = now();
    }
    if (m_failure)
        throw Error(*m_failure);
    return m_jobs.at(job).status;
}

void SlurmQueue::refresh()
{
    std::erase_if(m_jobs, [](const auto& job) { return now() > job.second.wanted + kSecondsUnwanted; });
    std::map<std::string, Strings> idsByCluster;
    for (const auto& [job, known] : m_jobs) {
        if (known.status.phase != Ended)
            idsByCluster[job.substr(std::min(job.find(';'), job.size()))].push_back(split(job, ';')[0]);
    }
    for (const auto& [cluster, ids] : idsByCluster) {
        std::map<std::string, JobStatus> listed;
        try {
            for (const auto& row : rowsIn(m_run(withClusterOf(
                     cluster,
                     {"squeue", "--noheader", "--all", "--me", "--states=all", "--jobs=" + join(ids, ","),
                      "--Format=Cluster:.1row|,JobID:|,State:|,PreemptTime:|,Reason:|"})))) {
                if (row.size() >= 4)
                    listed[row[0]] = statusIn(row[1], row[3], row[2].find(':') != std::string::npos);
            }
        } catch (const Error& error) {
            if (std::string_view(error.what()).find("Invalid job id") == std::string_view::npos)
                throw;
        }
        for (const auto& id : ids) {
            const JobStatus found = listed.contains(id) ? listed.at(id) : accountOf(id + cluster);
            if (std::exchange(m_jobs.at(id + cluster).status, found).phase != found.phase)
                m_changed = now();
        }
    }
}

// The controller forgets a job some minutes after its end.
JobStatus SlurmQueue::accountOf(const std::string& job) const
{
    const std::string id = split(job, ';')[0];
    // A site without the accounting database may still keep a file of completed jobs.
    for (const char* source : {"--allocations", "--completion"}) {
        try {
            const std::string output = m_run(withClusterOf(
                job, {"sacct", source, "--noheader", "--parsable2", "--jobs=" + id, "--format=JobID,State"}));
            if (const auto row = ("\n" + output).rfind(phrase("\n%1|", id)); row != std::string::npos) {
                const auto start = row + id.size() + 1;
                if (JobStatus found = statusIn(
                        output.substr(start, output.find_first_of(" \n", start) - start), "None", false);
                    found.phase == Ended)
                    return found;
            }
        } catch (const Error& error) {
            if (error.code() == ErrorCode::Unreachable)
                throw;
        }
    }
    return {Ended, Tr::tr("has ended, and Slurm no longer knows how")};
}

std::string SlurmQueue::findByName(const std::string& name, const Strings& options) const
{
    Strings command{"squeue",
                    "--noheader",
                    "--all",
                    "--me",
                    "--states=all",
                    "--name=" + name,
                    "--Format=Cluster:.1row|,JobID:|,Cluster:|"};
    command.insert(command.end(), options.begin(), options.end());
    const auto rows = rowsIn(m_run(command));
    return rows.empty()      ? ""
           : options.empty() ? rows[0].at(0)
                             : phrase("%1;%2", rows[0].at(0), rows[0].at(1));
}

} // namespace trainyard
