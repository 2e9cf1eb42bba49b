#pragma once

#include "base/files.h"
#include "base/text.h"

namespace trainyard {

// What runs a model. A Prepared one derives columns from raw rows, for a built-in model in its subfolder.
enum class ModelKind : std::uint8_t {
    Network,
    Trees,
    Ensemble,
    Prepared,
    Onnx,
    Xgboost,
    Lightgbm,
    Python,
    Gguf
};

std::string kindName(ModelKind kind);
std::optional<ModelKind> kindNamed(std::string_view name);

// Whether it takes one float for each feature.
inline bool isBuiltIn(ModelKind kind)
{
    return kind == ModelKind::Network || kind == ModelKind::Trees || kind == ModelKind::Ensemble;
}

struct ModelFiles {
    ModelKind kind = ModelKind::Network;
    fs::path path;           // the file or folder that its runtime loads
    bool described = false;  // it has a manifest, which states its signature
    bool language = false;   // it writes text
    bool pretrained = false; // it is a folder for Transformers, timm or PEFT
    fs::path root;           // all that is stored as the model

    bool isBuiltIn() const { return trainyard::isBuiltIn(kind); }
    // One of the train steps has made it.
    bool isOwn() const { return isBuiltIn() || kind == ModelKind::Prepared; }
    // Loading it installs the packages that it names, and may unpickle its files.
    bool runsCode() const { return kind == ModelKind::Python; }
};

// Looks at a model's folder or single file, and runs nothing. Throws an error that says why no runtime takes
// it.
ModelFiles requireModelFiles(const fs::path& model);
std::optional<ModelFiles> findModelFiles(const fs::path& model);

} // namespace trainyard
