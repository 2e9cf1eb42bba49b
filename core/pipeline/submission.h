#pragma once

#include "base/content/file_tree.h"
#include "base/process.h"
#include "contract/runs.h"
#include "pipeline/pipeline_reader.h"
#include "pipeline/project.h"

namespace trainyard {

enum class SourceRole : std::uint8_t { Data, Code, Requirements };

// A snapshot, and where it can be read on the client's disk.
struct LocalTree {
    fs::path root;
    const FileTree* tree = nullptr;
    bool whole = false; // it is stored as a folder, and the engine gets only its summary
};

// All that the engine needs to plan or run a pipeline. The user's files are in it by digest, as they were
// when it was made, so the engine never reads the project's folder and a later edit cannot change a run.
struct Submission {
    PipelineSource source;
    std::map<std::string, FileTree> snapshots; // by role and path
    std::string until;
    Strings force; // steps to run even if they are cached
    bool noCache = false;
    bool noContainers = false;
    std::string retryOf;
    std::string projectName;
    Environment environment;                 // left out of toJson(), so that it cannot be stored by accident
    std::map<std::string, fs::path> fetched; // by snapshot: the client's own copy, as of a bucket
    std::optional<Project> project;          // for `trainyard run -- COMMAND`

    std::vector<std::shared_ptr<TemporaryPath>> drafts; // those of the copies that go with this

    std::vector<fs::path> incomplete; // the files that were left out of their folders

    void addSnapshot(SourceRole role, const fs::path& path, FileTree tree);
    // The project's files besides its code, if they cannot be reached where they lie.
    std::optional<FileTree> projectData() const;
    // Throws when the client did not send it.
    const FileTree& snapshot(SourceRole role, const fs::path& path) const;
    // The step's `files` by option. A stored run may have a SQLite database's write-ahead log as OPTION-wal.
    std::map<std::string, FileTree> filesOf(const Step& step) const;
    // The scratch folder's content.
    FileTree codeOf(const Step& step) const;
    // What must be stored before the run starts.
    std::vector<LocalTree> localTrees() const;

    // Without the environment. This is also the form that is stored.
    api::Submission toApi() const;
    static Submission fromApi(const api::Submission& sent);
    Json toJson() const;
    static Submission fromJson(const Json& json);
};

struct SnapshotRules {
    bool noContainers = false;
    // Whether to leave that file out of a folder of data. By default, table.read leaves out those that are
    // being written.
    std::function<bool(const fs::path& file, const FileVersion& version)> isIncomplete;
};

// Whether a program on this machine has it open, and has written to it lately.
bool isBeingWritten(const fs::path& file, const FileVersion& version);

// Hashes the files that the pipeline names. `workspace` is left out of any folder that holds it.
Submission makeSubmission(const PipelineSource& source, const Pipeline& pipeline, const FileHasher& hasher,
                          const fs::path& workspace, const SnapshotRules& rules = {});

} // namespace trainyard
