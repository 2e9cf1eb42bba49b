#include "launch/kubernetes_job.h"

#include "launch/target_kinds.h"
#include "pipeline/tr.h"

#include <cmath>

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
    if (job.gpus > 0)
        resources["limits"]["nvidia.com/gpu"] = toText(job.gpus);
    if (const std::string tpus = settingText(settings, "tpus"); !tpus.empty()) {
        if (parseInteger(tpus).value_or(0) < 1)
            throw badInput(Tr::tr("`tpus` is a number of chips, not '%1'.", shortened(tpus)));
        resources["limits"]["google.com/tpu"] = tpus;
    }
    return resources;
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
                          {"command", {"sh", "-c", phrase("cp \"`command -v rclone`\" %1", kToolsMount)}},
                          {"volumeMounts", mount(kToolsMount, {{"emptyDir", Json::object()}})}}});
        script.insert(0, phrase("PATH=$PATH:%1\n", kToolsMount));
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
    const Json labels = {{kJobLabel, job.id}};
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
              {"template", {{"metadata", {{"labels", labels}}}, {"spec", podOf(job, script, settings)}}}}}};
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
    if (!conditionOf(job, "Complete").is_null())
        return {Ended};
    if (!conditionOf(job, "Failed").is_null() && inPhase("Running") == 0) {
        for (const auto& pod : pods) {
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
    for (const auto& pod : pods) {
        const Json unplaced = conditionOf(pod, "PodScheduled", "False");
        if (const std::string trouble = unplaced.is_null() ? troubleOf(pod, "waiting") : causeText(unplaced);
            !trouble.empty())
            return {Waiting, trouble};
    }
    return {Waiting};
}

} // namespace trainyard
