#pragma once

#include "protocol/workspace.h"

namespace trainyard {

// A shell that waits beside the engine, and starts the next one if this one dies. Triggers and endpoints then
// go on without anybody typing a command.
class EngineKeeper {
public:
    explicit EngineKeeper(Workspace workspace) : m_workspace(std::move(workspace)) {}

    // Call it every second, and with false before a deliberate exit.
    void setWanted(bool wanted);

private:
    Workspace m_workspace;
    FileDescriptor m_line; // the shell sees it close when this process is gone
    int m_pid = 0;
    int m_calls = 0;
};

} // namespace trainyard
