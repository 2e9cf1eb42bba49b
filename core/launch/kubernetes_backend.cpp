#include "launch/cluster_depot.h"
#include "launch/kubernetes_job.h"
#include "pipeline/tr.h"

namespace trainyard {
namespace {

// Through kubectl, which knows every way of logging in that a kubeconfig can name.
class Kubernetes : public Backend {
public:
    Kubernetes(const Json& settings, const Credentials& credentials)
        : m_settings(settings), m_depot(settings, credentials)
    {
        kubernetesJob({}, {}, settings);
    }

    std::string name() const override { return "Kubernetes"; }
    Depot& depot() override { return m_depot.get(); }
    bool runsImages() const override { return true; }
    double secondsBetweenLooks() const override { return 2; }

    void submit(const JobRequest& job) override
    {
        if (status(job).phase == JobStatus::Phase::Absent)
            create(job, "--dry-run=none");
    }

    JobStatus status(const JobRequest& job) override
    {
        const Json items = itemsOf({"jobs,pods", phrase("--selector=%1=%2", kJobLabel, job.id)});
        JobStatus found = kubernetesStatus(items, job.nodes);
        if (found.phase != JobStatus::Phase::Waiting)
            return found;
        const std::string cause = found.reason.empty() ? lastWarningAbout(job.id) : found.reason;
        found.reason =
            cause.empty() ? Tr::tr("waiting in Kubernetes") : Tr::tr("waiting in Kubernetes: %1", cause);
        return found;
    }

    void remove(const JobRequest& job) override
    {
        kubectl({"delete", "job", job.id, "--ignore-not-found", "--wait=false"});
    }

    std::vector<Check> checks() override
    {
        return {{"connection", [this] { return plainText(overview().at("summary")); }},
                {"submitting", [this] {
                     create({.id = "trainyard-test"}, "--dry-run=server");
                     return Tr::tr("Kubernetes would accept a job");
                 }}};
    }

    // Of the namespace, since few users may list nodes.
    Json overview() override
    {
        std::map<std::string, int> phases;
        for (const auto& pod : itemsOf({"pods", phrase("--selector=%1", kJobLabel)}))
            ++phases[plainText(member(pod.at("status"), "phase"))];
        return {{"summary", Tr::tr("%1 pods running, %2 pending", phases["Running"], phases["Pending"])}};
    }

private:
    void create(const JobRequest& job, const std::string& trial) const
    {
        const TemporaryPath manifest(fs::temp_directory_path());
        writeFile(manifest.path(),
                  jsonText(kubernetesJob(job, m_depot.scriptOf(job, kDepotMount), m_settings)), 0600);
        kubectl({"create", trial, "--validate=false", "--filename=" + manifest.path().native()});
    }

    // A quota or a volume that is in the way shows only here.
    std::string lastWarningAbout(const std::string& id) const
    {
        std::string last;
        try {
            for (const auto& event : itemsOf({"events", "--field-selector=type=Warning"})) {
                if (plainText(member(event.at("involvedObject"), "name")).starts_with(id) &&
                    member(event, "reason") != "MissingClusterDNS")
                    last = event.value("message", "");
            }
        } catch (const Error& error) {
            last = error.what();
        }
        return last;
    }

    Json itemsOf(Strings arguments) const
    {
        arguments.insert(arguments.begin(), {"get", "--output=json"});
        // Warnings come through the same pipe, on lines of their own.
        const std::string output = "\n" + kubectl(arguments);
        const auto start = std::min(output.find("\n{"), output.size());
        return parseJson(output.substr(start, output.rfind("\n}") + 2 - start), "kubectl's answer")
            .at("items");
    }

    std::string kubectl(const Strings& arguments) const
    {
        static const Strings passingTroubles = {"Unable to connect to the server: dial",
                                                "was refused",
                                                "connection refused",
                                                "imeout",
                                                "ServiceUnavailable",
                                                "unexpected EOF",
                                                "connection reset",
                                                "InternalError"};
        const auto program = findProgram("kubectl", environmentValue("PATH"));
        if (!program)
            throw badInput(Tr::tr("There is no kubectl on the engine's PATH."));
        Command command{{*program, "--request-timeout=30s"}, currentEnvironment()};
        if (const std::string context = settingText(m_settings, "kubernetes"); context != "current")
            command.arguments.push_back("--context=" + context);
        for (const char* setting : {"kubeconfig", "namespace"}) {
            if (m_settings.contains(setting))
                command.arguments.push_back(phrase("--%1=%2", setting, settingText(m_settings, setting)));
        }
        command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
        const CommandOutcome outcome = runToEnd(command, std::chrono::seconds(120));
        if (outcome.exitCode == 0)
            return outcome.output;
        const std::string said = shortened(split(trimmed(outcome.output), '\n').back(), 600);
        const auto isSaid = [&](const std::string& sign) { return said.find(sign) != std::string::npos; };
        if (outcome.exitCode < 0 || std::ranges::any_of(passingTroubles, isSaid))
            throw Error(ErrorCode::Unreachable, Tr::tr("Cannot reach Kubernetes: %1", said));
        throw badInput(Tr::tr("Kubernetes refuses: %1", said));
    }

    const Json m_settings;
    ClusterDepot m_depot;
};

} // namespace

TargetKind kubernetesKind()
{
    using enum TargetSetting::Kind;
    std::vector<TargetSetting> settings = {
        {"kubernetes", Tr::tr("Context"), Tr::tr("A context of the kubeconfig, or: current"), Text, true},
        {"kubeconfig", Tr::tr("Kubeconfig"), Tr::tr("A file to use in place of ~/.kube/config"), Path},
        {"namespace", Tr::tr("Namespace"), Tr::tr("By default, the context's")}};
    std::ranges::move(
        ClusterDepot::settings(Tr::tr("In place of a bucket: where this machine sees the volume of `claim`")),
        std::back_inserter(settings));
    settings.insert(
        settings.end(),
        {{"claim", Tr::tr("Claim"), Tr::tr("The volume claim through which pods see `folder`")},
         {"image", Tr::tr("Image"), Tr::tr("For steps that name none; by default debian:12-slim")},
         {"rclone-image", Tr::tr("Image with rclone"),
          Tr::tr("Pods copy rclone out of it, to reach the bucket")},
         {"service-account", Tr::tr("Service account"), Tr::tr("The pods' service account")},
         {"env-from", Tr::tr("Variables from"),
          Tr::tr("Kubernetes Secrets whose entries become variables, such as the bucket's keys"), List},
         {"node-selector", Tr::tr("Node selectors"), Tr::tr("As LABEL=VALUE"), List},
         {"toleration", Tr::tr("Tolerations"),
          Tr::tr("Taints to accept, such as those of spot nodes, as KEY[=VALUE][:EFFECT]"), List},
         {"volume", Tr::tr("Volumes"), Tr::tr("Further claims to mount, as CLAIM:/PATH"), List},
         {"tpus", Tr::tr("TPUs"), Tr::tr("TPU chips for each pod")}});
    return {"kubernetes", Tr::tr("Kubernetes"), settings,
            [](const Json& chosen, const Credentials& credentials) {
                return Backends{std::make_shared<Kubernetes>(chosen, credentials)};
            }};
}

} // namespace trainyard
