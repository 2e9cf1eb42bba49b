#include "pipeline/submission.h"

#include "base/clock.h"
#include "base/content/open_files.h"
#include "base/content/sqlite_snapshot.h"
#include "containers/container_runtime.h"
#include "pipeline/litter.h"
#include "pipeline/project_name.h"
#include "protocol/bucket.h"
#include "protocol/secrets.h"
#include "python/requirements.h"
#include "qt/tr.h"

#include <set>

namespace trainyard {
namespace {

constexpr int kSubmissionVersion = 2;
constexpr auto kSqliteLogSuffix = "-wal";

std::string snapshotKey(SourceRole role, const fs::path& path)
{
    return (role == SourceRole::Code   ? "code:"
            : role == SourceRole::Data ? "data:"
                                       : "requirements:") +
           path.native();
}

// A folder of data is stored whole before the run, so its list of files need not travel with each submission.
bool isStoredWhole(const std::string& key, const FileTree& tree)
{
    return tree.folder && key.starts_with("data:");
}

void requireRunnable(const RunNeeds& needs, const Environment& caller, bool noContainers)
{
    const auto& [unset, imageOnly] = needs;
    Strings lacks;
    for (const auto& name : unset)
        lacks.push_back(Tr::tr("Parameter '%1' has no value. Give it one with -p %1=VALUE.", name));
    if (!imageOnly.empty() && (noContainers || !kfp::ContainerRuntime::find(caller)))
        lacks.push_back(Tr::tr("These steps cannot run without Podman or Docker, because their programs are "
                               "inside their images: %1.",
                               join(imageOnly)));
    if (!lacks.empty())
        throw badInput(join(lacks, "\n"));
}

// One file, with all that the named one includes.
std::shared_ptr<TemporaryPath> gatherRequirements(const fs::path& file)
{
    auto copy = std::make_shared<TemporaryPath>(fs::temp_directory_path());
    writeFile(copy->path(), jsonText(PythonRequirements::read(file)), 0600);
    return copy;
}

} // namespace

void Submission::addSnapshot(SourceRole role, const fs::path& path, FileTree tree)
{
    snapshots[snapshotKey(role, path)] = std::move(tree);
}

std::optional<FileTree> Submission::projectData() const
{
    if (!project || project->inPlace)
        return std::nullopt;
    return snapshot(SourceRole::Data, project->folder);
}

const FileTree& Submission::snapshot(SourceRole role, const fs::path& path) const
{
    const auto found = snapshots.find(snapshotKey(role, path));
    if (found == snapshots.end())
        throw badInput(phrase("The submission has no snapshot '%1'.", snapshotKey(role, path)));
    return found->second;
}

std::map<std::string, FileTree> Submission::filesOf(const Step& step) const
{
    std::map<std::string, FileTree> files;
    for (const auto& [option, file] : step.files) {
        files[option] = snapshot(SourceRole::Data, file.path);
        const auto log = snapshots.find(snapshotKey(SourceRole::Data, file.path) + kSqliteLogSuffix);
        if (log != snapshots.end() && step.uses == "table.read")
            files[option + kSqliteLogSuffix] = log->second;
    }
    for (const auto& [option, folder] : step.possibleFolders) {
        if (snapshots.contains(snapshotKey(SourceRole::Data, folder.path)))
            files[option] = snapshot(SourceRole::Data, folder.path);
    }
    return files;
}

FileTree Submission::codeOf(const Step& step) const
{
    std::map<std::string, TreeEntry> entries;
    std::set<std::string> emptyFolders;
    for (const auto& code : step.code) {
        for (const auto& path : snapshot(SourceRole::Code, code.path).emptyFolders)
            emptyFolders.insert((fs::path(code.name) / path).lexically_normal());
        for (TreeEntry entry : snapshot(SourceRole::Code, code.path).entries) {
            entry.path = pathOf(code.name, entry).lexically_normal();
            entries[entry.path] = entry;
        }
    }
    FileTree tree{.folder = true, .emptyFolders = {emptyFolders.begin(), emptyFolders.end()}};
    for (auto& entry : entries)
        tree.entries.push_back(std::move(entry.second));
    return tree;
}

std::vector<LocalTree> Submission::localTrees() const
{
    std::vector<LocalTree> trees;
    for (const auto& [key, tree] : snapshots) {
        const fs::path root = key.substr(key.find(':') + 1);
        trees.push_back({fetched.contains(key) ? fetched.at(key) : root, &tree, isStoredWhole(key, tree)});
    }
    return trees;
}

api::Submission Submission::toApi() const
{
    api::Submission sent{.version = kSubmissionVersion,
                         .text = source.text,
                         .file = source.file,
                         .callerFolder = source.callerFolder,
                         .params = {source.overrides.begin(), source.overrides.end()},
                         .target = source.target,
                         .until = until,
                         .force = force,
                         .noCache = noCache,
                         .noContainers = noContainers,
                         .project = project ? Json(*project) : Json(),
                         .projectName = projectName,
                         .retryOf = retryOf};
    for (const auto& [key, tree] : snapshots)
        sent.snapshots[key] = isStoredWhole(key, tree) ? tree.toShortJson() : tree.toJson();
    return sent;
}

Json Submission::toJson() const
{
    return api::encode(toApi());
}

Submission Submission::fromApi(const api::Submission& sent)
{
    if (sent.version > kSubmissionVersion)
        throw badInput("The submission was made by a newer version of Trainyard.");
    Submission submission{.source = {sent.text, sent.file, sent.callerFolder, {}, sent.target},
                          .until = sent.until,
                          .force = sent.force,
                          .noCache = sent.noCache,
                          .noContainers = sent.noContainers,
                          .retryOf = sent.retryOf,
                          .projectName = sent.projectName,
                          .environment = sent.environment.value_or(Environment())};
    if (sent.project.is_object())
        submission.project = sent.project.get<Project>();
    for (const auto& [name, value] : sent.params)
        submission.source.overrides[name] = plainText(value);
    for (const auto& [key, tree] : sent.snapshots) {
        const FileTree& read = submission.snapshots[key] = FileTree::fromJson(tree);
        if (read.summary && !isStoredWhole(key, read))
            throw badInput(phrase("The snapshot '%1' must list its `entries`.", key));
    }
    return submission;
}

Submission Submission::fromJson(const Json& json)
{
    return fromApi(api::decode<api::Submission>(json));
}

bool isBeingWritten(const fs::path& file, const FileVersion& version)
{
    return now() - static_cast<double>(version.changed) / 1e9 < kOpenFilePatienceSeconds &&
           isOpenForWriting(file) && !readRange(file, 0, 16).starts_with("SQLite format");
}

Submission makeSubmission(const PipelineSource& source, const Pipeline& pipeline, const FileHasher& hasher,
                          const fs::path& workspace, const SnapshotRules& rules)
{
    Submission submission{.source = source,
                          .noContainers =
                              rules.noContainers || (pipeline.vertex && pipeline.vertex->noContainers),
                          .projectName = projectNameOf(fs::path(source.file).parent_path()),
                          .environment = currentEnvironment()};
    requireRunnable(pipeline.needs, submission.environment, submission.noContainers);
    // The digests are remembered there. If it cannot be made, starting the engine says why.
    if (std::error_code later; fs::create_directories(workspace, later))
        fs::permissions(workspace, fs::perms::owner_all, later);
    const auto take = [&](SourceRole role, const fs::path& path, bool asTable = false) {
        const std::string key = snapshotKey(role, path);
        if (submission.snapshots.contains(key))
            return;
        if (isBucketUrl(path.native())) {
            Bucket(path, Secrets(workspace).credentials())
                .mirror(workspace / "buckets", [&](const fs::path& copy) {
                    submission.snapshots[key] = scanTree(submission.fetched[key] = copy, hasher);
                });
            return;
        }
        if (const auto copy = role == SourceRole::Data           ? snapshotIfLiveDatabase(path)
                              : role == SourceRole::Requirements ? gatherRequirements(path)
                                                                 : nullptr) {
            submission.snapshots[key] = scanTree(submission.fetched[key] = copy->path(), hasher);
            submission.drafts.push_back(copy);
            return;
        }
        PathFilter leaveOut;
        if (role == SourceRole::Code)
            leaveOut = [&](const fs::path& inside) { return inside == source.file || isLitter(inside); };
        Listing listing = listTree(path, leaveOut, workspace);
        std::erase_if(listing.files, [&](const ListedFile& file) {
            const bool incomplete =
                listing.folder && role == SourceRole::Data &&
                (rules.isIncomplete ? rules.isIncomplete(path / file.path, file.version)
                                    : asTable && isBeingWritten(path / file.path, file.version));
            if (incomplete)
                submission.incomplete.push_back(path / file.path);
            return incomplete;
        });
        submission.snapshots[key] = hashFiles(path, listing, hasher);
    };
    pipeline.visitSteps([&](const Step& step) {
        for (const auto& code : step.code)
            take(SourceRole::Code, code.path);
        if (step.requirementsFile)
            take(SourceRole::Requirements, step.requirementsFile->path);
        for (const auto& [option, file] : step.files)
            take(SourceRole::Data, file.path, step.uses == "table.read");
        for (const auto& [option, folder] : step.possibleFolders) {
            if (fs::is_directory(folder.path))
                take(SourceRole::Data, folder.path);
        }
    });
    return submission;
}

} // namespace trainyard
