#include "pipeline/submission.h"

#include "pipeline/litter.h"
#include "pipeline/translation.h"
#include "protocol/bucket.h"
#include "protocol/secrets.h"

namespace trainyard {
namespace {

constexpr int kSubmissionVersion = 1;
constexpr auto kSqliteLogSuffix = "-wal";

std::string snapshotKey(SourceRole role, const fs::path& path)
{
    return (role == SourceRole::Code ? "code:" : "data:") + path.native();
}

} // namespace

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
    return files;
}

FileTree Submission::codeOf(const Step& step) const
{
    std::map<std::string, TreeEntry> entries;
    for (const auto& code : step.code) {
        for (TreeEntry entry : snapshot(SourceRole::Code, code.path).entries) {
            entry.path = pathOf(code.name, entry).lexically_normal();
            entries[entry.path] = entry;
        }
    }
    FileTree tree{.folder = true};
    for (auto& entry : entries)
        tree.entries.push_back(std::move(entry.second));
    return tree;
}

std::map<std::string, fs::path> Submission::localFiles() const
{
    std::map<std::string, fs::path> files;
    for (const auto& [key, tree] : snapshots) {
        const fs::path root = key.substr(key.find(':') + 1);
        for (const auto& entry : tree.entries)
            files.emplace(entry.digest, pathOf(fetched.contains(root) ? fetched.at(root) : root, entry));
    }
    return files;
}

Json Submission::toJson() const
{
    Json trees = Json::object();
    for (const auto& [key, tree] : snapshots)
        trees[key] = tree.toJson();
    return {{"version", kSubmissionVersion},
            {"text", source.text},
            {"file", source.file.native()},
            {"caller_folder", source.callerFolder.native()},
            {"params", source.overrides},
            {"snapshots", trees},
            {"until", until},
            {"force", force},
            {"no_cache", noCache},
            {"no_containers", noContainers},
            {"retry_of", retryOf}};
}

Submission Submission::fromJson(const Json& json)
{
    if (json.value("version", kSubmissionVersion) != kSubmissionVersion)
        throw badInput("The submission was made by a newer version of Trainyard.");
    Submission submission{.source = {json.at("text"),
                                     json.value("file", "/pipeline.yaml"),
                                     json.value("caller_folder", "/"),
                                     {}},
                          .until = json.value("until", ""),
                          .force = json.value("force", Strings()),
                          .noCache = json.value("no_cache", false),
                          .noContainers = json.value("no_containers", false),
                          .retryOf = json.value("retry_of", ""),
                          .environment = json.value("environment", Environment())};
    for (const auto& [name, value] : member(json, "params").items())
        submission.source.overrides[name] = plainText(value);
    for (const auto& [key, tree] : member(json, "snapshots").items())
        submission.snapshots[key] = FileTree::fromJson(tree);
    return submission;
}

Submission makeSubmission(const PipelineSource& source, const Pipeline& pipeline, const FileHasher& hasher,
                          const fs::path& workspace, bool noContainers)
{
    Submission submission{
        .source = source, .noContainers = noContainers, .environment = currentEnvironment()};
    if (pipeline.translated)
        requireRunnable(source, submission.environment, noContainers);
    const auto take = [&](SourceRole role, const fs::path& path) {
        const std::string key = snapshotKey(role, path);
        if (submission.snapshots.contains(key))
            return;
        if (isBucketUrl(path.native())) {
            Bucket(path, Secrets(workspace).credentials())
                .mirror(workspace / "buckets", [&](const fs::path& copy) {
                    submission.snapshots[key] = scanTree(submission.fetched[path] = copy, hasher);
                });
            return;
        }
        submission.snapshots[key] = scanTree(path, hasher, [&](const fs::path& inside) {
            std::error_code error;
            return fs::equivalent(inside, workspace, error) ||
                   (role == SourceRole::Code && (inside == source.file || isLitter(inside)));
        });
    };
    pipeline.visitSteps([&](const Step& step) {
        for (const auto& code : step.code)
            take(SourceRole::Code, code.path);
        for (const auto& [option, file] : step.files) {
            take(SourceRole::Data, file.path);
            // An open SQLite database keeps its newest rows in this log.
            if (const fs::path log = file.path.native() + kSqliteLogSuffix; sizeOrZero(log) > 0)
                take(SourceRole::Data, log);
        }
    });
    return submission;
}

} // namespace trainyard
