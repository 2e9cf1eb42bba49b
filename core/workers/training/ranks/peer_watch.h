#pragma once

#include "base/files.h"
#include "workers/training/ranks/process_layout.h"

#include <thread>

namespace trainyard {

// Ends this process when another process of its step has died, whatever this one is waiting for. Each process
// holds a lock in the working folder, which the system releases however the process ends. Across nodes, a
// broken connection or the engine ends this process instead.
class PeerWatch {
public:
    explicit PeerWatch(const ProcessLayout& layout);

    // Returns when every process has called it, so that none closes a connection that another still uses.
    void finishTogether();
    // Call it when a connection breaks. Gives the watcher time to name the process that has died, and
    // otherwise throws.
    [[noreturn]] static void blameBrokenLink(std::string_view cause);

private:
    void mark(char state) const;
    std::string states() const;
    int deadRank() const;

    ProcessLayout m_layout;
    FileDescriptor m_file; // a byte for each rank
    std::jthread m_watcher;
};

} // namespace trainyard
