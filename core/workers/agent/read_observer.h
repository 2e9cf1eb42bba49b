#pragma once

#include "protocol/observations.h"
#include "workers/agent/system_calls.h"

#include <unordered_map>

namespace trainyard {

// Turns a command's system calls into the list of what its result depends on.
class ReadObserver {
public:
    explicit ReadObserver(const ProcessSetup& setup);

    // Call it before the system call is carried out.
    void note(const SystemCall& call);
    void noteGap(const std::string& reason);
    // Call it once the command has ended.
    Observations finish();

private:
    // What the command has done to a path.
    struct History {
        bool read = false;     // the command read the path before replacing it
        bool replaced = false; // none of the earlier content is left
        bool amended = false;
    };

    std::string outsidePath(const std::string& path) const;
    std::string entryPath(const std::string& path) const;
    FileState* record(const std::string& path, bool reads);
    void noteOpen(const std::string& path, int flags);
    void noteRead(const std::string& path);
    void noteRemoval(const std::string& path);
    void noteListing(const SystemCall& call);
    void noteProgram(const std::string& path, int depth);
    void noteConnection(const SystemCall& call);
    void noteServer(const SystemCall& call);
    bool isInOwnFolder(const std::string& path) const;

    bool m_observesReads;
    Strings m_unobserved;
    Observations m_seen;
    std::unordered_map<std::string, History> m_history;
    std::set<std::string> m_madeFolders;
    std::set<std::string> m_madeLinks; // also paths that only may be links
    std::set<std::string> m_ownSockets;
    std::uint64_t m_hashedBytes = 0;
    std::size_t m_hashedFiles = 0;
};

} // namespace trainyard
