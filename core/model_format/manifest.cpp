#include "model_format/manifest.h"

namespace trainyard {
namespace {

// Version 1 had only perceptrons, described by `hidden`. Version 2 had no notations, cuts or required
// features.
constexpr int kManifestVersion = 3;
constexpr int kDataOrderVersion = 1;

Json featureJson(const Feature& feature)
{
    Json json = {{"name", feature.name}, {"type", feature.type}, {"flags_missing", feature.flagsMissing}};
    if (feature.categorical)
        json["categories"] = feature.categories;
    else
        json.update({{"fill", feature.fill}, {"mean", feature.mean}, {"scale", feature.scale}});
    for (const auto& [key, value] : std::map<std::string, Json>{
             {"others", feature.others}, {"cuts", feature.cuts}, {"notation", feature.notation.toJson()}}) {
        if (!value.empty())
            json[key] = value;
    }
    if (feature.sparse)
        json["sparse"] = true;
    json["required"] = feature.required;
    return json;
}

Notation notationFrom(const Json& json, int version)
{
    return version < 3 ? Notation{.percent = Percent::SignDropped}
                       : Notation::fromJson(member(json, "notation"));
}

Feature featureFrom(const Json& json, int version)
{
    if (!json.contains("flags_missing"))
        return foreignFeature(json.at("name"), json.at("type"), json.value("categories", Strings()));
    return {json.at("name"),
            json.at("type"),
            json.contains("categories"),
            json.at("flags_missing"),
            json.value("fill", 0.0),
            json.value("mean", 0.0),
            json.value("scale", 1.0),
            json.value("categories", Strings()),
            json.value("others", Strings()),
            json.value("cuts", std::vector<double>()),
            json.value("sparse", false),
            json.value("required", false),
            version < 3 && (json.at("type") == "text" || json.at("type") == "date"),
            notationFrom(json, version)};
}

} // namespace

std::size_t inputWidth(const Features& features)
{
    std::size_t width = 0;
    for (const auto& feature : features)
        width += feature.width();
    return width;
}

Feature foreignFeature(std::string name, std::string type, Strings categories)
{
    return {.name = std::move(name),
            .type = categories.empty() ? std::move(type) : "text",
            .categorical = !categories.empty(),
            .flagsMissing = true,
            .categories = std::move(categories),
            .required = true};
}

std::string Target::task() const
{
    if (output != Output::Numbers)
        return output == Output::Language ? "language" : "other";
    return isRegression() ? "regression" : classes.size() == 2 ? "binary" : "multiclass";
}

Feature Target::asFeature() const
{
    return {.name = name,
            .type = isRegression() ? "number" : "text",
            .categorical = !classes.empty(),
            .mean = mean,
            .scale = scale,
            .categories = classes,
            .notation = notation};
}

std::size_t ModelManifest::encodedBytes() const
{
    return image ? image->shape.bytes() : features.size() * sizeof(float);
}

void ModelManifest::assumeMissing(const Json& words)
{
    for (auto& feature : features) {
        if (!feature.notation.missing)
            feature.notation.setMissing(words);
    }
    if (!target.notation.missing)
        target.notation.setMissing(words);
}

std::size_t ModelManifest::inputBytes() const
{
    return image ? image->shape.bytes() : inputWidth(features) * sizeof(float);
}

void ModelManifest::write(const fs::path& modelFolder) const
{
    Json json = {{"version", kManifestVersion},
                 {"kind", kindName(kind)},
                 {"task", target.task()},
                 {"target", {{"name", target.name}}}};
    json["target"].update(target.isRegression() ? Json{{"mean", target.mean}, {"scale", target.scale}}
                                                : Json{{"classes", target.classes}});
    if (target.task() == "binary")
        json["target"]["positive"] = target.classes[1];
    if (target.notation != Notation())
        json["target"]["notation"] = target.notation.toJson();
    if (kind == ModelKind::Network)
        json["network"] = {{"module", hasModule}, {"layers", layers}};
    for (const auto& feature : features)
        json["inputs"].push_back(featureJson(feature));
    if (image) {
        json["inputs"].push_back({{"name", image->name},
                                  {"type", "image"},
                                  {"height", image->shape.height},
                                  {"width", image->shape.width},
                                  {"channels", image->shape.channels},
                                  {"bits", image->bits}});
    }
    if (unnamedInputs)
        json["unnamed_inputs"] = true;
    if (!leftOut.empty())
        json["left_out"] = leftOut;
    if (!derivations.empty())
        json["derivations"] = derivations.toJson();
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
    if (!kindNamed(plainText(member(json, "kind"))) || !version.is_number_integer() || version < 1 ||
        version > kManifestVersion)
        throw badInput("This version of Trainyard cannot run a model of this kind.");
    return fromJson(json);
}

ModelManifest ModelManifest::fromJson(const Json& json)
{
    const int version = json.value("version", kManifestVersion);
    ModelManifest manifest{kindNamed(plainText(member(json, "kind"))).value_or(ModelKind::Python)};
    manifest.unnamedInputs = json.value("unnamed_inputs", false);
    for (const auto& input : json.at("inputs")) {
        if (input.at("type") == "image")
            manifest.image = {input.at("name"),
                              {input.at("height"), input.at("width"), input.at("channels")},
                              input.value("bits", 16),
                              version < 3};
        else
            manifest.features.push_back(featureFrom(input, version));
    }
    const Json& target = json.at("target");
    manifest.target = {target.at("name"), target.value("classes", Strings()), target.value("mean", 0.0),
                       target.value("scale", 1.0), notationFrom(target, version)};
    if (const Json& task = member(json, "task"); task == "language" || task == "other")
        manifest.target.output = task == "other" ? Target::Output::Answers : Target::Output::Language;
    if (manifest.kind == ModelKind::Network) {
        const Json& network = json.at("network");
        manifest.hasModule = network.value("module", false);
        manifest.layers =
            version == 1 ? perceptronLayers(network.at("hidden"), 0) : network.at("layers").get<Strings>();
    }
    if (const Json& order = member(json, "data_order"); member(order, "version") == kDataOrderVersion)
        manifest.order = {order.at("seed"), order.at("rows"), order.at("batch_size")};
    manifest.leftOut = json.value("left_out", Strings());
    manifest.derivations = Derivations::fromJson(member(json, "derivations"));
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
