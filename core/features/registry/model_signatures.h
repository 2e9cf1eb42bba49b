#pragma once

#include "model_format/model_files.h"
#include "store/storage.h"

// Another framework's model states its signature only once it is loaded. The workspace remembers it.
namespace trainyard {

// Returns nothing unless a runtime can score a table with it. It runs nothing.
std::optional<ModelFiles> runnableFiles(const ArtifactStore& artifacts, const std::string& model);

// Returns the folder that has the model's manifest, or will have. It runs nothing.
fs::path signatureFolder(const Storage& storage, const std::string& model);
// The same, after loading the model if it has no manifest yet. That may run the model's code, so it is only
// for a caller who may run steps. Not for the main thread.
fs::path provideSignature(const Storage& storage, const std::string& model);

} // namespace trainyard
