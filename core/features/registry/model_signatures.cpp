#include "features/registry/model_signatures.h"

#include "scheduler/worker_runner.h"

namespace trainyard {

std::optional<ModelFiles> runnableFiles(const ArtifactStore& artifacts, const std::string& model)
{
    const auto files = isDigest(model) ? findModelFiles(artifacts.path(model)) : std::nullopt;
    return files && files->kind != ModelKind::Gguf ? files : std::nullopt;
}

fs::path signatureFolder(const Storage& storage, const std::string& model)
{
    const auto files = findModelFiles(storage.artifacts.path(model));
    return files && (files->described || files->language) ? files->path
                                                          : storage.workspace.root() / "signatures" / model;
}

fs::path provideSignature(const Storage& storage, const std::string& model)
{
    fs::path folder = signatureFolder(storage, model);
    if (fs::exists(folder))
        return folder;
    const TemporaryPath draft(storage.workspace.scratch());
    fs::create_directory(draft.path());
    runWorker("trainyard-model",
              {.uses = "model.describe",
               .inputs = {{"model", {storage.artifacts.path(model), model}}},
               .outputs = {{"signature", draft.path()}}},
              storage.workspace.scratch());
    // Once more, so that it is on the disk before its folder counts as whole.
    replaceFile(draft.path() / kModelManifestFile, readFile(draft.path() / kModelManifestFile));
    fs::create_directories(folder.parent_path());
    std::error_code madeMeanwhile;
    fs::rename(draft.path(), folder, madeMeanwhile);
    return folder;
}

} // namespace trainyard
