#include "launch/kubernetes_job.h"

#include "base/units.h"
#include "launch/target_kinds.h"
#include "qt/tr.h"

#include <cmath>
#include <unistd.h>

namespace trainyard {
namespace {

constexpr auto kToolsMount = "/trainyard/tools";

std::pair<std::string, std::string> halvesOf(const std::string& text, char separator, const char* form)
{
    const auto place = text.find(separator);
    if (place == 0 || place == std::string::npos)
        throw badInput(Tr::tr("Write '%1' as %2.", shortened(text), form));
    return {text.substr(0, place), text.substr(place + 1)};
}

// As a taint is written: KEY[=VALUE][:EFFECT].
Json tolerationOf(const std::string& text)
{
    const Strings parts = split(text, ':');
    const Strings pair = split(parts[0], '=');
    Json toleration = {{"key", pair[0]}, {"operator", pair.size() > 1 ? "Equal" : "Exists"}};
    if (pair.size() > 1)
        toleration["value"] = pair[1];
    if (parts.size() > 1)
        toleration["effect"] = parts[1];
    return toleration;
}

Json resourcesOf(const JobRequest& job, const Json& settings)
{
    Json resources = {{"requests", {{"cpu", toText(job.cpus)}}}};
    if (job.memory > 0)
        resources["requests"]["memory"] = toText(std::llround(job.memory));
    const auto room = parseBytes(settings.value("disk", "4GiB"));
    if (!room)
        throw badInput(Tr::tr("`%1` must be a size such as 512MB or 4GiB, not '%2'.", "disk",
                              shortened(settingText(settings, "disk"))));
    // From a bucket, its inputs and programs are copied to the pod's own disk.
    if (settings.contains("bucket") || settings.contains("disk"))
        resources["requests"]["ephemeral-storage"] =
            toText(std::llround(*room + (settings.contains("bucket") ? job.bytes : 0)));
    if (job.gpus > 0)
        resources["limits"]["nvidia.com/gpu"] = toText(job.gpus);
    if (const std::string tpus = settingText(settings, "tpus"); !tpus.empty()) {
        if (parseInteger(tpus).value_or(0) < 1)
            throw badInput(Tr::tr("`tpus` is a number of chips, not '%1'.", shortened(tpus)));
        resources["limits"]["google.com/tpu"] = tpus;
    }
    return resources;
}

// What the `restricted` policy asks of a pod. It is empty for `run-as: image`.
Json securityOf(const Json& settings)
{
    const std::string chosen = settingText(settings, "run-as");
    if (chosen == "image")
        return Json::object();
    // No policy lets root in, and only a shared folder needs the engine's own ids.
    constexpr std::int64_t kNobody = 65'534;
    const bool anyone = ::getuid() == 0 && settings.contains("bucket");
    const Strings ids = split(chosen, ':');
    const auto user = chosen.empty() ? (anyone ? kNobody : ::getuid()) : parseInteger(ids.front());
    const auto group = chosen.empty() ? (anyone ? kNobody : ::getgid()) : parseInteger(ids.back());
    if (!user || !group || ids.size() > 2)
        throw badInput(Tr::tr("Write '%1' as %2.", shortened(chosen), "UID[:GID]"));
    Json security = {
        {"runAsUser", *user}, {"runAsGroup", *group}, {"seccompProfile", {{"type", "RuntimeDefault"}}}};
    if (*user != 0)
        security.update(
            {{"runAsNonRoot", true}, {"fsGroup", *group}, {"fsGroupChangePolicy", "OnRootMismatch"}});
    return security;
}

Json pairsIn(const Json& settings, const char* name, Json pairs)
{
    for (const auto& text : settingList(settings, name)) {
        const auto [key, value] = halvesOf(text, '=', "NAME=VALUE");
        pairs[key] = value;
    }
    return pairs;
}

Json podOf(const JobRequest& job, std::string script, const Json& settings)
{
    Json pod = {{"restartPolicy", "Never"}, {"terminationGracePeriodSeconds", std::llround(job.grace) + 30}};
    Json node = {{"name", "node"},
                 {"image", job.image.empty() ? settings.value("image", "debian:12-slim") : job.image},
                 {"resources", resourcesOf(job, settings)},
                 {"terminationMessagePolicy", "FallbackToLogsOnError"}};
    const auto mount = [&](const std::string& path, Json volume) {
        const Json mounted = {{"name", phrase("volume-%1", pod["volumes"].size())}, {"mountPath", path}};
        volume["name"] = mounted.at("name");
        pod["volumes"].push_back(volume);
        node["volumeMounts"].push_back(mounted);
        return Json::array({mounted});
    };
    const auto claim = [](const std::string& name) {
        return Json{{"persistentVolumeClaim", {{"claimName", name}}}};
    };
    // The usual 64 MB are too few for NCCL and for PyTorch's data loaders.
    mount("/dev/shm", {{"emptyDir", {{"medium", "Memory"}}}});
    if (settings.contains("bucket")) {
        pod["initContainers"] =
            Json::array({{{"name", "rclone"},
                          {"image", settings.value("rclone-image", "rclone/rclone:1.68")},
                          {"command",
                           {"sh", "-c", // The step's image may have no certificates.
                            phrase("cp \"`command -v rclone`\" %1 && mkdir %1/certificates && { cp "
                                   "/etc/ssl/certs/ca-certificates.crt %1/certificates || true; }",
                                   kToolsMount)}},
                          {"volumeMounts", mount(kToolsMount, {{"emptyDir", Json::object()}})}}});
        script.insert(0, phrase("PATH=$PATH:%1 TRAINYARD_CERTIFICATES=%1/certificates\n", kToolsMount));
    } else if (settings.contains("claim")) {
        mount(kDepotMount, claim(settingText(settings, "claim")));
    } else {
        throw badInput(Tr::tr("With a `folder`, name the `claim` through which the pods see it."));
    }
    for (const auto& volume : settingList(settings, "volume")) {
        const auto [name, path] = halvesOf(volume, ':', "CLAIM:/PATH");
        mount(path, claim(name));
    }
    for (const auto& selector : settingList(settings, "node-selector")) {
        const auto [label, value] = halvesOf(selector, '=', "LABEL=VALUE");
        pod["nodeSelector"][label] = value;
    }
    for (const auto& taint : settingList(settings, "toleration"))
        pod["tolerations"].push_back(tolerationOf(taint));
    for (const auto& secret : settingList(settings, "env-from"))
        node["envFrom"].push_back({{"secretRef", {{"name", secret}}}});
    if (settings.contains("service-account"))
        pod["serviceAccountName"] = settings.at("service-account");
    // GKE mounts the driver there, and leaves it to the image to look.
    if (job.gpus > 0)
        script.insert(
            0, "export LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}/usr/local/nvidia/lib64\n");
    if (pod["securityContext"] = securityOf(settings); !pod["securityContext"].empty()) {
        node["securityContext"] = {{"allowPrivilegeEscalation", false},
                                   {"capabilities", {{"drop", {"ALL"}}}}};
        if (pod.contains("initContainers"))
            pod["initContainers"][0]["securityContext"] = node["securityContext"];
        // The image may not know that user.
        mount("/trainyard/home", {{"emptyDir", Json::object()}});
        script.insert(0, "[ -w \"${HOME:-/}\" ] || export HOME=/trainyard/home\n"
                         "[ -w \"${TMPDIR:-/tmp}\" ] || export TMPDIR=/trainyard/home\n"
                         "export USER=${USER:-trainyard} LOGNAME=${LOGNAME:-trainyard}\n");
    }
    // Kubernetes would expand $(NAME), and reads $$ as $.
    node["command"] = {"sh", "-c",
                       replaced("export TRAINYARD_NODE=$JOB_COMPLETION_INDEX\n" + script, "$", "$$")};
    pod["containers"] = Json::array({node});
    return pod;
}

// Null unless it has that status.
Json conditionOf(const Json& item, const char* type, const char* status = "True")
{
    for (const auto& condition : member(member(item, "status"), "conditions")) {
        if (member(condition, "type") == type && member(condition, "status") == status)
            return condition;
    }
    return {};
}

std::string causeText(const Json& state)
{
    const std::string message(trimmed(state.value("message", "")));
    return state.value("reason", "") + (message.empty() ? "" : ": " + split(message, '\n').back());
}

// The first of the pod's containers that is in that state for a reason worth telling.
std::string troubleOf(const Json& pod, const char* state)
{
    for (const char* group : {"initContainerStatuses", "containerStatuses"}) {
        for (const auto& container : member(member(pod, "status"), group)) {
            const Json& found = member(member(container, "state"), state);
            // One that was killed has nothing of its own to say.
            const bool killed = member(found, "exitCode") > 128 && member(found, "reason") == "Error";
            if (found.is_object() && !killed &&
                !contains(
                    Strings{"Completed", "ContainerCreating", "PodInitializing", "ContainerStatusUnknown"},
                    found.value("reason", "")))
                return causeText(found);
        }
    }
    return {};
}

} // namespace

Json kubernetesJob(const JobRequest& job, const std::string& script, const Json& settings)
{
    constexpr int kDay = 86'400;
    // A service mesh's sidecar would keep the Job from ever completing.
    Json labels = pairsIn(settings, "label", {{"sidecar.istio.io/inject", "false"}});
    labels[kJobLabel] = job.id;
    const Json annotations = pairsIn(settings, "annotation", {{"linkerd.io/inject", "disabled"}});
    return {{"apiVersion", "batch/v1"},
            {"kind", "Job"},
            {"metadata",
             {{"name", job.id}, {"labels", labels}, {"annotations", {{"trainyard.io/step", job.title}}}}},
            {"spec",
             {{"completionMode", "Indexed"},
              {"completions", job.nodes},
              {"parallelism", job.nodes},
              // The engine tries again, as a new attempt.
              {"backoffLimit", 0},
              {"ttlSecondsAfterFinished", 7 * kDay},
              {"template",
               {{"metadata", {{"labels", labels}, {"annotations", annotations}}},
                {"spec", podOf(job, script, settings)}}}}}};
}

JobStatus kubernetesStatus(const Json& items, int nodes)
{
    using enum JobStatus::Phase;
    Json job;
    std::vector<Json> pods;
    for (const auto& item : items)
        (item.at("kind") == "Job" ? job : pods.emplace_back()) = item;
    const auto inPhase = [&](const char* phase) {
        return std::ranges::count_if(
            pods, [&](const Json& pod) { return member(member(pod, "status"), "phase") == phase; });
    };
    if (job.is_null())
        return {inPhase("Running") > 0 ? Running : Absent};
    // Whatever else has been put into its pods may run on.
    const auto exited = std::ranges::count_if(pods, [](const Json& pod) {
        const Json& containers = member(member(pod, "status"), "containerStatuses");
        return containers.size() > 1 &&
               std::any_of(containers.begin(), containers.end(), [](const Json& container) {
                   return member(container, "name") == "node" &&
                          member(member(container, "state"), "terminated").is_object();
               });
    });
    if (!conditionOf(job, "Complete").is_null() || exited == nodes)
        return {Ended};
    if (!conditionOf(job, "Failed").is_null() && inPhase("Running") == 0) {
        for (const auto& pod : pods) {
            // The next pod would fill its disk just the same.
            if (const Json& state = member(pod, "status");
                member(state, "reason") == "Evicted" &&
                lowered(plainText(member(state, "message"))).find("ephemeral") != std::string::npos)
                return {Ended, Tr::tr("was evicted for its use of the disk (%1). Raise the target's `disk`",
                                      trimmed(plainText(state.at("message"))))};
            if (const Json disruption = conditionOf(pod, "DisruptionTarget"); !disruption.is_null())
                return {Ended, Tr::tr("lost a pod (%1)", causeText(disruption)), true};
            if (const std::string trouble = troubleOf(pod, "terminated"); !trouble.empty())
                return {Ended, Tr::tr("failed in Kubernetes (%1)", trouble)};
        }
        const bool deleted = std::ssize(pods) < nodes;
        return {Ended, deleted ? Tr::tr("lost a pod") : "", deleted};
    }
    if (inPhase("Pending") == 0 && !(pods.empty() && member(member(job, "status"), "failed").is_null()))
        return {Running};
    const auto placed = std::ranges::count_if(
        pods, [](const Json& pod) { return !conditionOf(pod, "PodScheduled").is_null(); });
    for (const auto& pod : pods) {
        const Json unplaced = conditionOf(pod, "PodScheduled", "False");
        if (const std::string trouble = unplaced.is_null() ? troubleOf(pod, "waiting") : causeText(unplaced);
            !trouble.empty())
            return {Waiting, trouble, false,
                    !unplaced.is_null() && placed > 0 ? JobStatus::Stuck::HoldsPart : JobStatus::Stuck::No};
    }
    return {Waiting};
}

} // namespace trainyard
