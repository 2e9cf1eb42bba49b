#include "client/imports.h"

#include "base/text.h"
#include "contract/imports.h"
#include "protocol/event_folders.h"

namespace trainyard {

std::vector<ImportedRun> importFolder(EngineClient& client, const fs::path& folder,
                                      const std::function<void(const ImportedRun&)>& imported)
{
    if (!fs::exists(folder))
        throw badInput(phrase("There is no folder %1.", folder));
    const fs::path given = fs::canonical(folder);
    if (!fs::is_directory(given))
        throw badInput(
            phrase("%1 is a file. Name the folder that you would give to TensorBoard as --logdir.", folder));
    std::map<fs::path, Strings> filesByFolder;
    for (const auto& file : eventFilesBelow(given))
        filesByFolder[file.parent_path()].push_back(file.filename());
    if (filesByFolder.empty())
        throw badInput(
            phrase("%1 holds no TensorBoard event files. Their names have 'tfevents' in them.", folder));

    std::vector<ImportedRun> runs;
    for (const auto& [place, files] : filesByFolder) {
        const std::string name = place == given ? given.filename() : place.lexically_relative(given);
        const api::OpenedImport opened = client.call(
            api::openImport,
            {{.folder = place.native(), .group = given.filename().native(), .name = name, .files = files}});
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
        if (imported)
            imported(run);
        runs.push_back(std::move(run));
    }
    return runs;
}

} // namespace trainyard
