#include "base/units.h"
#include "pipeline/importers/kfp/task.h"
#include "qt/tr.h"

#include <algorithm>
#include <cmath>

namespace trainyard::kfp {
namespace {

// As Kubernetes writes amounts: 500m, 1.5G or 512Mi.
double quantity(const Json& written, double unit)
{
    if (written.is_number())
        return written.get<double>() * unit;
    const std::string text = plainText(written);
    if (const auto plain = parseNumber(text))
        return *plain;
    const auto suffixStart = std::min(text.find_first_not_of("0123456789."), text.size());
    const auto amount = parseNumber(text.substr(0, suffixStart));
    const std::string suffix = text.substr(suffixStart);
    const auto power = suffix.empty() ? std::string::npos : std::string("kmgtpe").find(lowered(suffix)[0]);
    if (!amount || power == std::string::npos || !contains(Strings{"", "i"}, suffix.substr(1)))
        throw badInput(Tr::tr("'%1' is not an amount such as 500m, 2 or 4Gi.", shortened(text)));
    return suffix == "m" ? *amount / 1000
                         : *amount * std::pow(suffix.ends_with('i') ? 1024 : 1000, power + 1);
}

// The first of these fields that is set.
Binding firstOf(const Json& fields, const Strings& names, const Task& task)
{
    const auto name =
        std::ranges::find_if(names, [&](const std::string& candidate) { return fields.contains(candidate); });
    return interpolated(name == names.end() ? Json() : fields.at(*name), task.given.parameters);
}

void addVariables(const Json& sources, const std::string& taskKey, Json& step, Translation& translation)
{
    for (const auto& source : sources) {
        for (const auto& pair : source.contains("keyToEnv") ? source.at("keyToEnv") : Json::array({source})) {
            const std::string name = plainText(pair.contains("envVar") ? pair.at("envVar") : pair.at("name"));
            step["with"]["secrets"].push_back(literal(name));
            translation.note(Tr::tr("%1 takes the variable %2 from your environment, since no Kubernetes "
                                    "cluster is here to set it.",
                                    taskKey, name));
        }
    }
}

} // namespace

Json computeOf(const Task& task, const Json& resources, Translation& translation)
{
    Json compute = Json::object();
    if (!translation.source.target.empty())
        compute["target"] = literal(translation.source.target);
    const Binding cpus =
        firstOf(resources, {"resourceCpuRequest", "cpuRequest", "resourceCpuLimit", "cpuLimit"}, task);
    if (!cpus.known)
        translation.note(
            Tr::tr("%1 reserves one CPU, because only the run knows how many it asks for.", task.key));
    else if (!cpus.isAbsent())
        compute["cpus"] = static_cast<int>(std::clamp(std::ceil(quantity(*cpus.known, 1)), 1.0, 4096.0));

    // A limit is what it may use, and often more than a small machine has.
    const Binding memory = firstOf(resources, {"resourceMemoryRequest", "memoryRequest"}, task);
    if (!memory.known)
        compute["memory"] = memory.value;
    else if (const double bytes = memory.isAbsent() ? 0 : quantity(*memory.known, 1e9); bytes >= 1000)
        compute["memory"] = phrase("%1kB", static_cast<std::int64_t>(std::min(bytes, 1e18) / 1000));

    const Json& accelerator = member(resources, "accelerator");
    const Binding count = firstOf(accelerator, {"resourceCount", "count"}, task);
    if (count.isAbsent() || (count.known && quantity(*count.known, 1) == 0))
        return compute;
    const Json type = firstOf(accelerator, {"resourceType", "type"}, task).known.value_or(Json());
    if (type.is_string() && !plainText(type).empty() &&
        lowered(plainText(type)).find("nvidia") == std::string::npos)
        throw badInput(Tr::tr("It asks for the accelerator %1, and only NVIDIA GPUs can be reserved here.",
                              plainText(type)));
    compute["gpus"] = count.known ? Json(quantity(*count.known, 1)) : count.value;
    return compute;
}

void fitToMachine(const Task& task, Json& compute, Translation& translation)
{
    const auto& vertex = translation.file.vertex;
    if (!vertex || vertex->memory <= 0 || compute.contains("target"))
        return;
    if (parseBytes(plainText(member(compute, "memory"))).value_or(0) > vertex->memory) {
        compute["memory"] = phrase("%1kB", static_cast<std::int64_t>(vertex->memory / 1000));
        translation.note(Tr::tr("%1 asks for more memory than this machine has, and gets %2.", task.key,
                                bytesText(vertex->memory)));
    }
    if (const Json& gpus = member(compute, "gpus"); gpus.is_number() && gpus > vertex->gpus) {
        compute["gpus"] = vertex->gpus;
        translation.note(
            Tr::tr("%1 asks for more GPUs than this machine has, and gets %2.", task.key, vertex->gpus));
    }
}

void applyPlatform(const Task& task, Json& step, Translation& translation)
{
    const Strings mounts{"pvcMount",       "secretAsVolume",   "configMapAsVolume", "genericEphemeralVolume",
                         "emptyDirMounts", "podResourceClaims"};
    const std::string label = plainText(member(task.component, "executorLabel"));
    for (const auto& [platform, spec] : member(translation.file.platform, "platforms").items()) {
        Strings ignored;
        Strings needed;
        for (const auto& [feature, value] : memberAt(spec, {"deploymentSpec", "executors", label}).items()) {
            if (feature == "activeDeadlineSeconds")
                step["timeout"] = plainText(value) == "0" ? Json() : literal(value);
            else if (const Json& target = memberAt(value, {"labels", "trainyard.io/target"});
                     feature == "nodeSelector" && target.is_string())
                step["compute"]["target"] = literal(target);
            else if (contains(Strings{"secretAsEnv", "configMapAsEnv", "fieldPathAsEnv"}, feature))
                addVariables(value, task.key, step, translation);
            else
                (contains(mounts, feature) ? needed : ignored).push_back(feature);
        }
        if (!needed.empty())
            throw badInput(Tr::tr("It needs %1, which only a Kubernetes cluster has. Pass the data as "
                                  "artifacts, or use dsl.WORKSPACE_PATH_PLACEHOLDER.",
                                  join(needed)));
        if (!ignored.empty())
            translation.note(
                Tr::tr("%1 runs without its settings for %2: %3.", task.key, platform, join(ignored)));
    }
}

void notePipelineConfig(Translation& translation)
{
    for (const auto& [platform, spec] : member(translation.file.platform, "platforms").items()) {
        for (const auto& [setting, value] : member(spec, "pipelineConfig").items()) {
            if (setting != "workspace")
                translation.note(
                    Tr::tr("The pipeline runs without its setting for %1: %2.", platform, setting));
        }
    }
}

} // namespace trainyard::kfp
