#pragma once

#include "protocol/agent_record.h"

#include <optional>
#include <string>

namespace trainyard {

struct EngineAddress {
    int pid = 0;
    int port = 0;
    std::string elsewhere; // the engine's host, if this process cannot reach the port
};

// Where things are in a workspace. Nothing stored in it names this folder, so it can be moved.
class Workspace {
public:
    // Uses `chosen`, else $TRAINYARD_WORKSPACE, else the user's data folder.
    static Workspace locate(const std::string& chosen = {});

    const fs::path& root() const { return m_root; }
    fs::path database() const { return m_root / "trainyard.db"; }
    fs::path tokenFile() const { return m_root / "token"; }
    fs::path engineLog() const { return m_root / "engine.log"; }
    fs::path artifacts() const { return m_root / "artifacts"; }
    fs::path scratch() const { return m_root / "scratch"; }
    fs::path digestMemo() const { return m_root / "digests"; }
    fs::path folderMemos() const { return digestMemo() / "tables"; }
    // What gs:// means under `trainyard vertex`, and the files on their way there.
    fs::path cloudBuckets() const { return m_root / "gcs"; }
    fs::path cloudDrafts() const { return scratch() / "gcs"; }
    fs::path runs() const { return m_root / "runs"; }
    fs::path attempt(const std::string& run, const std::string& step, int number) const;
    ProcessFiles processFiles(const std::string& run, const std::string& step, int number, int rank) const
    {
        return {attempt(run, step, number) / std::to_string(rank)};
    }
    // Holds the environment of the client that started a run, until that run ends.
    fs::path inheritedEnvironment(const std::string& run) const { return runs() / run / ".environment"; }

    // Creates the folder and makes it private. An existing folder is made private too.
    void create() const;
    // Throws on a network file system, where SQLite's write-ahead log is not safe.
    void requireLocalDisk() const;

    // A workspace's engine holds this lock for as long as it runs. Returns an empty descriptor if another
    // engine has it.
    FileDescriptor tryLock() const;
    // For clients only: in the engine, closing the lock file again would give the lock up.
    bool isLocked() const;
    void publish(const FileDescriptor& lock, const EngineAddress& address) const;
    // Empty unless an engine is alive and listening. A copy of the folder does not carry the lock.
    std::optional<EngineAddress> engineAddress() const;
    void requireNoEngineElsewhere() const;

private:
    explicit Workspace(fs::path root) : m_root(std::move(root)) {}
    fs::path lockFile() const { return m_root / "engine.lock"; }

    fs::path m_root;
};

// $XDG_DATA_HOME/trainyard, or its default.
fs::path userDataFolder();

} // namespace trainyard
