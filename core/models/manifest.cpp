#include "models/manifest.h"

namespace trainyard {
namespace {

// Version 1 had only perceptrons, described by `hidden`.
constexpr int kManifestVersion = 2;
constexpr int kDataOrderVersion = 1;

Json featureJson(const Feature& feature)
{
    Json json = {{"name", feature.name}, {"type", feature.type}, {"flags_missing", feature.flagsMissing}};
    if (feature.categorical)
        json["categories"] = feature.categories;
    else
        json.update({{"fill", feature.fill}, {"mean", feature.mean}, {"scale", feature.scale}});
    return json;
}

Feature featureFrom(const Json& json)
{
    return {json.at("name"),
            json.at("type"),
            json.contains("categories"),
            json.at("flags_missing"),
            json.value("fill", 0.0),
            json.value("mean", 0.0),
            json.value("scale", 1.0),
            json.value("categories", Strings())};
}

} // namespace

std::size_t ModelManifest::inputBytes() const
{
    return image ? image->shape.bytes() : inputWidth(features) * sizeof(float);
}

void ModelManifest::write(const fs::path& modelFolder) const
{
    Json json = {{"version", kManifestVersion},
                 {"kind", kind == ModelKind::Trees ? "trees" : "network"},
                 {"task", target.task()},
                 {"target", {{"name", target.name}}}};
    json["target"].update(target.isRegression() ? Json{{"mean", target.mean}, {"scale", target.scale}}
                                                : Json{{"classes", target.classes}});
    if (kind == ModelKind::Network)
        json["network"] = {{"module", hasModule}, {"layers", layers}};
    for (const auto& feature : features)
        json["inputs"].push_back(featureJson(feature));
    if (image) {
        json["inputs"].push_back({{"name", image->name},
                                  {"type", "image"},
                                  {"height", image->shape.height},
                                  {"width", image->shape.width},
                                  {"channels", image->shape.channels}});
    }
    if (order) {
        json["data_order"] = {{"version", kDataOrderVersion},
                              {"seed", order->seed},
                              {"rows", order->examples},
                              {"batch_size", order->batchSize}};
    }
    writeFile(modelFolder / kModelManifestFile, jsonText(json, 2) + "\n");
}

ModelManifest ModelManifest::read(const fs::path& modelFolder)
{
    if (!fs::exists(modelFolder / kModelManifestFile))
        throw badInput(phrase("The model has no %1, so it was not made by a Trainyard training step.",
                              kModelManifestFile));
    const Json json = parseJson(readFile(modelFolder / kModelManifestFile), kModelManifestFile);
    const Json& version = member(json, "version");
    const Json& kind = member(json, "kind");
    if ((kind != "network" && kind != "trees") || (version != 1 && version != kManifestVersion))
        throw badInput("This version of Trainyard cannot run a model of this kind.");

    ModelManifest manifest{kind == "trees" ? ModelKind::Trees : ModelKind::Network};
    for (const auto& input : json.at("inputs")) {
        if (input.at("type") == "image")
            manifest.image = {input.at("name"),
                              {input.at("height"), input.at("width"), input.at("channels")}};
        else
            manifest.features.push_back(featureFrom(input));
    }
    const Json& target = json.at("target");
    manifest.target = {target.at("name"), target.value("classes", Strings()), target.value("mean", 0.0),
                       target.value("scale", 1.0)};
    if (manifest.kind == ModelKind::Network) {
        const Json& network = json.at("network");
        manifest.hasModule = network.value("module", false);
        manifest.layers =
            version == 1 ? perceptronLayers(network.at("hidden"), 0) : network.at("layers").get<Strings>();
    }
    if (const Json& order = member(json, "data_order"); member(order, "version") == kDataOrderVersion)
        manifest.order = {order.at("seed"), order.at("rows"), order.at("batch_size")};
    return manifest;
}

Strings perceptronLayers(const std::vector<std::int64_t>& hidden, double dropout)
{
    Strings layers;
    for (const std::int64_t width : hidden) {
        layers.insert(layers.end(), {phrase("dense %1", width), "relu"});
        if (dropout > 0)
            layers.push_back(phrase("dropout %1", dropout));
    }
    return layers;
}

} // namespace trainyard
