#include "launch/shell_checks.h"
#include "pipeline/tr.h"

#include <cmath>

namespace trainyard {
namespace {

using enum JobStatus::Phase;

// Slurm's commands also print warnings, so the lines that were asked for start with this.
constexpr std::string_view kRowMark = "row|";

ShellRoute routeTo(const Json& settings)
{
    const std::string place = settingText(settings, "slurm");
    if (place != "local")
        return sshRoute(place, settings);
    return {"Slurm", {"/bin/sh", "-c"}, settingText(settings, "folder"), settingText(settings, "programs")};
}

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

// A job's name is its id, so nothing has to be stored to find it again.
class Slurm : public Backend {
public:
    explicit Slurm(const Json& settings) : m_settings(settings), m_depot(routeTo(settings)) {}

    std::string name() const override { return "Slurm"; }
    Depot& depot() override { return m_depot; }

    void submit(const JobRequest& job) override
    {
        if (status(job).phase != Absent)
            return;
        const std::string depot = m_depot.folder();
        // The batch script starts in a fresh login environment, and passes that on.
        const std::string script = phrase(
            "export TRAINYARD_DEPOT=%1; exec %2", shellQuoted(depot),
            shellLine({"srun", "--export=ALL", "--kill-on-bad-exit=1", phrase("--cpus-per-task=%1", job.cpus),
                       "sh", "-c", "export TRAINYARD_NODE=$SLURM_PROCID\n" + job.script}));
        Strings command = sbatch(job);
        command.insert(command.end(),
                       {"--output=" + replaced(phrase("%1/%2/scheduler.log", depot, job.folder), "%", "%%"),
                        "--wrap=" + script});
        slurm(command);
    }

    JobStatus status(const JobRequest& job) override
    {
        const auto rows = rowsOf({"squeue", "--noheader", "--me", "--states=all", "--name=" + job.id,
                                  "--Format=Cluster:.1row|,State:|,PreemptTime:|,Reason:|"});
        if (rows.empty() || rows[0].size() < 3)
            return {};
        const Strings& row = rows[0];
        return statusIn(row[0], row[2], row[1].find(':') != std::string::npos);
    }

    void remove(const JobRequest& job) override
    {
        if (const auto phase = status(job).phase; phase == Waiting || phase == Running)
            slurm({"scancel", "--name=" + job.id});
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
        const auto rows = rowsOf(command);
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
        const CommandOutcome outcome = m_depot.run(command);
        if (outcome.exitCode == 0)
            return outcome.output;
        const std::string said = join(split(trimmed(outcome.output), '\n'), "; ");
        const auto isSaid = [&](const std::string& sign) { return said.find(sign) != std::string::npos; };
        if (outcome.exitCode < 0 || std::ranges::any_of(passingTroubles, isSaid))
            throw Error(ErrorCode::Unreachable, Tr::tr("Cannot reach Slurm: %1.",
                                                       said.empty() ? Tr::tr("it does not answer") : said));
        throw badInput(Tr::tr("Slurm refuses: %1.", said));
    }

    std::vector<Strings> rowsOf(const Strings& command)
    {
        std::vector<Strings> rows;
        for (const auto& line : split(slurm(command), '\n')) {
            if (const auto start = line.find(kRowMark); start != std::string::npos)
                rows.push_back(split(trimmed(line.substr(start + kRowMark.size())), '|'));
        }
        return rows;
    }

    const Json m_settings;
    AgentDepot m_depot;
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
