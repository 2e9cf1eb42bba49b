#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

// What /proc says about other processes.
namespace trainyard {

// Empty once the process has ended, or if it is someone else's and the file is private.
std::string readProcFile(int pid, std::string_view name);
// The environment that the process was started with.
std::map<std::string, std::string> variablesOf(int pid);

struct ProcessState {
    std::string name;
    bool running = false; // as opposed to waiting for something
    int parent = 0;
    int threads = 0;
    std::int64_t startTicks = 0;
};

// Empty once the process has ended.
std::optional<ProcessState> stateOf(int pid);

// Returns a text that distinguishes a running process from any later one with the same id, even across
// reboots. Returns an empty text once the process has ended.
std::string processIdentity(int pid);
std::vector<int> descendantsOf(int pid);
// The processes that were started with `assignment` ("NAME=value") in their environment.
std::vector<int> processesWithVariable(const std::string& assignment);

struct ProcessUsage {
    double ownSeconds = 0; // CPU time
    double endedChildrenSeconds = 0;
    double residentBytes = 0;
};

// All zero once the process has gone.
ProcessUsage usageOf(int pid);
// The names, as /proc/PID/fd gives them, of the process's TCP sockets that listen.
std::set<std::string> listeningSocketsOf(int pid);
// Returns the process that owns the `port` end of a loopback TCP connection, if this user may see it.
std::optional<int> processOnLocalPort(int port, int peerPort);

} // namespace trainyard
