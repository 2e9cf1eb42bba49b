#include "client/model_requests.h"

#include "base/content/file_tree.h"
#include "client/upload_requests.h"
#include "qt/tr.h"

#include <QDateTime>

#include <fcntl.h>
#include <unistd.h>

namespace trainyard {

Json uploadFolder(EngineClient& client, const fs::path& path)
{
    const Workspace& workspace = client.workspace();
    FileTree tree = hashFiles(path, listTree(path, {}, workspace.root()), FileHasher(workspace.digestMemo()));
    if (tree.entries.empty())
        throw badInput(Tr::tr("%1 holds no file.", path));
    const std::string hold = randomHex(16);
    uploadTrees(client, {{path, &tree}}, hold);
    if (!std::exchange(tree.folder, true))
        tree.entries.front().path = path.filename();
    Json uploaded = tree.toJson();
    uploaded["hold"] = hold;
    return uploaded;
}

std::string storeFolder(EngineClient& client, const fs::path& path)
{
    const FileTree tree = scanTree(path, FileHasher(client.workspace().digestMemo()));
    uploadTrees(client, {{path, &tree, true}});
    return tree.digest();
}

std::string positiveNote(const Json& scored)
{
    const Json& positive = member(scored, "positive");
    return positive.is_string() ? Tr::tr(" (positive class '%1')", shortened(plainText(positive))) : "";
}

bool download(EngineClient& client, const ApiCall& request, const fs::path& output)
{
    if (fs::is_directory(output))
        throw badInput(Tr::tr("%1 is a folder. Name a file in it.", output));
    const bool direct =
        output.empty() || (fs::exists(output) && !fs::is_regular_file(fs::symlink_status(output)));
    const TemporaryPath draft(fs::absolute(direct ? "." : output).parent_path());
    if (!direct && !fs::is_directory(draft.path().parent_path()))
        throw badInput(Tr::tr("Cannot write %1: its folder does not exist.", output));
    FileDescriptor file;
    client.stream(request, [&](std::string_view bytes) {
        if (!file)
            file = output.empty() ? FileDescriptor(::dup(STDOUT_FILENO))
                                  : openFile(direct ? output : draft.path(), O_WRONLY | O_CREAT | O_TRUNC);
        writeAll(file, bytes, output.empty() ? "the output" : output);
        return true;
    });
    if (!direct)
        fs::rename(draft.path(), output);
    return !direct;
}

double momentIn(const std::string& typed)
{
    const QString text = QString::fromStdString(typed).trimmed().replace(' ', 'T');
    const QDateTime start = QDateTime::fromString(text, Qt::ISODate);
    if (!start.isValid())
        throw badInput(Tr::tr("'%1' is not a date. Write it as 2031-03-28, '2031-03-28 14:05' or "
                              "2031-03-28T14:05:30Z.",
                              shortened(typed)));
    const QString clock = text.section('T', 1);
    const QDateTime end = clock.isEmpty()          ? start.addDays(1)
                          : clock.mid(5, 1) != ":" ? start.addSecs(60)
                          : clock.contains('.')    ? start.addMSecs(1)
                                                   : start.addSecs(1);
    return static_cast<double>(end.toMSecsSinceEpoch()) / 1000;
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
    if (kind == "proposed")
        return Tr::tr("Version %1 is to become %2 after its rollout", version, alias);
    if (kind == "withdrawn")
        return Tr::tr("Version %1 withdrawn and blocked", version);
    if (kind == "allowed")
        return Tr::tr("Version %1 allowed again", version);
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
