#pragma once

#include "base/files.h"
#include "protocol/process_setup.h"

#include <array>

// Intercepting a process's system calls with seccomp's user notification. Unlike a preloaded library it
// also sees static programs, and unlike ptrace it leaves debuggers working.
namespace trainyard {

enum class Effect : std::uint8_t {
    Open,
    Look, // stat, access, readlink and chdir
    List,
    Run,
    Truncate,
    SetAttributes,
    MakeFolder,
    MakeEntry,
    Remove,
    Rename,
    Link,
    Connect,
    Listen,
    Unseen, // lets the process reach files in ways that are not intercepted
};

// A call that waits for its answer.
struct SystemCall {
    std::uint64_t id = 0;
    int pid = 0;
    Effect effect = Effect::Unseen;
    std::array<std::uint64_t, 6> arguments{};
    int flags = 0;      // set for Effect::Open
    std::string path;   // absolute; empty if it cannot be determined
    std::string target; // the new name, in a Rename or a Link
    bool unreadable = false;

    // These read the calling process's memory, and return less if some of it cannot be read.
    std::string bytesAt(std::uint64_t address, std::size_t count) const;
    // For Effect::Run only.
    Strings commandLine() const;
    std::uint64_t commandLineAddress = 0;
};

// Intercepts the calls of this process and its descendants. Returns an empty descriptor if the system
// refuses.
FileDescriptor interceptSystemCalls(Watch watch);
// Returns nothing if the calling process has ended meanwhile.
std::optional<SystemCall> receiveSystemCall(const FileDescriptor& listener);
// Lets the call proceed if `error` is 0, or else fails it with that errno.
void answerSystemCall(const FileDescriptor& listener, const SystemCall& call, int error);

} // namespace trainyard
