#pragma once

#include <optional>
#include <string>
#include <vector>

// What /proc says about other processes.
namespace trainyard {

// Tells a living process from any later one that reuses its id, across reboots too. Empty once it has ended.
std::string processIdentity(int pid);
std::vector<int> descendantsOf(int pid);
// The processes that were started with `assignment` ("NAME=value") in their environment.
std::vector<int> processesWithVariable(const std::string& assignment);

struct ProcessUsage {
    double ownSeconds = 0; // of CPU time
    double endedChildrenSeconds = 0;
    double residentBytes = 0;
};

// All zero once the process has gone.
ProcessUsage usageOf(int pid);
// The process whose end of a loopback TCP connection has that port, if this user may see it.
std::optional<int> processOnLocalPort(int port, int peerPort);

} // namespace trainyard
