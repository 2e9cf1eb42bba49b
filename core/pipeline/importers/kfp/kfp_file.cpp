#include "pipeline/importers/kfp/kfp_file.h"

#include "base/error.h"
#include "pipeline/importers/kfp/component_yaml.h"
#include "qt/tr.h"

#include <algorithm>
#include <cmath>

namespace trainyard::kfp {
namespace {

const YamlNode& eitherOf(const YamlNode& map, std::string_view key, std::string_view otherSpelling)
{
    return map.entry(key) ? map[key] : map[otherSpelling];
}

// A Kubernetes manifest and a Vertex AI job each have the pipeline inside them.
const YamlNode& wrapperIn(const YamlNode& document)
{
    return document.at(document["kind"].text == "PipelineVersion" ? Strings{"spec"} : Strings());
}

const YamlNode& specIn(const YamlNode& document)
{
    const YamlNode& wrapped = eitherOf(wrapperIn(document), "pipelineSpec", "pipeline_spec");
    return wrapped.isMap() ? wrapped : document; // NOLINT(bugprone-return-const-ref-from-parameter)
}

bool isSpec(const YamlNode& node)
{
    return !node.entry("steps") &&
           (node.entry("pipelineInfo") || node.entry("deploymentSpec") || node["root"].entry("dag"));
}

void checkSchema(const Json& spec)
{
    const std::string schema = plainText(member(spec, "schemaVersion"));
    if (schema == "2.0.0" || plainText(member(spec, "sdkVersion")).starts_with("kfp-1."))
        throw badInput(Tr::tr("This pipeline was compiled by the KFP v1 SDK, whose components get their "
                              "inputs in another way. Compile it with kfp 2."));
    if (spec.contains("schemaVersion") && !schema.starts_with("2."))
        throw badInput(
            Tr::tr("This Trainyard reads Kubeflow pipelines of schema 2.1, not %1.", shortened(schema)));
    if (member(member(member(spec, "root"), "dag"), "tasks").empty())
        throw badInput(Tr::tr("This Kubeflow pipeline has no tasks under `root`. Is the file cut short?"));
}

// Returns whether it is Kubeflow's.
bool readDocument(const YamlNode& document, KfpFile& file)
{
    file.written = &document;
    const std::string& api = document["apiVersion"].text;
    if (api.starts_with("argoproj.io/") || api.starts_with("tekton.dev/"))
        throw badInput(
            Tr::tr("This is a KFP v1 file: a workflow for Argo or Tekton. Compile the pipeline with kfp 2."));
    if (document.entry("implementation") && !document.entry("steps")) {
        file.spec = specOfComponent(specValue(document));
        return true;
    }
    file.written = &specIn(document);
    if (!isSpec(*file.written))
        return false;
    Json spec = specValue(*file.written);
    checkSchema(spec);
    file.spec = std::move(spec);
    file.platform = specValue(eitherOf(wrapperIn(document), "platformSpec", "platform_spec"));
    file.arguments = specValue(document["runtimeConfig"]["parameterValues"]);
    return true;
}

} // namespace

Json specValue(const YamlNode& node, bool inBrackets)
{
    if (node.isScalar()) {
        Json value = node.toJson();
        if (!value.is_number_float())
            return value;
        const auto exponent = node.text.find_first_of("eE");
        if (!inBrackets && exponent != std::string::npos &&
            (node.text.find('.') == std::string::npos ||
             node.text.find_first_of("+-", exponent) == std::string::npos))
            return node.text;
        const double number = value;
        return number == std::floor(number) && std::abs(number) < 0x1p63
                   ? Json(static_cast<std::int64_t>(number))
                   : value;
    }
    Json json = node.isList() ? Json::array() : Json::object();
    for (const auto& item : node.items)
        json.push_back(specValue(item, node.flow));
    for (const auto& entry : node.entries)
        json[entry.key.text] = specValue(entry.value, node.flow);
    return json;
}

std::optional<KfpFile> readKfpFile(const std::vector<const YamlNode*>& documents, Problems& problems)
{
    KfpFile file{documents.front()};
    const auto report = [&](const YamlNode& place, const std::string& message) {
        problems.push_back({std::max(place.line, 1), std::max(place.column, 1), {}, {}, message});
    };
    try {
        const auto found = std::ranges::find_if(
            documents, [&](const YamlNode* document) { return readDocument(*document, file); });
        if (found == documents.end())
            return std::nullopt;
        file.vertex = readVertexSettings(**found, problems);
        for (const YamlNode* document : documents) {
            if (document->entry("platforms"))
                file.platform = specValue(*document);
            else if (document != *found && !document->isNull() && (*document)["kind"].text != "Pipeline")
                report(
                    *document,
                    Tr::tr(
                        "Beside its pipeline, a Kubeflow file may only have a document with `platforms`."));
        }
    } catch (const Error& error) {
        report(*file.written, error.what());
    } catch (const Json::exception& error) {
        report(*file.written, Tr::tr("This is not a component as Kubeflow describes them: %1", error.what()));
    }
    return file;
}

} // namespace trainyard::kfp
