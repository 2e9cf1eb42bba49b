#pragma once

#include "contract/lineage.h"
#include "contract/model_files.h"
#include "scheduler/event_hub.h"
#include "store/storage.h"

// A version as one file, which docs/registry.md describes. Not for the main thread.
namespace trainyard {

// Only a version with a threshold is written in format 2, which earlier releases refuse rather than misread.
constexpr int kFirstArchiveFormat = 1;
constexpr int kModelArchiveFormat = 2;
constexpr auto kArchiveManifest = "manifest.json";

// What an export takes beyond the default, which has no credentials and no rows of data.
struct ExportChoices {
    std::int64_t sampleRows = 0;
    bool allFiles = false;
};

// Works in `folder`, and returns the archive that it wrote there.
fs::path exportVersion(Storage& storage, const std::string& reference, const ExportChoices& choices,
                       const fs::path& folder);
// Stores the version's ONNX file as an artifact. Throws if that would predict otherwise than the model.
api::OnnxExport exportAsOnnx(const Storage& storage, const std::string& reference);
// Checks every digest first. Without a `name`, the model keeps the one that it had.
ModelVersion importVersion(Storage& storage, EventHub& events, const fs::path& archive,
                           const std::string& name);

// Returns Markdown. `leftOut` has the paths that the archive lacks.
std::string modelCard(const api::VersionDetails& details, const api::Lineage& lineage,
                      const Strings& leftOut);

} // namespace trainyard
