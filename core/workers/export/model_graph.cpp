#include "workers/export/model_graph.h"

namespace trainyard {
namespace {

constexpr int kSignatureVersion = 1;

Json signatureOf(const ModelManifest& manifest)
{
    Json inputs = Json::array();
    for (const auto& feature : manifest.features) {
        inputs.push_back({{"name", feature.name}, {"type", feature.type}});
        if (feature.categorical)
            inputs.back()["categories"] = feature.categories;
    }
    if (manifest.image)
        inputs.push_back({{"name", manifest.image->name}, {"type", "image"}});
    return {{"version", kSignatureVersion},
            {"target", {{"name", manifest.target.name}, {"classes", manifest.target.classes}}},
            {"inputs", inputs}};
}

void addOutputs(OnnxGraph& graph, const Target& target, const std::string& scores)
{
    if (target.isRegression()) {
        const std::string scaled =
            graph.apply("Mul", {graph.cast(scores, OnnxType::Double), graph.doubles({target.scale})});
        graph.output(kOnnxPrediction, graph.apply("Add", {scaled, graph.doubles({target.mean})}),
                     OnnxType::Double, {1});
        return;
    }
    const std::string likeliest = graph.apply("ArgMax", {scores}, {{"axis", 1}, {"keepdims", 0}});
    graph.output(kOnnxPrediction, graph.apply("Gather", {graph.strings(target.classes), likeliest}),
                 OnnxType::String, {});
    graph.output(kOnnxProbabilities, scores, OnnxType::Float, {std::ssize(target.classes)});
}

} // namespace

std::string onnxFileOf(const ModelManifest& manifest, const fs::path& modelFolder)
{
    OnnxGraph graph;
    const auto addModel = manifest.kind == ModelKind::Trees ? addTrees : addNetwork;
    addOutputs(graph, manifest.target, addModel(graph, manifest, modelFolder));
    return graph.serialised({{"trainyard.signature", jsonText(signatureOf(manifest))}});
}

} // namespace trainyard
