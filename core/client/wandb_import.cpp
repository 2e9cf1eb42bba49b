#include "client/wandb_import.h"

#include "client/upload_requests.h"
#include "contract/imports.h"
#include "protocol/event_folders.h"

namespace trainyard {
namespace {

// W&B names a run's folder after its time and id, so that name stays the same when the folder is moved.
std::string wandbFolderName(const fs::path& file)
{
    const std::string folder = file.parent_path().filename();
    const bool isAsWritten =
        folder.find(file.stem().native().substr(std::string_view("run").size())) != std::string::npos;
    return isAsWritten ? folder : phrase("%1 %2", folder, file.filename());
}

// Returns the digest of the run's media folder, or nothing if it has none.
std::string uploadWandbMedia(EngineClient& client, const fs::path& file)
{
    const fs::path folder = wandbMediaOf(file);
    if (!fs::is_directory(folder))
        return {};
    const FileTree tree = scanTree(folder, {}, [&](const fs::path& path) {
        std::error_code absent;
        return fs::is_symlink(path, absent) || path == folder / "videos";
    });
    if (tree.entries.empty())
        return {};
    uploadTrees(client, {{folder, &tree, true}});
    return tree.digest();
}

ImportedRun importWandbRun(EngineClient& client, const std::vector<fs::path>& parts)
{
    const std::string first = wandbFolderName(parts.front());
    api::WandbImport before = client.call(api::findWandbImport, {first});
    ImportedRun run{.new_ = before.id.empty()};
    for (const auto& file : parts) {
        const std::string folder = wandbFolderName(file);
        if (before.storedBytes[folder] >= sizeOrZero(file))
            continue;
        const api::ImportedWandbFile added = client.call(
            api::importWandbFile,
            {first, folder, file.filename().native(), uploadWandbMedia(client, file), {.file = file}});
        run.points += added.points;
        for (const auto& fault : added.faults)
            run.faults.push_back(phrase("%1: %2", file.parent_path().filename() / file.filename(), fault));
    }
    const api::WandbImport after = client.call(api::findWandbImport, {first});
    run.id = after.id;
    run.name = after.name;
    if (run.id.empty() && run.faults.empty())
        run.faults.push_back(phrase("%1: nothing has been logged to it", parts.front().filename()));
    return run;
}

} // namespace

void importWandbFiles(EngineClient& client, const std::vector<fs::path>& files,
                      const std::function<void(const ImportedRun&)>& imported)
{
    std::vector<std::vector<fs::path>> runs;
    std::map<fs::path, std::size_t> places;
    for (const auto& file : files) {
        const auto [place, isNew] =
            places.try_emplace(file.parent_path().parent_path() / file.filename(), runs.size());
        if (isNew)
            runs.emplace_back();
        runs[place->second].push_back(file);
    }
    for (const auto& parts : runs)
        imported(importWandbRun(client, parts));
}

} // namespace trainyard
