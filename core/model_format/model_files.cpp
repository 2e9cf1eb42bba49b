#include "model_format/model_files.h"

#include "protocol/worker_job.h"

#include <algorithm>
#include <array>

namespace trainyard {
namespace {

constexpr std::array kKindNames = {"network", "trees",    "ensemble", "prepared", "onnx",
                                   "xgboost", "lightgbm", "python",   "gguf"};

// Other frameworks have a model.json too, which may hold their weights.
Json smallJson(const fs::path& file)
{
    constexpr std::uint64_t kLargest = std::uint64_t{64} << 20U;
    return fs::is_regular_file(file) && sizeOrZero(file) <= kLargest &&
                   !readRange(file, 0, 16).starts_with(R"({"learner")")
               ? Json::parse(readFile(file), nullptr, false)
               : Json();
}

// A step's output has no name, so then only its content tells.
std::optional<ModelKind> kindOfFile(const fs::path& file, bool isNamed)
{
    const std::string head = readRange(file, 0, 64);
    const std::string ending = lowered(file.extension().native());
    if (head.starts_with("GGUF"))
        return ModelKind::Gguf;
    if (head.starts_with("tree\n") || head.starts_with("tree\r\n"))
        return ModelKind::Lightgbm;
    if (head.starts_with('{') && head.substr(0, 24).find("learner") != std::string::npos)
        return ModelKind::Xgboost;
    if (isNamed ? ending == ".onnx" : head.starts_with('\x08'))
        return ModelKind::Onnx;
    // joblib may have compressed it with zlib or gzip.
    const bool isPickle =
        head.starts_with('\x80') || head.starts_with('\x78') || head.starts_with("\x1f\x8b");
    if (isNamed ? contains(Strings{".pkl", ".pickle", ".joblib", ".sav"}, ending) ||
                      (ending.empty() && head.starts_with('\x80'))
                : isPickle)
        return ModelKind::Python;
    return std::nullopt;
}

bool isCausal(const Json& config)
{
    return std::ranges::any_of(member(config, "architectures"), [](const Json& name) {
        return plainText(name).ends_with("ForCausalLM") || plainText(name).ends_with("LMHeadModel");
    });
}

// MLflow keeps the native files of these libraries, which need no Python.
ModelFiles mlflowFiles(const fs::path& folder, std::vector<ModelFiles> files)
{
    const std::string description = readRange(folder / "MLmodel", 0, std::size_t{1} << 20U);
    std::erase_if(files, [&](const ModelFiles& file) {
        return file.runsCode() ||
               description.find(phrase("\n  %1:", kindName(file.kind))) == std::string::npos;
    });
    return files.size() == 1 ? files.front() : ModelFiles{ModelKind::Python, folder};
}

std::vector<ModelFiles> modelsIn(const fs::path& folder, int depth)
{
    const Json manifest = smallJson(folder / kModelManifestFile);
    if (const auto kind = kindNamed(plainText(member(manifest, "kind")));
        kind && manifest.contains("inputs") && manifest.contains("target"))
        return {{*kind, folder, true, member(manifest, "task") == "language", *kind == ModelKind::Python}};
    if (fs::exists(folder / "adapter_config.json"))
        return {{ModelKind::Python, folder, false, true, true}};
    if (const Json config = smallJson(folder / "config.json"); config.contains("architectures"))
        return {{ModelKind::Python, folder, false, isCausal(config), true}};

    std::vector<ModelFiles> found;
    std::vector<fs::path> folders;
    for (const auto& entry : fs::directory_iterator(folder)) {
        if (entry.is_directory())
            folders.push_back(entry);
        else if (const auto kind = entry.is_regular_file() ? kindOfFile(entry, true) : std::nullopt)
            found.push_back({*kind, entry, false, kind == ModelKind::Gguf});
    }
    if (fs::exists(folder / "MLmodel"))
        return {mlflowFiles(folder, std::move(found))};
    for (const auto& inner : found.empty() && depth > 0 ? folders : std::vector<fs::path>())
        std::ranges::move(modelsIn(inner, depth - 1), std::back_inserter(found));
    return found;
}

} // namespace

std::string kindName(ModelKind kind)
{
    return kKindNames.at(static_cast<std::size_t>(kind));
}

std::optional<ModelKind> kindNamed(std::string_view name)
{
    const auto* const found = std::ranges::find(kKindNames, name);
    return found == kKindNames.end() ? std::nullopt
                                     : std::optional(static_cast<ModelKind>(found - kKindNames.begin()));
}

ModelFiles requireModelFiles(const fs::path& model)
{
    std::vector<ModelFiles> found;
    if (fs::is_directory(model))
        found = modelsIn(model, 1);
    else if (const auto kind = kindOfFile(model, false))
        found.push_back({*kind, model, false, kind == ModelKind::Gguf});
    if (found.empty())
        throw badInput(
            "The model has no file that Trainyard can run: an ONNX, XGBoost, LightGBM or GGUF file, a "
            "scikit-learn pickle, or a folder of MLflow or Transformers.");
    // One model in several formats: that one is taken which runs no code.
    std::ranges::sort(found, {}, &ModelFiles::kind);
    const auto stemOf = [](const ModelFiles& files) { return fs::path(files.path).replace_extension(); };
    const bool isOne =
        std::ranges::all_of(found, [&](const auto& one) { return stemOf(one) == stemOf(found[0]); });
    // Beside a scaler or an encoder, a model's own answers would be wrong without any sign.
    if (!isOne) {
        Strings names;
        for (const auto& files : found)
            names.push_back(files.path.lexically_relative(model));
        std::ranges::sort(names);
        throw badInput(
            phrase("The folder has several models or parts of one (%1), and Trainyard cannot tell how they "
                   "are used. Keep one, with its preprocessing in the same pipeline.",
                   shortened(join(names), 200)));
    }
    found.front().root = model;
    return found.front();
}

std::optional<ModelFiles> findModelFiles(const fs::path& model)
{
    try {
        return requireModelFiles(model);
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

} // namespace trainyard
