#pragma once

#include "engine/services.h"

// A version as one file, which docs/registry.md describes. Not for the main thread.
namespace trainyard {

constexpr int kModelArchiveFormat = 1;
constexpr auto kArchiveManifest = "manifest.json";

// Works in `folder`, and returns the archive that it wrote there.
fs::path exportVersion(Services& services, const std::string& reference, std::int64_t sampleRows,
                       const fs::path& folder);
// Checks every digest first. Without a `name`, the model keeps the one that it had.
ModelVersion importVersion(Services& services, const fs::path& archive, const std::string& name);

// In Markdown, from versionDetails() and the lineage.
std::string modelCard(const Json& version, const Json& lineage);

} // namespace trainyard
