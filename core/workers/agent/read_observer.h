#pragma once

#include "protocol/observations.h"
#include "workers/agent/system_calls.h"

#include <unordered_map>

namespace trainyard {

// Turns a command's system calls into the list of what its result depends on.
class ReadObserver {
public:
    explicit ReadObserver(const ProcessSetup& setup);

    // Before the call is carried out.
    void note(const SystemCall& call);
    void noteGap(const std::string& reason);
    // Once the command has ended.
    Observations finish();

private:
    // What the command has done to a path.
    struct History {
        bool read = false;     // before it replaced it
        bool replaced = false; // nothing of what it held before is left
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
    std::set<std::string> m_madeLinks; // or what may be one
    std::uint64_t m_hashedBytes = 0;
    std::size_t m_hashedFiles = 0;
};

} // namespace trainyard
