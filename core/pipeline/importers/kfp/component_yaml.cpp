#include "pipeline/importers/kfp/component_yaml.h"

#include "base/error.h"
#include "qt/tr.h"

#include <QRegularExpression>

#include <map>

namespace trainyard::kfp {
namespace {

// "Learning Rate" as learning_rate.
std::string keyOf(const Json& name, const char* separator = "_")
{
    static const QRegularExpression other("[^_0-9a-z]+");
    return QString::fromStdString(lowered(plainText(name)))
        .split(other, Qt::SkipEmptyParts)
        .join(separator)
        .toStdString();
}

// Empty for an artifact.
std::string parameterTypeOf(const Json& declared)
{
    static const std::map<std::string, std::string> types = {{"integer", "NUMBER_INTEGER"},
                                                             {"int", "NUMBER_INTEGER"},
                                                             {"float", "NUMBER_DOUBLE"},
                                                             {"double", "NUMBER_DOUBLE"},
                                                             {"string", "STRING"},
                                                             {"str", "STRING"},
                                                             {"text", "STRING"},
                                                             {"bool", "BOOLEAN"},
                                                             {"boolean", "BOOLEAN"},
                                                             {"list", "LIST"},
                                                             {"jsonarray", "LIST"},
                                                             {"dict", "STRUCT"},
                                                             {"jsonobject", "STRUCT"}};
    const Json& type = member(declared, "type");
    const auto found =
        types.find(lowered(type.is_object() && !type.empty() ? type.begin().key() : plainText(type)));
    return found == types.end() ? "" : found->second;
}

Json definitionsOf(const Json& list)
{
    const Strings schemas{
        "Dataset", "Model",   "Metrics", "ClassificationMetrics", "SlicedClassificationMetrics",
        "HTML",    "Markdown"};
    Json definitions = Json::object();
    for (const auto& declared : list) {
        const std::string type = parameterTypeOf(declared);
        Json& definition = definitions[type.empty() ? "artifacts" : "parameters"][keyOf(declared.at("name"))];
        definition["isOptional"] = member(declared, "optional") == true || declared.contains("default");
        const Json& fallback = member(declared, "default");
        if (type.empty()) {
            const std::string schema = plainText(member(declared, "type"));
            definition["artifactType"]["schemaTitle"] =
                "system." + (contains(schemas, schema) ? schema : "Artifact");
        } else {
            definition["parameterType"] = type;
            // This format writes defaults of every type as text.
            const std::string text = type == "BOOLEAN" ? lowered(plainText(fallback)) : plainText(fallback);
            if (!fallback.is_null())
                definition["defaultValue"] =
                    type != "STRING" && Json::accept(text) ? parseJson(text, "A default") : Json(text);
        }
    }
    return definitions;
}

Json commandWordOf(const Json& written, const Json& component)
{
    if (!written.is_structured())
        return plainText(written);
    if (written.is_array()) {
        Json words = Json::array();
        for (const auto& item : written)
            words.push_back(commandWordOf(item, component));
        return words;
    }
    const std::string kind = written.size() == 1 ? written.begin().key() : "";
    const Json& inside = member(written, kind);
    if (kind == "concat")
        return {{"Concat", commandWordOf(inside, component)}};
    if (kind == "if")
        return {{"IfPresent",
                 {{"InputName", keyOf(inside.at("cond").at("isPresent"))},
                  {"Then", commandWordOf(inside.at("then"), component)},
                  {"Else", commandWordOf(inside.value("else", Json::array()), component)}}}};
    if (kind == "executorInput")
        return "{{$}}";
    if (!contains(Strings{"inputValue", "inputPath", "inputUri", "outputPath", "outputUri"}, kind))
        throw badInput(Tr::tr("%1 is not a placeholder of a component.", shortened(jsonText(written))));

    const std::string side = kind.starts_with("input") ? "input" : "output";
    const std::string key = keyOf(inside);
    const Json& definitions = component.at(side + "Definitions");
    const bool isParameter = member(definitions, "parameters").contains(key);
    if (!isParameter && !member(definitions, "artifacts").contains(key))
        throw badInput(
            Tr::tr("%1 names something that the component does not declare.", shortened(jsonText(written))));
    if (isParameter != (kind == "inputValue") && kind != "outputPath")
        throw badInput(Tr::tr(
            "%1 does not suit the type of '%2': kfp 2 passes parameters by value, and artifacts by path.",
            kind, plainText(inside)));
    if (isParameter)
        return phrase("{{$.%1s.parameters['%2']%3}}", side, key, side == "output" ? ".output_file" : "");
    return phrase("{{$.%1s.artifacts['%2'].%3}}", side, key, kind.ends_with("Uri") ? "uri" : "path");
}

} // namespace

Json specOfComponent(const Json& component)
{
    const Json& written = member(component.at("implementation"), "container");
    if (!written.is_object())
        throw badInput(Tr::tr("A component needs `implementation.container`. One with a `graph` is of KFP "
                              "v1: compile it with kfp 2."));
    const Json declared = {{"executorLabel", "only"},
                           {"inputDefinitions", definitionsOf(member(component, "inputs"))},
                           {"outputDefinitions", definitionsOf(member(component, "outputs"))}};
    Json container = {{"image", written.at("image")}};
    for (const auto* part : {"command", "args"})
        container[part] = commandWordOf(written.value(part, Json::array()), declared);
    for (const auto& [name, value] : member(written, "env").items())
        container["env"].push_back({{"name", name}, {"value", commandWordOf(value, declared)}});

    Json task = {{"componentRef", {{"name", "only"}}}, {"cachingOptions", {{"enableCache", true}}}};
    for (const auto& [kind, source] :
         {std::pair("parameters", "componentInputParameter"), {"artifacts", "componentInputArtifact"}}) {
        for (const auto& [key, definition] : member(declared.at("inputDefinitions"), kind).items())
            task["inputs"][kind][key][source] = key;
    }
    const std::string name = replaced(keyOf(component.value("name", "component"), "-"), "_", "-");
    Json spec = {{"pipelineInfo", {{"name", name}}}, {"components", {{"only", declared}}}};
    spec["deploymentSpec"]["executors"]["only"]["container"] = container;
    spec["root"]["inputDefinitions"] = declared.at("inputDefinitions");
    spec["root"]["dag"]["tasks"][name] = task;
    return spec;
}

} // namespace trainyard::kfp
