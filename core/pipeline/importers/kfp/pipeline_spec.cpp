#include "pipeline/importers/kfp/pipeline_spec.h"

#include "containers/kfp_conventions.h"
#include "contract/serialise.h"
#include "pipeline/importers/kfp/dag.h"
#include "pipeline/names.h"
#include "pipeline/yaml_writer.h"
#include "qt/tr.h"

#include <algorithm>
#include <cmath>

namespace trainyard::kfp {
namespace {

// A native parameter has the type of its default, so one without a default gets this.
Json emptyValue(const std::string& type)
{
    if (type == "LIST" || type == "STRUCT")
        return type == "LIST" ? Json::array() : Json::object();
    return type == "BOOLEAN" ? Json(false) : type.starts_with("NUMBER_") ? Json(0) : Json("");
}

// The pipeline's inputs as native parameters. An artifact is given as a path, which a step of its own
// imports.
class RootInputs {
public:
    explicit RootInputs(Translation& translation) : m_translation(translation)
    {
        const Json& definitions = memberAt(translation.file.spec, {"root", "inputDefinitions"});
        for (const auto& [key, declared] : member(definitions, "parameters").items()) {
            const Json& fromJob = member(translation.file.arguments, key);
            scope.parameters[key] = declare(key, declared, plainText(member(declared, "parameterType")),
                                            fromJob.is_null() ? member(declared, "defaultValue") : fromJob);
        }
        for (const auto& [key, declared] : member(definitions, "artifacts").items())
            addArtifact(key, declared);
    }

    Scope scope;
    YamlNode params = yamlMap({});
    YamlEntries importers;

private:
    Binding declare(const std::string& key, const Json& declared, const std::string& type,
                    const Json& fallback)
    {
        const std::string name = identifierFault(key) ? nativeName(key) : key;
        const Overrides& overrides = m_translation.source.overrides;
        const bool typed = overrides.contains(name);
        const bool required = fallback.is_null() && member(declared, "isOptional") != true;
        YamlEntry entry{yamlText(name),
                        yamlFrom(fallback.is_null() && (typed || required) ? emptyValue(type) : fallback)};
        if (const YamlEntry* written =
                m_translation.file.written->at({"root", "inputDefinitions", "parameters"}).entry(key))
            std::tie(entry.key.line, entry.key.column) = std::tie(written->key.line, written->key.column);
        params.entries.push_back(entry);

        Binding binding = Binding::to("params." + name, type);
        if (typed) {
            binding.known = typedValueOf(entry, declared, overrides.at(name));
            binding.typedByCaller = true;
        } else if (required) {
            m_translation.needs.unset.push_back(name);
            m_translation.note(
                Tr::tr("The parameter '%1' has no default, so a run needs a value for it.", name));
        } else {
            binding.known = fallback;
            binding.open = Binding::constant(fallback).open;
        }
        return binding;
    }

    Json typedValueOf(const YamlEntry& entry, const Json& declared, const std::string& text) const
    {
        const std::string& name = entry.key.text;
        YamlNode only = yamlMap({});
        only.entries.push_back(entry);
        const auto problemsBefore = m_translation.problems.size();
        Json value = Parameters(only, {{name, text}}, m_translation.problems).toJson().at(name);
        const auto report = [&](const std::string& message) {
            if (m_translation.problems.size() == problemsBefore)
                m_translation.problems.push_back(
                    {entry.key.line, entry.key.column, {}, "params." + name, message});
        };
        if (member(declared, "parameterType") == "NUMBER_INTEGER" && value.is_number_float() &&
            value != std::floor(value.get<double>()))
            report(Tr::tr("Parameter '%1' must be a whole number, not '%2'.", name, shortened(text)));
        if (const Json& allowed = member(declared, "literals"); !allowed.empty() && !contains(allowed, value))
            report(Tr::tr("Parameter '%1' must be one of %2, not '%3'.", name, jsonText(allowed),
                          shortened(text)));
        return value;
    }

    Json importerOf(const Binding& uri, const Json& declared) const
    {
        const Json none = Json::object();
        const Task task{.spec = none, .component = none, .given = {{{"uri", uri}}}};
        return importerStep(task, {{"typeSchema", member(declared, "artifactType")}}, m_translation);
    }

    void addArtifact(const std::string& key, const Json& declared)
    {
        const bool isList = member(declared, "isArtifactList") == true;
        const Binding paths = declare(key, declared, isList ? "LIST" : "STRING", {});
        if (paths.isAbsent())
            return;
        const std::string id = "import_" + nativeName(key);
        scope.artifacts[key] = {id, "artifact"};
        if (!isList) {
            importers.emplace_back(id, yamlFrom(importerOf(paths, declared)));
            return;
        }
        Binding item = Binding::to("item");
        item.typedByCaller = true;
        Json loop = {{"uses", "group"},
                     {"for_each", paths.value},
                     {"steps", {{"import", importerOf(item, declared)}}}};
        ArtifactLink{"import", "artifact"}.connect(loop["outputs"], "artifact");
        importers.emplace_back(id, yamlFrom(loop));
    }

    Translation& m_translation;
};

bool mentions(const YamlNode& node, const std::string& text)
{
    return node.text.find(text) != std::string::npos ||
           std::ranges::any_of(node.items, [&](const YamlNode& item) { return mentions(item, text); }) ||
           std::ranges::any_of(node.entries,
                               [&](const YamlEntry& entry) { return mentions(entry.value, text); });
}

} // namespace

std::string Translation::pipelineName() const
{
    const Json& name = memberAt(file.spec, {"pipelineInfo", "name"});
    return name.is_null() ? source.file.stem().native() : plainText(name);
}

void Translation::note(const std::string& text)
{
    if (!contains(notes, text))
        notes.push_back(text);
}

YamlNode translatePipeline(Translation& translation)
{
    RootInputs inputs(translation);
    notePipelineConfig(translation);
    YamlNode steps = yamlMap(inputs.importers);
    std::ranges::move(rootSteps(inputs.scope, translation).entries, std::back_inserter(steps.entries));
    if (mentions(steps, phrase("params.%1", kDollarParameter)))
        inputs.params.entries.push_back({yamlText(kDollarParameter), yamlText("$")});
    YamlNode root = yamlMap({{"name", yamlText(translation.pipelineName())}, {"params", inputs.params}});
    root.entries.push_back({yamlText("steps"), std::move(steps)});
    if (const auto& vertex = translation.file.vertex)
        root.entries.push_back({yamlText(kVertexKey), yamlFrom(api::encode(*vertex))});
    return root;
}

} // namespace trainyard::kfp
