#include "client/imports.h"

#include "base/paths.h"
#include "client/mlflow_import.h"
#include "client/wandb_import.h"
#include "contract/imports.h"
#include "pipeline/project_name.h"
#include "protocol/event_folders.h"

namespace trainyard {
namespace {

ImportedRun importEventFiles(EngineClient& client, const fs::path& given, const fs::path& place,
                             const Strings& files)
{
    const std::string name = place == given ? given.filename() : place.lexically_relative(given);
    const api::OpenedImport opened = client.call(api::openImport, {{.folder = place.native(),
                                                                    .group = given.filename().native(),
                                                                    .name = name,
                                                                    .files = files,
                                                                    .project = projectNameOf(given)}});
    ImportedRun run{opened.id, name, opened.new_};
    for (const auto& file : files) {
        if (const auto stored = opened.storedBytes.find(file);
            stored != opened.storedBytes.end() && stored->second >= sizeOrZero(place / file))
            continue;
        const api::ImportedEvents added =
            client.call(api::importEvents, {run.id, file, {.file = place / file}});
        run.points += added.points;
        run.abandoned = added.abandoned;
        for (const auto& fault : added.faults)
            run.faults.push_back(phrase("%1: %2", file, fault));
    }
    if (const std::int64_t abandoned = run.abandoned.value_or(0); abandoned > 0)
        run.faults.push_back(phrase("%1: %2 points count as abandoned, because later ones went back "
                                    "to their steps. They are kept, and charts can show them",
                                    name, abandoned));
    return run;
}

} // namespace

std::vector<ImportedRun> importFolder(EngineClient& client, const fs::path& folder,
                                      const std::function<void(const ImportedRun&)>& imported)
{
    if (!fs::exists(folder))
        throw badInput(phrase("There is no folder %1.", folder));
    const fs::path given = fs::canonical(folder);
    std::vector<ImportedRun> runs;
    const auto add = [&](const ImportedRun& run) {
        if (imported)
            imported(run);
        runs.push_back(run);
    };
    // The event files that another logger keeps are part of its runs.
    Strings kept;
    const std::vector<fs::path> stores = mlflowStoresIn(given);
    for (const auto& store : stores) {
        importMlflowStore(client, store, add);
        const fs::path home = store.parent_path();
        kept.insert(kept.end(), {store, home / "mlruns", home / "mlartifacts", home / "artifacts"});
    }
    if (isWithinAny(given.native(), kept))
        return runs;
    if (!fs::is_directory(given))
        throw badInput(
            phrase("%1 is a file, and no database of MLflow's. Name the folder that you would give "
                   "to TensorBoard as --logdir, or a wandb or mlruns folder.",
                   folder));
    const std::vector<fs::path> wandbFiles = wandbFilesBelow(given);
    for (const auto& file : wandbFiles)
        kept.push_back(file.parent_path() / "files");
    std::map<fs::path, Strings> eventFiles;
    for (const auto& file : eventFilesBelow(given)) {
        if (!isWithinAny(file.native(), kept))
            eventFiles[file.parent_path()].push_back(file.filename());
    }
    if (eventFiles.empty() && wandbFiles.empty() && stores.empty())
        throw badInput(phrase("%1 holds no TensorBoard event files, whose names have 'tfevents' in them, no "
                              "run-ID.wandb of W&B's, and no mlruns or mlflow.db.",
                              folder));
    for (const auto& [place, files] : eventFiles)
        add(importEventFiles(client, given, place, files));
    importWandbFiles(client, wandbFiles, add);
    return runs;
}

} // namespace trainyard
