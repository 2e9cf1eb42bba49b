#include "client/imports.h"

#include "base/text.h"
#include "protocol/event_folders.h"

namespace trainyard {

Json importTensorBoard(EngineClient& client, const fs::path& folder,
                       const std::function<void(const Json&)>& imported)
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

    Json runs = Json::array();
    for (const auto& [place, files] : filesByFolder) {
        const std::string name = place == given ? given.filename() : place.lexically_relative(given);
        const Json opened = client.call({"POST",
                                         {"imports"},
                                         {},
                                         {{"folder", place.native()},
                                          {"group", given.filename().native()},
                                          {"name", name},
                                          {"files", files}}});
        Json run = {{"id", opened.at("id")},
                    {"name", name},
                    {"new", opened.at("new")},
                    {"points", 0},
                    {"faults", Json::array()}};
        for (const auto& file : files) {
            if (member(opened.at("stored_bytes"), file) >= sizeOrZero(place / file))
                continue;
            const Json added = client.call(
                {.method = "PUT", .path = {"imports", run.at("id"), file}, .upload = place / file});
            run["points"] = run.at("points").get<std::int64_t>() + added.at("points").get<std::int64_t>();
            run["abandoned"] = added.at("abandoned");
            for (const auto& fault : added.at("faults"))
                run["faults"].push_back(phrase("%1: %2", file, plainText(fault)));
        }
        if (member(run, "abandoned") > 0)
            run["faults"].push_back(phrase("%1: %2 points count as abandoned, because later ones went back "
                                           "to their steps. They are kept, and charts can show them",
                                           name, plainText(run.at("abandoned"))));
        if (imported)
            imported(run);
        runs.push_back(std::move(run));
    }
    return runs;
}

} // namespace trainyard
