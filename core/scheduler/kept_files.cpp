#include "scheduler/kept_files.h"

#include "base/paths.h"
#include "protocol/working_folder.h"
#include "scheduler/forks.h"
#include "scheduler/observed_reads.h"
#include "scheduler/step_folders.h"
#include "store/durability.h"

#include <ranges>

namespace trainyard {
namespace {

// As AttemptContext::scratchFolder(), from the files alone.
fs::path workingFolderIn(const fs::path& attempt)
{
    return fs::exists(attempt / "overlay") ? attempt / "scratch" / "project" : attempt / "scratch";
}

// Links to its inputs and outputs would lead nowhere, and be in the way of a retry that makes them again.
void removeLinksToAttempt(const AttemptContext& context)
{
    const fs::path folder = context.scratchFolder();
    for (const auto& name : writtenFiles(folder)) {
        std::error_code notLink;
        const fs::path target = fs::read_symlink(folder / name, notLink);
        if (!isWithin(target.native(), context.storage->workspace.root().native()))
            continue;
        fs::remove(folder / name);
        // Such as `latest`, which has to move with the folder.
        if (isWithin(target.native(), folder.native()))
            fs::create_symlink(target.lexically_relative((folder / name).parent_path()), folder / name);
    }
}

// The folders of an attempt that hold what it makes, with the paths that their files are listed under.
const std::map<std::string, std::string> kMadeFolders = {{"outputs", "declared-outputs"},
                                                         {"model", "AIP_MODEL_DIR"}};

// The latest attempt's that has any, of those that a pause ended just before this one.
fs::path pausedFolderOf(const AttemptContext& context, const std::string& name)
{
    const Json& first = member(context.record.placement, "resumes");
    for (int attempt = context.record.number - 1; first.is_number() && attempt >= first.get<int>();
         --attempt) {
        fs::path folder = context.storage->workspace.attempt(context.run, context.step->id, attempt) / name;
        if (std::error_code absent; !fs::is_empty(folder, absent) && !absent)
            return folder;
    }
    return {};
}

void placeForkedFiles(const AttemptContext& context)
{
    const fs::path forked = forkedFilesOf(context);
    for (const auto& entry : forked.empty() ? fs::directory_iterator() : fs::directory_iterator(forked)) {
        const std::string name = entry.path().filename();
        if (name != "AIP_CHECKPOINT_DIR" && !contains(kMadeFolders | std::views::values, name))
            placeTree(entry, context.scratchFolder() / name, Sharing::Copy);
    }
}

} // namespace

fs::path keptFolderOf(const Workspace& workspace, const std::string& run, const std::string& step,
                      int attempt)
{
    return workspace.attempt(run, step, attempt) / "files";
}

std::map<std::string, fs::path> carriedOutputsOf(const AttemptContext& context)
{
    std::map<std::string, fs::path> carried;
    if (context.step->type->runner != Runner::Command)
        return carried;
    const fs::path forked = forkedFilesOf(context);
    for (const auto& [name, listed] : kMadeFolders) {
        if (fs::path paused = pausedFolderOf(context, name); !paused.empty())
            carried[name] = std::move(paused);
        else if (!forked.empty() && fs::exists(forked / listed))
            carried[name] = forked / listed;
    }
    return carried;
}

void carryFilesOver(const AttemptContext& context)
{
    // A target is sent them from where they are.
    const auto outputs = carriedOutputsOf(context);
    for (const auto& [name, source] : context.step->compute.isRemote() ? decltype(outputs)() : outputs)
        placeTree(source, context.folder() / name,
                  source == pausedFolderOf(context, name) ? Sharing::HardLink : Sharing::Copy);
    const auto keptBy = [&](const StepRecord& former) {
        return keptFolderOf(context.storage->workspace, former.run, former.name, former.attempts);
    };
    const auto former =
        std::ranges::find_if(context.formers, [&](const StepRecord& one) { return fs::exists(keptBy(one)); });
    const bool hasFiles = former != context.formers.end();
    // An earlier run keeps its files as they were. This run's former attempt gives them up at the end.
    if (hasFiles)
        placeTree(keptBy(*former), context.scratchFolder(),
                  former->run == context.run ? Sharing::HardLink : Sharing::Copy);
    else
        placeForkedFiles(context);
    if (isObserved(*context.step) && !context.formers.empty() &&
        (hasFiles || !outputs.empty() || !fs::is_empty(checkpointFolder(context))))
        inheritObservations(context, context.formers.front());
}

Json keepFiles(const AttemptContext& context, bool succeeded)
{
    const Workspace& workspace = context.storage->workspace;
    const Step& step = *context.step;
    const int attempt = context.record.number;
    if (step.type->runner == Runner::Command) {
        removeLinksToAttempt(context);
        if (leaveOnlyWritten(context.scratchFolder())) {
            fs::rename(context.scratchFolder(), keptFolderOf(workspace, context.run, step.id, attempt));
            removeTree(keptFolderOf(workspace, context.run, step.id, attempt - 1));
        }
        removeTree(context.folder() / "scratch");
        removeTree(layoutOf(context.scratchFolder()));
        for (const auto& name : keysOf(kMadeFolders)) {
            if (const fs::path taken = pausedFolderOf(context, name);
                !taken.empty() && !writtenFiles(context.folder() / name).empty())
                removeTree(taken);
        }
    }
    if (!succeeded && !(keepsUnfinishedOutputs(step) && leaveOnlyWritten(context.outputFolder())))
        removeTree(context.outputFolder());

    const auto folders = keptFoldersOf(workspace, {.run = context.run,
                                                   .name = step.id,
                                                   .state = succeeded ? State::Succeeded : State::Failed,
                                                   .attempts = attempt});
    const auto files = keptFilesIn(folders);
    if (files.empty())
        return {};
    std::uint64_t size = 0;
    for (const auto& file : files)
        size += fs::is_symlink(file.second) ? 0 : sizeOrZero(file.second);
    for (const auto& folder : folders)
        noteUnsynced(folder.location);
    return {{"count", files.size()},
            {"size", size},
            {"folder", folders.front().location.lexically_relative(workspace.root()).native()}};
}

std::vector<KeptFolder> keptFoldersOf(const Workspace& workspace, const StepRecord& step)
{
    std::vector<KeptFolder> folders;
    std::error_code absent;
    const auto add = [&](const fs::path& prefix, const fs::path& location) {
        if (fs::is_directory(location, absent) && !fs::is_empty(location, absent))
            folders.push_back({prefix, location});
    };
    if (step.uses == "command")
        add({}, workingFolderIn(workspace.attempt(step.run, step.name, step.attempts)));
    // An attempt that ended before it began has not taken the former one's files over.
    for (int attempt = step.attempts; attempt >= 1 && folders.empty(); --attempt)
        add({}, keptFolderOf(workspace, step.run, step.name, attempt));
    for (int attempt = step.attempts; attempt >= 1; --attempt) {
        const fs::path folder = workspace.attempt(step.run, step.name, attempt);
        if (step.state != State::Succeeded)
            add("declared-outputs", folder / "outputs");
        add("AIP_MODEL_DIR", folder / "model");
    }
    for (const auto& folder : fs::directory_iterator(checkpointsOf(workspace, step.run, step.name), absent))
        add("AIP_CHECKPOINT_DIR", folder);
    return folders;
}

std::map<std::string, fs::path> keptFilesIn(const std::vector<KeptFolder>& folders)
{
    std::map<std::string, fs::path> files;
    for (const auto& [prefix, location] : folders) {
        for (const auto& name : writtenFiles(location))
            files.emplace(prefix / name, location / name);
    }
    return files;
}

} // namespace trainyard
