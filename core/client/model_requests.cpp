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

std::string positiveNote(const std::optional<std::string>& positive)
{
    return positive ? Tr::tr(" (positive class '%1')", shortened(*positive)) : "";
}

api::Annotations labelChanges(const api::TagChanges& changes)
{
    api::Annotations annotations;
    for (const auto& [name, value] : changes)
        annotations.labels[name] = api::encode(value);
    return annotations;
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

api::AliasRolledBack requestRollback(EngineClient& client, const std::string& name, const std::string& alias,
                                     std::optional<std::int64_t> from, const api::Cause& cause)
{
    api::AliasMove move{cause};
    move.from.emplace(from);
    return client.call(api::rollBackAlias, {name, alias, move});
}

std::string thresholdText(const std::optional<api::DecisionThreshold>& threshold)
{
    return threshold ? Tr::tr("'%1' above %2", threshold->positive, threshold->value) : "";
}

std::string historyText(const api::HistoryEntry& entry)
{
    using Kind = api::HistoryKind;
    const std::string alias = entry.alias.value_or("");
    const std::int64_t version = entry.version.value_or(0);
    const std::int64_t previous = entry.previous.value_or(0);
    switch (entry.kind) {
    case Kind::Registered:
        return Tr::tr("Version %1 registered", version);
    case Kind::Deleted:
        return Tr::tr("Version %1 deleted", version);
    case Kind::Proposed:
        return Tr::tr("Version %1 is to become %2 after its rollout", version, alias);
    case Kind::Withdrawn:
        return Tr::tr("Version %1 withdrawn and blocked", version);
    case Kind::Allowed:
        return Tr::tr("Version %1 allowed again", version);
    case Kind::Threshold:
        if (const auto threshold =
                api::decode<std::optional<api::DecisionThreshold>>(member(entry.evidence, "threshold")))
            return Tr::tr("Version %1 predicts %2", version, thresholdText(threshold));
        return Tr::tr("Version %1 has no threshold any more", version);
    case Kind::Removed:
        return Tr::tr("%1 removed from version %2", alias, previous);
    case Kind::Moved:
        return entry.previous ? Tr::tr("%1 moved from version %2 to %3", alias, previous, version)
                              : Tr::tr("%1 given to version %2", alias, version);
    case Kind::RolledBack:
        return entry.previous ? Tr::tr("%1 rolled back from version %2 to %3", alias, previous, version)
                              : Tr::tr("%1 restored to version %2", alias, version);
    case Kind::Refused:
        break;
    }
    const std::string candidate = entry.version ? Tr::tr("version %1", version)
                                                : Tr::tr("model %1", entry.digest.value_or("").substr(0, 8));
    return alias.empty() ? Tr::tr("A gate refused %1", candidate)
                         : Tr::tr("A gate refused %1 as %2", candidate, alias);
}

std::string actorText(const api::HistoryEntry& entry)
{
    Strings parts;
    if (!entry.author.empty())
        parts.push_back(entry.author);
    if (entry.run)
        parts.push_back(Tr::tr("step %1 of run %2", entry.step.value_or(""), *entry.run));
    return join(parts);
}

std::string groundsText(const api::HistoryEntry& entry)
{
    const Json& evidence =
        entry.kind == api::HistoryKind::Threshold ? member(entry.evidence, "evidence") : entry.evidence;
    Strings parts;
    if (!entry.note.empty())
        parts.push_back(entry.note);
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
