#include "containers/kfp_conventions.h"
#include "pipeline/compute.h"
#include "pipeline/importers/kfp/google_components.h"
#include "pipeline/importers/kfp/installer.h"
#include "pipeline/importers/kfp/run_facts.h"
#include "pipeline/importers/kfp/task.h"
#include "qt/tr.h"

#include <algorithm>

namespace trainyard::kfp {
namespace {

bool mentionsAny(const std::string& text, const Strings& parts)
{
    return std::ranges::any_of(parts,
                               [&](const std::string& part) { return text.find(part) != std::string::npos; });
}

void refuseVolumes(const Json& container)
{
    if (const std::string image = plainText(member(container, "image")); image.starts_with("argostub/"))
        throw badInput(Tr::tr("It makes or deletes a Kubernetes volume (%1), which only a cluster can. Pass "
                              "the data as artifacts, or use dsl.WORKSPACE_PATH_PLACEHOLDER.",
                              image));
}

// The first 2.x SDKs give an artifact a path only if it is in a bucket.
void allowLocalArtifacts(Json& command, const std::string& sdk)
{
    if (const Strings parts = split(sdk, '.'); parts.size() < 2 || parseInteger(parts[1]).value_or(0) >= 7)
        return;
    for (const char* module : {"kfp.dsl.executor_main", "kfp.components.executor_main"}) {
        const std::string starter =
            phrase("import runpy; from kfp.dsl import Artifact; remote = Artifact._get_path; "
                   "Artifact._get_path = lambda self: remote(self) or self.uri; "
                   R"(runpy.run_module("%1", run_name="__main__"))",
                   module);
        if (command.size() == 3 && command[1] == "-m" && command[2] == module)
            command = {command[0], "-c", starter};
        else if (command.size() > 2 && command[0] == "sh")
            command[2] = replaced(plainText(command[2]), phrase("-m %1", module), phrase("-c '%1'", starter));
    }
}

void addProgram(const Task& task, const Json& container, Json& with, Translation& translation)
{
    Json command = container.value("command", Json::array());
    const std::string installer = takeInstaller(command);
    if (!installer.empty())
        with["install"] = literal(installer);
    const std::string sdk = replaced(translation.file.spec.value("sdkVersion", ""), "kfp-", "");
    allowLocalArtifacts(command, sdk);
    const std::string text = jsonText(command);
    const bool python = mentionsAny(text, {"kfp.dsl.executor_main", "kfp.components.executor_main"});
    const bool lightweight = mentionsAny(text, {"--component_module_path"});
    if (lightweight && !mentionsAny(installer, {"'kfp=", "'kfp'", "'kfp>", "'kfp<", "'kfp~", "'kfp[",
                                                "kubeflow/pipelines", "/kfp-", "sdk/python"}))
        with["sdk"] = literal(sdk);
    if (command.empty() || (python && !lightweight)) {
        translation.needs.imageOnly.push_back(task.key);
        translation.note(
            Tr::tr("%1 runs only with Podman or Docker, because its program is inside its image.", task.key));
    }
    with["image"] = interpolated(member(container, "image"), task.given.parameters).value;
    with["command"] = literal(command);
    with["args"] = literal(member(container, "args"));
    for (const auto& variable : member(container, "env"))
        with["env"][plainText(variable.at("name"))] = literal(variable.value("value", Json("")));
}

void addPorts(const Task& task, Json& step)
{
    for (const auto& [key, link] : task.given.artifacts) {
        link.connect(step["inputs"], nativeName(key));
        step["with"]["artifacts"][key] = nativeName(key);
    }
    for (const auto& [key, declared] :
         memberAt(task.component, {"outputDefinitions", "parameters"}).items()) {
        step["outputs"][nativeName(key)] = "value";
        step["with"]["results"][key] = {{"port", nativeName(key)},
                                        {"type", declared.value("parameterType", "STRING")}};
    }
    for (const auto& [key, declared] : memberAt(task.component, {"outputDefinitions", "artifacts"}).items()) {
        if (member(declared, "isArtifactList") == true)
            throw badInput(
                Tr::tr("Its output '%1' is a list of artifacts, which only a pipeline can give.", key));
        const Json& title = memberAt(declared, {"artifactType", "schemaTitle"});
        const std::string schema = title.is_string() ? plainText(title) : "system.Artifact";
        step["outputs"][nativeName(key)] = isMetrics(schema) ? "evaluation" : "file";
        step["outputs"][companionOf(nativeName(key))] = "file";
        step["with"]["results"][key] = {{"port", nativeName(key)}, {"schema", literal(schema)}};
    }
}

} // namespace

Json parameterOptions(const Task& task, std::string mentions, Translation& translation)
{
    Json with = Json::object();
    const Json& declarations = memberAt(task.component, {"inputDefinitions", "parameters"});
    for (const auto& [key, declared] : declarations.items()) {
        const Json& fallback = member(declared, "defaultValue");
        const std::string type = declared.value("parameterType", "");
        Json& entry = with["parameters"][key] = {{"type", type}};
        const auto given = task.given.parameters.find(key);
        if (type == "TASK_FINAL_STATUS" && (given == task.given.parameters.end() || given->second.isAbsent()))
            throw badInput(Tr::tr("Its input '%1' is a PipelineTaskFinalStatus, which only the task of a "
                                  "dsl.ExitHandler gets. Use it as one, in a pipeline.",
                                  key));
        if (type == "TASK_CONFIG") {
            translation.note(
                Tr::tr("%1 gets an empty TaskConfig, because that describes a Kubernetes pod.", task.key));
        } else if (Binding constant = Binding::constant(fallback);
                   !constant.open.empty() &&
                   (given == task.given.parameters.end() || given->second.isAbsent())) {
            with["templates"][key] = constant.value;
            mentions += constant.open;
        } else if (!fallback.is_null()) {
            entry["default"] = constant.value;
        } else if (member(declared, "isOptional") != true) {
            entry["required"] = true;
        }
        if (declared.contains("literals"))
            entry["literals"] = literal(declared.at("literals"));
    }
    for (const auto& [key, binding] : task.given.parameters) {
        if (binding.isAbsent())
            continue;
        // Whether 2 reads as 2.0 inside a text.
        if (!declarations.contains(key) && binding.type == "NUMBER_DOUBLE")
            with["parameters"][key] = {{"type", binding.type}};
        const bool constant = task.constants.contains(key);
        const bool isTemplate =
            constant ? mentionsAny(jsonText(task.constants.at(key)), {"{{$"}) : !binding.open.empty();
        with[isTemplate ? "templates" : "arguments"][key] =
            constant ? literal(task.constants.at(key)) : binding.value;
        mentions += binding.open;
    }
    with["context"] = contextFor(mentions, task, translation);
    return with;
}

Json componentStep(const Task& task, const Json& container, Translation& translation)
{
    refuseVolumes(container);
    const std::string service = googleComponentIn(container, translation);
    Json step = {{"uses", "kfp.component"},
                 {"with", parameterOptions(task, service.empty() ? jsonText(container) : "", translation)}};
    if (!service.empty()) {
        addPorts(task, step);
        carryOutHere(service, step, translation);
        return step;
    }
    addProgram(task, container, step["with"], translation);
    addPorts(task, step);
    if (const Json& key = memberAt(task.spec, {"cachingOptions", "cacheKey"});
        key.is_string() && !plainText(key).empty())
        step["with"]["cache_key"] =
            literal(Json::array({memberAt(task.spec, {"componentRef", "name"}), key}));
    step["compute"] = computeOf(task, member(container, "resources"), translation);
    applyPlatform(task, step, translation);
    fitToMachine(task, step["compute"], translation);
    if (lowered(step["compute"].value("target", kLocalTarget)) != kLocalTarget) {
        if (member(step["with"], "context").contains("shared"))
            throw badInput(Tr::tr("It uses the run's shared folder, which is on the engine's machine, so it "
                                  "cannot run on a target."));
        std::erase(translation.needs.imageOnly, task.key);
    }
    return step;
}

Json importerStep(const Task& task, const Json& importer, Translation& translation)
{
    Task own = task;
    const Json& written = member(importer, "artifactUri");
    if (const std::string key = plainText(member(written, "runtimeParameter"));
        own.given.parameters.contains(key)) {
        own.given.parameters["uri"] = task.given.parameters.at(key);
    } else if (!own.given.parameters.contains("uri")) {
        own.constants["uri"] = written.at("constant");
        own.given.parameters["uri"] = interpolated(written.at("constant"), task.given.parameters);
    }
    const Json& outputs = memberAt(task.component, {"outputDefinitions", "artifacts"});
    const std::string port =
        nativeName(outputs.is_object() && !outputs.empty() ? outputs.begin().key() : "artifact");
    Json step = {{"uses", "kfp.importer"},
                 {"with", parameterOptions(own, jsonText(member(importer, "metadata")), translation)},
                 {"outputs", {{port, "file"}, {companionOf(port), "file"}}}};
    Json& with = step["with"];
    with.update({{"port", port},
                 {"schema", literal(memberAt(importer, {"typeSchema", "schemaTitle"}))},
                 {"metadata", literal(member(importer, "metadata"))}});

    const Binding& uri = own.given.parameters.at("uri");
    const std::string address =
        uri.known && uri.known->is_string() && uri.open.empty() ? plainText(*uri.known) : "";
    const fs::path folder =
        uri.typedByCaller ? translation.source.callerFolder : translation.source.file.parent_path();
    if (!address.empty() && localPathOf(address).empty()) {
        if (!translation.file.vertex || !address.starts_with("gs://"))
            translation.note(Tr::tr(
                "%1 is not downloaded: components get its address, and nothing is mounted at its path.",
                shortened(address, 200)));
        step["cache"] = false;
    } else if (address.empty() || task.inherited.conditional ||
               !member(task.spec, "dependentTasks").empty()) {
        // The file may not be there yet, so it is read when the step runs.
        with["folder"] = literal(folder.native());
        step["cache"] = false;
    } else {
        const fs::path path = (folder / localPathOf(address)).lexically_normal();
        with["path"] = literal(path.native());
        with["name"] = literal((path.has_filename() ? path : path.parent_path()).filename().native());
        for (const auto* option : {"parameters", "arguments", "templates"}) {
            if (with.contains(option))
                with[option].erase("uri");
        }
    }
    return step;
}

} // namespace trainyard::kfp
