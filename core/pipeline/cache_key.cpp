#include "pipeline/cache_key.h"

#include "contract/training_steps.h"
#include "pipeline/own_code.h"
#include "python/requirements.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

constexpr int kKeyFormat = 1;

std::string valueText(const Json& value)
{
    return value.is_null() ? Tr::tr("unset") : shortened(plainText(value), 40);
}

std::string transition(const std::string& name, const Json& before, const Json& after)
{
    const bool readable = valueText(before) != valueText(after);
    return readable ? phrase("%1 %2 → %3", name, valueText(before), valueText(after))
                    : Tr::tr("%1 changed", name);
}

std::string describeOption(const std::string& name, const Json& before, const Json& after)
{
    if (!before.contains("values") || !after.contains("values"))
        return transition(name, before, after);
    if (member(before, "text") != member(after, "text"))
        return Tr::tr("%1 changed", name);
    return transition(Tr::tr("%1 values", name), before.at("values"), after.at("values"));
}

// Calls `changed` with each key whose values differ.
template <typename Changed>
void compareMaps(const Json& before, const Json& after, Changed changed)
{
    for (const auto& [key, value] : after.items()) {
        if (member(before, key) != value)
            changed(key, member(before, key), value);
    }
    for (const auto& [key, value] : before.items()) {
        if (!after.contains(key))
            changed(key, value, Json());
    }
}

std::string describeContent(const std::string& what, const Json& before, const Json& after)
{
    return before.is_null()  ? Tr::tr("%1 was added", what)
           : after.is_null() ? Tr::tr("%1 was removed", what)
                             : Tr::tr("%1 changed", what);
}

std::string describePart(const std::string& part, const std::string& name, const Json& before,
                         const Json& after)
{
    if (part == "with" || part == "component")
        return describeOption(name, before, after);
    if (part == "files")
        return Tr::tr("the content of the file at `%1` changed", name);
    if (part == kBucketsPart)
        return Tr::tr("%1 changed", name);
    if (part == "inputs")
        return describeContent(Tr::tr("input %1", name), before, after);
    if (part == "code")
        return describeContent(Tr::tr("code %1", name), before, after);
    if (part == "inherited")
        return describeContent(Tr::tr("variable %1", name), before, after);
    if (part == "names")
        return transition(Tr::tr("the name of input %1", name), before, after);
    if (part == kPretrainedPart)
        return transition(Tr::tr("the revision of %1", name), before, after);
    if (part == "pools")
        return describeContent(Tr::tr("the %1 pool", name), before, after);
    if (part == "outputs")
        return describeContent(Tr::tr("output %1", name), before, after);
    return transition(part == "compute" ? name : phrase("%1 %2", part, name), before, after);
}

void addCommand(const std::vector<Template>& run, const std::map<std::string, Template>& env, Json& parts)
{
    for (const auto& argument : run)
        parts["run"].push_back(templateSource(argument));
    for (const auto& [name, value] : env)
        parts["env"][name] = templateSource(value);
}

// `with` is shown as a run's parameters, so of a Kubeflow component it keeps the arguments and not the code.
void addComponent(const Json& program, Json& parts)
{
    Json component = parts.at("with");
    parts["with"] = component.contains("arguments") ? component.at("arguments") : Json::object();
    component.erase("arguments");
    parts["component"] = std::move(component);
    parts["compute"]["place"] = member(program, "place");
    parts["program"] = member(program, "digest");
    parts["package"] = member(program, "packages");
    if (program.contains(kBucketsPart))
        parts[kBucketsPart] = program.at(kBucketsPart);
}

Json computeParts(const Compute& compute)
{
    Json parts = {{"strategy", compute.strategy}};
    for (const auto& pool : compute.pools) {
        const std::string role = roleName(pool.role);
        if (pool.role != PoolRole::Scheduler)
            parts[pool.role == PoolRole::Primary ? role : role + "s"] = pool.replicas;
        if (pool.role == PoolRole::Worker || pool.gpus > 0)
            parts[pool.role == PoolRole::Worker ? "gpus" : role + " gpus"] = pool.gpus;
    }
    if (compute.asynchronous)
        parts["asynchronous"] = true;
    return parts;
}

// A command's packages are learnt as it runs, and noted here for people. Its observed reads stand for them.
Json withoutNotes(Json parts)
{
    if (member(parts, "uses") == "command" || parts.contains(kLockPart))
        parts.erase("package");
    return parts;
}

// Of lines NAME=HASH.
Json hashesIn(const Json& lines)
{
    Json hashes = Json::object();
    for (const auto& line : split(plainText(lines), '\n')) {
        if (const auto equals = line.rfind('='); equals != std::string::npos)
            hashes[line.substr(0, equals)] = line.substr(equals + 1);
    }
    return hashes;
}

void describeLocks(const Json& before, const Json& after, Strings& changes)
{
    const std::size_t known = changes.size();
    if (before.is_string() && after.is_string() && !plainText(after).empty())
        compareMaps(lockedVersions(plainText(before)), lockedVersions(plainText(after)),
                    [&](const std::string& name, const Json& old, const Json& current) {
                        changes.push_back(transition(Tr::tr("package %1", name), old, current));
                    });
    if (changes.size() == known)
        changes.push_back(Tr::tr("the requirements changed"));
}

} // namespace

Json keyParts(const Step& step, const Submission& submission,
              const std::map<std::string, std::string>& inputs, const Json& program)
{
    Json parts = {{"format", kKeyFormat}, {"uses", step.uses}, {"version", step.type->version},
                  {"with", step.with},    {"inputs", inputs},  {"compute", computeParts(step.compute)}};
    for (const auto& [option, tree] : submission.filesOf(step))
        parts["files"][option] = tree.digest();
    if (step.type->runner == Runner::ComponentWorker)
        addComponent(program, parts);
    if (isRecipe(step.uses) && !program.empty())
        parts[kPretrainedPart] = program;
    if (step.type->runner != Runner::Command)
        return parts;

    for (const auto& entry : submission.codeOf(step).entries)
        parts["code"][entry.path] = entry.digest + (entry.executable ? " x" : "");
    addCommand(step.run, step.env, parts);
    if (!step.image.empty())
        parts["compute"]["image"] = step.image;
    if (!step.secrets.empty())
        parts["secret"] = step.secrets;
    if (step.compute.kind == GroupKind::Pools) {
        for (const auto& pool : step.compute.pools) {
            addCommand(pool.run, pool.env, parts["pools"][roleName(pool.role)]);
        }
    }
    // `with` is shown as a run's parameters, which these are not.
    parts["with"].erase(kOutputPaths);
    if (parts["with"].erase(kInlineScript) > 0)
        parts["code"][kInlineScript] = digestOf(plainText(step.with.at(kInlineScript)));
    for (const auto& port : step.outputs) {
        const std::string path = outputPathOf(step, port.name);
        parts["outputs"][port.name] = portTypeName(port.type) + (path.empty() ? "" : " at " + path);
    }
    if (!step.image.empty())
        parts["program"] = member(program, "digest");
    return parts;
}

std::string cacheKey(const Json& parts)
{
    // A Kubeflow task may name a key of its own, which stands for its code and its inputs.
    if (const Json& own = member(parts, "component"); own.contains("cache_key"))
        return digestOf(
            jsonText(Json::array({own.at("cache_key"), member(own, "results"), member(parts, "compute")})));
    return digestOf(jsonText(withoutNotes(parts)));
}

std::string resumeKey(Json parts)
{
    if (!parts.is_object())
        return {};
    for (const char* part : {"compute", "inherited", "names", "program", "target", kStoppedEarlyPart})
        parts.erase(part);
    if (member(parts, "with").is_object()) {
        parts["with"].erase("checkpoint_every");
        parts["with"].erase("sharding");
    }
    return cacheKey(parts).substr(0, 16);
}

Strings describeChanges(const Json& before, const Json& after)
{
    if (member(before, "uses") != member(after, "uses"))
        return {transition("uses", member(before, "uses"), member(after, "uses"))};
    Strings changes;
    compareMaps(withoutNotes(before), withoutNotes(after),
                [&](const std::string& part, const Json& old, const Json& current) {
                    if (part == "format" || part == "version" || (part == "inherited" && old.is_null())) {
                        changes.push_back(Tr::tr("Trainyard's own step changed"));
                    } else if (part == kStoppedEarlyPart) {
                        changes.push_back(Tr::tr("it was stopped early last time"));
                    } else if (part == "fork") {
                        changes.push_back(current.is_null()
                                              ? Tr::tr("it was forked from a checkpoint last time")
                                              : Tr::tr("it is forked from a checkpoint"));
                    } else if (part == kLockPart) {
                        describeLocks(old, current, changes);
                    } else if (part == "program") {
                        changes.push_back(Tr::tr("the program changed"));
                    } else if (part == "run" && old.size() != current.size()) {
                        changes.push_back(Tr::tr("the arguments changed"));
                    } else if (part == "run") {
                        for (std::size_t i = 0; i < old.size(); ++i) {
                            if (old[i] != current[i])
                                changes.push_back(transition(Tr::tr("argument"), old[i], current[i]));
                        }
                    } else {
                        const bool lines = part == "inherited";
                        compareMaps(lines ? hashesIn(old) : old, lines ? hashesIn(current) : current,
                                    [&](const std::string& name, const Json& oldValue, const Json& newValue) {
                                        changes.push_back(describePart(part, name, oldValue, newValue));
                                    });
                    }
                });
    return changes;
}

} // namespace trainyard
