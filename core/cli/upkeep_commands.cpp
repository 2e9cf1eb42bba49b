#include "backup/backup.h"
#include "base/units.h"
#include "cli/grammar.h"
#include "cli/terminal.h"
#include "contract/upkeep.h"
#include "pipeline/compute.h"
#include "pipeline/option_values.h"
#include "pipeline/yaml_writer.h"
#include "protocol/secrets.h"

#include <QDateTime>

#include <iostream>

#include <fcntl.h>
#include <unistd.h>

namespace trainyard {

struct DamageReport {
    bool ok = true;
    std::vector<Damage> damage;
};

struct BackupOutcome {
    std::string folder;
    std::uint64_t files = 0;
    std::uint64_t bytes = 0;
    Strings omittedSecrets;
    api::Inline<DamageReport> found;
};

struct VerifyOutcome {
    std::string folder;
    std::uint64_t artifacts = 0;
    api::Inline<DamageReport> found;
};

struct RestoreOutcome {
    std::string workspace;
    std::optional<std::string> previous; // where the workspace that was replaced is now
    Strings omittedSecrets;
    std::vector<Damage> damage;
};

namespace {

double ageOf(const Arguments& arguments)
{
    const std::string age = arguments.has("--older-than") ? arguments.text("--older-than") : "30d";
    if (age == "0")
        return 0;
    // A bare 30 would be seconds, where days are surely meant.
    if (parseNumber(age))
        throw badInput(phrase("--older-than needs a unit, as in %1d.", age));
    try {
        return optionValue({"older-than", OptionKind::Duration}, yamlText(age));
    } catch (const Error&) {
        throw badInput(phrase("--older-than takes a time such as 30d or 12h, or 0, not '%1'.", age));
    }
}

std::string describeCollection(const api::GarbageReport& found)
{
    const std::string verb = found.freed ? "freed" : "can go";
    const auto row = [&](const std::string& what, const api::FileTally& tally, const std::string& fate) {
        return Strings{what, toText(tally.count), bytesText(static_cast<double>(tally.bytes)), fate};
    };
    return alignedRows({row("Inputs and outputs of old runs", found.artifacts, verb),
                        row("Their checkpoints", found.checkpoints, verb),
                        row("The files that their steps left", found.files, verb),
                        row("Their logs", found.logs, verb), row("Files in use", found.kept, "kept")});
}

bool userAgrees(const api::GarbageReport& found)
{
    std::cout << describeCollection(found) << "Free " << bytesText(static_cast<double>(found.bytes))
              << "? [y/N] " << std::flush;
    std::string answer;
    std::getline(std::cin, answer);
    return contains(Strings{"y", "yes"}, lowered(trimmed(answer)));
}

Exit collectCommand(const Invocation& call)
{
    const auto collect = [&](bool free) {
        return call.client.call(api::collectGarbage, {{ageOf(call.arguments), free}});
    };
    api::GarbageReport found = collect(call.arguments.has("--yes"));
    const auto isUndecided = [&] { return !found.freed && found.bytes != 0; };
    if (isUndecided() && !call.arguments.json && isTerminal(stdin) && isTerminal(stdout)) {
        if (!userAgrees(found))
            return Exit::Success;
        found = collect(true);
    }
    return call.show(
        found, [&] { return describeCollection(found) + (isUndecided() ? "Add --yes to free them." : ""); });
}

fs::path folderOf(const Invocation& call)
{
    if (call.client.isRemote())
        throw badInput(
            "This workspace is connected to an engine elsewhere. Back up and restore on that machine.");
    if (call.arguments.text("FOLDER").empty())
        throw badInput("FOLDER is empty.");
    return Workspace::locate(call.arguments.text("FOLDER")).root();
}

std::string describeDamage(const std::vector<Damage>& damage)
{
    std::string text;
    for (const auto& [path, problem] : damage)
        text += phrase("%1\n    %2\n", path, problem);
    return text;
}

DamageReport damageReport(const std::vector<Damage>& damage)
{
    return {damage.empty(), damage};
}

// Lists the damage before the text, and fails if there is any.
template <typename Outcome>
Exit showWithDamage(const Invocation& call, const Outcome& outcome, const std::vector<Damage>& damage,
                    const std::string& text)
{
    call.show(outcome, [&] { return describeDamage(damage) + text; });
    return damage.empty() ? Exit::Success : Exit::Failed;
}

Exit backupCommand(const Invocation& call)
{
    const fs::path folder = folderOf(call);
    const BackupReport report = backUp(call.client.workspace(), folder, call.arguments.has("--with-secrets"));
    std::string text = phrase("Backed up to %1: the database, and %2 new or changed files (%3).", folder,
                              report.files, bytesText(static_cast<double>(report.bytes)));
    if (!report.omittedSecrets.empty())
        text += phrase(" These secrets are left out, unless you add --with-secrets: %1.",
                       join(report.omittedSecrets));
    if (!report.damage.empty())
        text += " The workspace is damaged, as listed above.";
    return showWithDamage(
        call,
        BackupOutcome{folder, report.files, report.bytes, report.omittedSecrets, damageReport(report.damage)},
        report.damage, text);
}

Exit verifyCommand(const Invocation& call)
{
    const std::string backup = call.arguments.text("BACKUP");
    if (backup.empty() && call.client.isRemote())
        throw badInput("This workspace is connected to an engine elsewhere. Verify on that machine.");
    const Workspace folder = backup.empty() ? call.client.workspace() : Workspace::locate(backup);
    const Verification found = verify(folder);
    return showWithDamage(call, VerifyOutcome{folder.root(), found.artifacts, damageReport(found.damage)},
                          found.damage,
                          phrase("%1 is %2. Checked the database, and %3 stored files and folders.",
                                 folder.root(), found.damage.empty() ? "sound" : "damaged", found.artifacts));
}

// Returns the names of those that the present workspace cannot give either.
Strings carrySecrets(const Strings& omitted, const fs::path& present, const fs::path& restored)
{
    Strings lacking;
    for (const auto& name : omitted) {
        try {
            Secrets(restored).set(name, Secrets(present).value(name));
        } catch (const Error&) {
            lacking.push_back(name);
        }
    }
    return lacking;
}

void requireNoRuns(EngineClient& client)
{
    if (const auto status = client.status(); status && status->activeRuns != 0)
        throw Error(ErrorCode::Conflict, "Runs are in progress. Wait for them or cancel them, or restore to "
                                         "another --workspace.");
}

Exit restoreCommand(const Invocation& call)
{
    const fs::path root = call.client.workspace().root();
    const bool occupied = fs::exists(root) && !fs::is_empty(root);
    if (occupied && !call.arguments.has("--replace"))
        throw badInput(phrase("%1 is not empty. Name another --workspace, or add --replace, which keeps the "
                              "present one beside it.",
                              root));
    requireNoRuns(call.client);
    fs::create_directories(root.parent_path());
    const TemporaryPath draft(root.parent_path());
    const BackupReport report = copyBackup(folderOf(call), draft.path());
    if (!report.damage.empty() && !call.arguments.has("--allow-damage"))
        return showWithDamage(
            call, damageReport(report.damage), report.damage,
            "The backup is damaged, so nothing was restored. Add --allow-damage to restore the rest.");
    const Strings lacking = carrySecrets(report.omittedSecrets, root, draft.path());
    RestoreOutcome result{.workspace = root, .omittedSecrets = lacking, .damage = report.damage};
    if (occupied) {
        requireNoRuns(call.client);
        call.client.stopEngine();
        result.previous = phrase("%1.before-%2", root,
                                 QDateTime::currentDateTime().toString("yyyyMMdd-HHmmss-zzz").toStdString());
        fs::rename(root, *result.previous);
    }
    fs::rename(draft.path(), root);
    ::syncfs(openFile(root, O_RDONLY | O_DIRECTORY).get());
    return call.show(result, [&] {
        return phrase("%1Restored %2.%3%4", describeDamage(report.damage), root,
                      lacking.empty() ? "" : phrase(" Set these secrets again: %1.", join(lacking)),
                      result.previous ? phrase(" What was there is now in %1.", *result.previous) : "");
    });
}

} // namespace

void addUpkeepCommands(const Grammar& root)
{
    root.command("gc", "Show the space that old runs take, and then free it", collectCommand)
        .takes("--older-than", "Spare the runs that ended less than this long ago; 30d by default")
        .flag("-y,--yes", "Free it without asking");
    root.command("backup", "Copy the workspace, also while it is in use", backupCommand)
        .takes("FOLDER", "A new folder, or an earlier backup to bring up to date")
        .flag("--with-secrets", "Include the secrets' values, unencrypted");
    root.command("verify", "Check the database and every stored file", verifyCommand)
        .takes("BACKUP", "A backup to check in place of the workspace", Grammar::Need::Optional);
    root.command("restore", "Make the workspace from a backup", restoreCommand)
        .takes("FOLDER", "The backup")
        .flag("--replace", "Stop the engine, and move the present workspace aside")
        .flag("--allow-damage", "Restore what there is of a damaged backup");
}

} // namespace trainyard
