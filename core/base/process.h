#pragma once

#include "base/files.h"
#include "base/text.h"

#include <chrono>
#include <map>
#include <optional>
#include <string>

namespace trainyard {

using Environment = std::map<std::string, std::string>;

Environment currentEnvironment();
// Empty when the variable is not set.
std::string environmentValue(const char* name);
// Returns the path of one of Trainyard's programs, which are all in one folder.
fs::path siblingProgram(std::string_view name);
// Looks up a bare name as a shell would. Skips the relative entries of `searchPath`.
std::optional<fs::path> findProgram(const std::string& name, const std::string& searchPath);

struct Pipe {
    Pipe();
    FileDescriptor readEnd;
    FileDescriptor writeEnd;
};

struct Command {
    Strings arguments; // the first is the program's path
    Environment environment;
    fs::path folder = "/";
};

// Starts the command in a session of its own, so that it outlives the caller and its terminal. It inherits
// nothing but `output`, as its standard output and error.
int startDetached(const Command& command, const FileDescriptor& output);

struct CommandOutcome {
    int exitCode = -1; // -1 after a signal
    std::string output;
};

// Kills the command when `limit` has passed.
CommandOutcome runToEnd(const Command& command, std::chrono::seconds limit);

} // namespace trainyard
