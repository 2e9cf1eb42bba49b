#include "launch/cluster_depot.h"
#include "launch/kubectl.h"
#include "launch/kubernetes_job.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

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

    Json submit(const JobRequest& request) override
    {
        JobRequest job = request;
        job.handle = Kubectl(m_settings).pinned();
        if (status(job).phase == JobStatus::Phase::Absent)
            create(job, manifestOf(job), "--dry-run=none");
        return job.handle;
    }

    JobStatus status(const JobRequest& job) override
    {
        const Json items =
            kubectlFor(job).itemsOf({"jobs,pods", phrase("--selector=%1=%2", kJobLabel, job.id)});
        JobStatus found = kubernetesStatus(items, job.nodes);
        if (found.phase != JobStatus::Phase::Waiting)
            return found;
        const std::string cause = found.reason.empty() ? lastWarningAbout(job) : found.reason;
        found.reason =
            cause.empty() ? Tr::tr("waiting in Kubernetes") : Tr::tr("waiting in Kubernetes: %1", cause);
        return found;
    }

    void remove(const JobRequest& job) override
    {
        kubectlFor(job).run({"delete", "job", job.id, "--ignore-not-found", "--wait=false"});
    }

    std::vector<Check> checks() override
    {
        return {{"connection", [this] { return plainText(overview().at("summary")); }},
                {"submitting", [this] {
                     const JobRequest job{.id = "trainyard-test"};
                     Json manifest = manifestOf(job);
                     create(job, manifest, "--dry-run=server");
                     // A namespace's policy refuses only the pods.
                     manifest = manifest.at("spec").at("template");
                     manifest.update({{"apiVersion", "v1"}, {"kind", "Pod"}});
                     manifest["metadata"]["name"] = job.id;
                     try {
                         create(job, manifest, "--dry-run=server");
                     } catch (const Error& error) {
                         // Jobs make their pods, so the user need not be allowed to.
                         if (std::string_view(error.what()).find("cannot create resource") ==
                             std::string_view::npos)
                             throw;
                     }
                     return Tr::tr("Kubernetes would accept a job");
                 }}};
    }

    // Of the namespace, since few users may list nodes.
    Json overview() override
    {
        std::map<std::string, int> phases;
        for (const auto& pod : Kubectl(m_settings).itemsOf({"pods", phrase("--selector=%1", kJobLabel)}))
            ++phases[plainText(member(pod.at("status"), "phase"))];
        return {{"summary", Tr::tr("%1 pods running, %2 pending", phases["Running"], phases["Pending"])}};
    }

private:
    Kubectl kubectlFor(const JobRequest& job) const
    {
        return Kubectl(job.handle.is_null() ? m_settings : job.handle);
    }

    Json manifestOf(const JobRequest& job) const
    {
        return kubernetesJob(job, m_depot.scriptOf(job, kDepotMount), m_settings);
    }

    void create(const JobRequest& job, const Json& manifest, const std::string& trial) const
    {
        const TemporaryPath file(fs::temp_directory_path());
        writeFile(file.path(), jsonText(manifest), 0600);
        kubectlFor(job).run({"create", trial, "--validate=false", "--filename=" + file.path().native()});
    }

    // A quota or a volume that is in the way shows only here.
    std::string lastWarningAbout(const JobRequest& job) const
    {
        std::string last;
        try {
            for (const auto& event : kubectlFor(job).itemsOf({"events", "--field-selector=type=Warning"})) {
                if (plainText(member(event.at("involvedObject"), "name")).starts_with(job.id) &&
                    member(event, "reason") != "MissingClusterDNS")
                    last = event.value("message", "");
            }
        } catch (const Error& error) {
            last = error.what();
        }
        return last;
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
         {"run-as", Tr::tr("Run as"),
          Tr::tr("UID[:GID] for the pods, or `image` for its own user; by default the engine's user")},
         {"disk", Tr::tr("Disk"),
          Tr::tr("Room that each pod requests for what a step writes; by default 4GiB")},
         {"label", Tr::tr("Labels"), Tr::tr("For the jobs and their pods, such as a queue's, as NAME=VALUE"),
          List},
         {"annotation", Tr::tr("Annotations"), Tr::tr("For the pods, as NAME=VALUE"), List},
         {"tpus", Tr::tr("TPUs"), Tr::tr("TPU chips for each pod")}});
    return {"kubernetes", Tr::tr("Kubernetes"), settings,
            [](const Json& chosen, const Credentials& credentials) {
                return Backends{std::make_shared<Kubernetes>(chosen, credentials)};
            },
            [](Json chosen) {
                // A context that is named may be made later, or on the engine's machine.
                try {
                    chosen.update(Kubectl(chosen).pinned());
                } catch (const Error&) {
                    if (chosen.at("kubernetes") == "current")
                        throw;
                }
                return chosen;
            }};
}

} // namespace trainyard
