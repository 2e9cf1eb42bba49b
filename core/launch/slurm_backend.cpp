#include "base/clock.h"
#include "base/shell.h"
#include "launch/shell_checks.h"
#include "launch/slurm_queue.h"
#include "protocol/node_files.h"
#include "qt/tr.h"

#include <cmath>

namespace trainyard {
namespace {

ShellRoute routeTo(const Json& settings)
{
    const std::string place = settingText(settings, "slurm");
    if (place != "local")
        return sshRoute(place, settings);
    return {"Slurm", {"/bin/sh", "-c"}, settingText(settings, "folder"), settingText(settings, "programs")};
}

class Slurm : public Backend {
public:
    explicit Slurm(const Json& settings)
        : m_settings(settings),
          m_depot(routeTo(settings)),
          m_queue([this](const Strings& command) { return slurm(command); })
    {
    }

    std::string name() const override { return "Slurm"; }
    Depot& depot() override { return m_depot; }
    bool nodesTellTheirEnd() const override { return true; }

    Json submit(const JobRequest& job) override
    {
        // One at a time, so that a limit turns one job away, and not all that wait.
        const std::scoped_lock lock(m_submitting);
        if (now() < m_limitedUntil)
            throw Error(ErrorCode::Conflict, m_limit);
        const std::string tried = job.folder + "/submitted";
        if (std::string id = m_depot.missing({tried}).empty() ? findByName(job) : ""; !id.empty())
            return id;
        const std::string depot = m_depot.folder();
        // The batch script starts in a fresh login environment, and passes that on.
        const std::string script = phrase("export TRAINYARD_DEPOT=%1; exec %2", shellQuoted(depot),
                                          shellLine({"srun", "--export=ALL", "--kill-on-bad-exit=1",
                                                     phrase("--cpus-per-task=%1", job.cpus), "sh", "-c",
                                                     phrase("export TRAINYARD_NODE=$SLURM_PROCID %1=1\n%2",
                                                            kSchedulerKillsVariable, job.script)}));
        Strings command = sbatch(job);
        command.insert(command.end(),
                       {"--output=" + replaced(phrase("%1/%2/scheduler.log", depot, job.folder), "%", "%%"),
                        "--parsable", "--wrap=" + script});
        m_depot.write(tried, "tried");
        try {
            return jobIdIn(slurm(command));
        } catch (const Error& error) {
            if (error.code() == ErrorCode::Conflict) {
                constexpr double kSecondsBeforeNextTry = 10;
                std::tie(m_limit, m_limitedUntil) = std::pair(error.what(), now() + kSecondsBeforeNextTry);
                m_depot.remove(tried);
            }
            throw;
        }
    }

    JobStatus status(const JobRequest& job) override
    {
        const std::string id = idOf(job);
        return id.empty() ? JobStatus() : m_queue.status(id, job.started);
    }

    void remove(const JobRequest& job) override
    {
        const Strings id = split(job.handle.is_null() ? "" : plainText(job.handle), ';');
        Strings command = clusterOptions();
        command.insert(command.begin(), {"scancel", "--quiet", id[0].empty() ? "--name=" + job.id : id[0]});
        slurm(command);
    }

    std::vector<Check> checks() override
    {
        auto checks = shellChecks(m_depot, settingText(m_settings, "setup"));
        checks.push_back({"Slurm", [this] { return plainText(overview().at("summary")); }});
        checks.push_back({"submitting", [this] {
                              Strings command = sbatch({.id = "trainyard-test"});
                              command.insert(command.end(), {"--test-only", "--wrap=true"});
                              slurm(command);
                              return Tr::tr("Slurm would accept a job");
                          }});
        return checks;
    }

    Json overview() override
    {
        Strings command{"sinfo", "--noheader", "--format=row|%F"};
        if (m_settings.contains("partition"))
            command.push_back("--partition=" + settingText(m_settings, "partition"));
        const auto rows = SlurmQueue::rowsIn(slurm(command));
        // Allocated, idle, other, all.
        const Strings counts = rows.empty() ? Strings() : split(rows[0].at(0), '/');
        if (counts.size() != 4 || counts[3] == "0")
            throw badInput(
                Tr::tr("Slurm has no nodes in the partition '%1'.", settingText(m_settings, "partition")));
        return {{"summary", Tr::tr("%1 of %2 nodes idle", counts[1], counts[3])}};
    }

private:
    Strings sbatch(const JobRequest& job)
    {
        // The engine starts a pre-empted step again by itself, as a new attempt.
        Strings command{"sbatch",
                        "--job-name=" + job.id,
                        "--comment=" + job.title,
                        "--no-requeue",
                        "--export=NONE",
                        "--chdir=" + m_depot.folder(),
                        phrase("--nodes=%1", job.nodes),
                        "--ntasks-per-node=1",
                        phrase("--cpus-per-task=%1", job.cpus)};
        for (const char* setting : {"partition", "account", "qos"}) {
            if (m_settings.contains(setting))
                command.push_back(phrase("--%1=%2", setting, settingText(m_settings, setting)));
        }
        if (const std::string type = settingText(m_settings, "gpu-type"); job.gpus > 0)
            command.push_back(phrase("--gres=gpu:%1%2", type.empty() ? "" : type + ":", job.gpus));
        if (job.memory > 0)
            command.push_back(phrase("--mem=%1M", std::llround(std::ceil(job.memory / (1024 * 1024)))));
        // A short job gets its turn sooner. The minute is for starting and stopping.
        double seconds = settingSeconds(m_settings, "time-limit");
        if (const double own = job.timeout + job.grace + 60;
            job.timeout > 0 && (seconds == 0 || own < seconds))
            seconds = own;
        if (seconds > 0)
            command.push_back(phrase("--time=%1", std::llround(std::ceil(seconds / 60))));
        for (const auto& option : settingList(m_settings, "sbatch"))
            command.push_back(option);
        return command;
    }

    std::string slurm(const Strings& command)
    {
        static const Strings passingTroubles = {"Unable to contact slurm controller", "Socket timed out",
                                                "Connection refused", "Zero Bytes were transmitted"};
        const CommandOutcome outcome = run(command);
        if (outcome.exitCode == 0)
            return outcome.output;
        const std::string said = join(split(trimmed(outcome.output), '\n'), "; ");
        const auto isSaid = [&](const std::string& sign) { return said.find(sign) != std::string::npos; };
        // Limits on the number of jobs, which pass as others end.
        if (std::ranges::any_of(
                Strings{"SubmitJob", "temporarily unable to accept job", "Resource temporarily unavailable"},
                isSaid))
            throw Error(ErrorCode::Conflict, Tr::tr("waiting until Slurm takes more jobs (%1)", said));
        if (outcome.exitCode < 0 || std::ranges::any_of(passingTroubles, isSaid))
            throw Error(ErrorCode::Unreachable, Tr::tr("Cannot reach Slurm: %1.",
                                                       said.empty() ? Tr::tr("it does not answer") : said));
        throw badInput(Tr::tr("Slurm refuses: %1.", said));
    }

    // Some sites put Slurm on the PATH only for a login shell, or as a module.
    CommandOutcome run(const Strings& command)
    {
        // These would narrow what squeue and scancel see.
        const std::string line =
            "unset SQUEUE_ACCOUNT SQUEUE_LICENSES SQUEUE_NAMES SQUEUE_PARTITION SQUEUE_QOS SQUEUE_USERS "
            "SCANCEL_ACCOUNT SCANCEL_PARTITION SCANCEL_QOS SCANCEL_STATE; exec " +
            shellLine(command);
        if (!m_needsLogin) {
            constexpr int kNotFound = 127;
            if (CommandOutcome outcome = m_depot.run({"sh", "-c", line}); outcome.exitCode != kNotFound)
                return outcome;
        }
        const std::string setup = settingText(m_settings, "setup");
        CommandOutcome outcome = m_depot.run(afterSetup(setup.empty() ? "true" : setup, line));
        m_needsLogin = m_needsLogin || outcome.exitCode == 0;
        return outcome;
    }

    Strings clusterOptions() const
    {
        Strings options = settingList(m_settings, "sbatch");
        std::erase_if(options, [](const std::string& option) {
            return !option.starts_with("--cluster=") && !option.starts_with("--clusters=");
        });
        return options;
    }

    std::string findByName(const JobRequest& job) const
    {
        return m_queue.findByName(job.id, clusterOptions());
    }

    std::string idOf(const JobRequest& job)
    {
        if (!job.handle.is_null())
            return job.handle;
        const std::scoped_lock lock(m_finding);
        if (!m_foundIds.contains(job.id))
            m_foundIds.emplace(job.id, findByName(job));
        return m_foundIds.at(job.id);
    }

    static std::string jobIdIn(const std::string& output)
    {
        for (const auto& line : split(output, '\n')) {
            if (parseInteger(split(trimmed(line), ';')[0]))
                return std::string(trimmed(line));
        }
        throw Error(ErrorCode::Unreachable,
                    Tr::tr("Cannot reach Slurm: %1.", shortened(trimmed(output), 200)));
    }

    const Json m_settings;
    AgentDepot m_depot;
    SlurmQueue m_queue;
    std::atomic<bool> m_needsLogin = false;
    std::mutex m_submitting;
    std::string m_limit;
    double m_limitedUntil = 0;
    std::mutex m_finding;
    std::map<std::string, std::string> m_foundIds;
};

} // namespace

TargetKind slurmKind()
{
    using enum TargetSetting::Kind;
    std::vector<TargetSetting> settings = {
        {"slurm", Tr::tr("Login node"), Tr::tr("The host that has sbatch, as ssh knows it, or: local"), Text,
         true},
        {"partition", Tr::tr("Partition"), Tr::tr("Slurm's partition")},
        {"account", Tr::tr("Account"), Tr::tr("The account to charge")},
        {"qos", Tr::tr("Quality of service"), Tr::tr("Slurm's QOS")},
        {"time-limit", Tr::tr("Time limit"),
         Tr::tr("For each job, such as 12h. A step's shorter timeout replaces it"), Duration},
        {"gpu-type", Tr::tr("GPU type"), Tr::tr("The type of GPU to ask for, such as a100")},
        {"sbatch", Tr::tr("More options"), Tr::tr("Further options for sbatch, such as --constraint=nvlink"),
         List}};
    std::ranges::move(
        shellSettings(Tr::tr("A folder that all nodes share; by default ~/.cache/trainyard/depot")),
        std::back_inserter(settings));
    return {"slurm", Tr::tr("Slurm"), settings, [](const Json& chosen, const Credentials&) {
                for (const auto& option : settingList(chosen, "sbatch")) {
                    if (!option.starts_with("--"))
                        throw badInput(
                            Tr::tr("Write options for sbatch as --NAME=VALUE, not '%1'.", shortened(option)));
                }
                return Backends{std::make_shared<Slurm>(chosen)};
            }};
}

} // namespace trainyard
