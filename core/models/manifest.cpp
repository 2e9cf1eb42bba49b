#include "models/manifest.h"

namespace trainyard {
namespace {

constexpr int kManifestVersion = 1;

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

std::vector<std::int64_t> ModelManifest::layerWidths() const
{
    std::vector<std::int64_t> widths{static_cast<std::int64_t>(inputWidth(features))};
    widths.insert(widths.end(), hidden.begin(), hidden.end());
    widths.push_back(static_cast<std::int64_t>(target.width()));
    return widths;
}

void ModelManifest::write(const fs::path& modelFolder) const
{
    Json json = {{"version", kManifestVersion},
                 {"kind", "network"},
                 {"task", target.task()},
                 {"target", {{"name", target.name}}},
                 {"network", {{"hidden", hidden}, {"activation", "relu"}}}};
    json["target"].update(target.isRegression() ? Json{{"mean", target.mean}, {"scale", target.scale}}
                                                : Json{{"classes", target.classes}});
    for (const auto& feature : features)
        json["inputs"].push_back(featureJson(feature));
    writeFile(modelFolder / kModelManifestFile, jsonText(json, 2) + "\n");
}

ModelManifest ModelManifest::read(const fs::path& modelFolder)
{
    if (!fs::exists(modelFolder / kModelManifestFile))
        throw badInput(phrase("The model has no %1, so it was not made by a Trainyard training step.",
                              kModelManifestFile));
    const Json json = parseJson(readFile(modelFolder / kModelManifestFile), kModelManifestFile);
    if (member(json, "kind") != "network" || member(json, "version") != kManifestVersion)
        throw badInput("This version of Trainyard cannot run a model of this kind.");

    ModelManifest manifest;
    for (const auto& input : json.at("inputs"))
        manifest.features.push_back(featureFrom(input));
    const Json& target = json.at("target");
    manifest.target = {target.at("name"), target.value("classes", Strings()), target.value("mean", 0.0),
                       target.value("scale", 1.0)};
    json.at("network").at("hidden").get_to(manifest.hidden);
    return manifest;
}

} // namespace trainyard
