#include "api/model_requests.h"

#include "api/run_requests.h"
#include "content/file_tree.h"
#include "pipeline/tr.h"

namespace trainyard {

Json uploadFolder(EngineClient& client, const fs::path& path)
{
    const Workspace& workspace = client.workspace();
    FileTree tree = scanTree(path, FileHasher(workspace.digestMemo()), [&](const fs::path& inside) {
        std::error_code error;
        return fs::equivalent(inside, workspace.root(), error);
    });
    if (tree.entries.empty())
        throw badInput(Tr::tr("%1 holds no file.", path));
    std::map<std::string, fs::path> files;
    for (const auto& entry : tree.entries)
        files[entry.digest] = pathOf(path, entry);
    uploadFiles(client, files);
    if (!std::exchange(tree.folder, true))
        tree.entries.front().path = path.filename();
    return tree.toJson();
}

ApiCall rollbackCall(const std::string& name, const std::string& alias, const Json& from)
{
    return {.method = "POST",
            .path = {"registered-models", name, "aliases", alias, "rollback"},
            .body = {{"from", from}}};
}

std::string historyText(const Json& entry)
{
    const Json& kind = entry.at("kind");
    const std::string alias = entry.at("alias").is_null() ? "" : plainText(entry.at("alias"));
    const std::string version = plainText(entry.at("version"));
    const std::string previous = plainText(entry.at("previous"));
    if (kind == "registered")
        return Tr::tr("Version %1 registered", version);
    if (kind == "deleted")
        return Tr::tr("Version %1 deleted", version);
    if (kind == "removed")
        return Tr::tr("%1 removed from version %2", alias, previous);
    if (kind == "refused") {
        const std::string candidate = entry.at("version").is_null()
                                          ? Tr::tr("model %1", plainText(entry.at("digest")).substr(0, 8))
                                          : Tr::tr("version %1", version);
        return alias.empty() ? Tr::tr("A gate refused %1", candidate)
                             : Tr::tr("A gate refused %1 as %2", candidate, alias);
    }
    if (entry.at("previous").is_null())
        return kind == "moved" ? Tr::tr("%1 given to version %2", alias, version)
                               : Tr::tr("%1 restored to version %2", alias, version);
    return kind == "moved" ? Tr::tr("%1 moved from version %2 to %3", alias, previous, version)
                           : Tr::tr("%1 rolled back from version %2 to %3", alias, previous, version);
}

std::string actorText(const Json& entry)
{
    Strings parts;
    if (!plainText(entry.at("author")).empty())
        parts.push_back(entry.at("author"));
    if (!entry.at("run").is_null())
        parts.push_back(Tr::tr("step %1 of run %2", plainText(entry.at("step")), plainText(entry.at("run"))));
    return join(parts);
}

std::string groundsText(const Json& entry)
{
    const Json& evidence = entry.at("evidence");
    Strings parts;
    if (!plainText(entry.at("note")).empty())
        parts.push_back(entry.at("note"));
    if (const Json& summary = member(evidence, "summary"); !summary.is_null()) {
        parts.push_back(plainText(summary));
    } else if (const Json& metrics = member(evidence, "metrics"); metrics.is_object()) {
        Strings scores;
        for (const auto& [name, value] : metrics.items())
            scores.push_back(phrase("%1 %2", name, roundedText(decodeNumber(value), 4)));
        parts.push_back(join(scores));
    } else if (!evidence.is_null()) {
        parts.push_back(plainText(evidence));
    }
    return join(parts, " · ");
}

} // namespace trainyard
