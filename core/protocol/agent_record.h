#pragma once

#include "base/files.h"

#include <optional>
#include <string>

namespace trainyard {

// The files of one step process. They only ever grow, so they can be followed by byte offset.
struct ProcessFiles {
    fs::path stem;

    fs::path record() const { return stem.native() + ".agent"; }
    fs::path log() const { return stem.native() + ".log"; }
    fs::path metrics() const { return stem.native() + ".metrics"; }
    fs::path readings() const { return stem.native() + ".readings"; }
    fs::path marks() const { return stem.native() + ".marks"; }
    fs::path reads() const { return stem.native() + ".reads"; }
    // A folder, for TensorBoard's event files.
    fs::path events() const { return stem.native() + ".tensorboard"; }
};

// Marks every descendant of a step process, so that they can be found even after their agent was killed.
constexpr auto kMarkerVariable = "TRAINYARD_PROCESS";

// How the log begins when the program could not be started.
constexpr auto kCannotStartPrefix = "Cannot start";

struct AgentStart {
    int pid = 0;
    std::string identity;
};

enum class StopCause : std::uint8_t { None, Asked, Timeout };

struct ProcessExit {
    int code = 0;   // meaningful when there is no signal
    int signal = 0; // the signal that ended the process
    StopCause stopped = StopCause::None;
    double time = 0;

    bool succeeded() const { return code == 0 && signal == 0 && stopped == StopCause::None; }
};

// The agent's record has a line of JSON for its start and then one for the process's end.
struct AgentRecord {
    std::optional<AgentStart> start;
    std::optional<ProcessExit> exit;
};

std::string recordLine(const AgentStart& start);
std::string recordLine(const ProcessExit& exit);
// Ignores an incomplete last line.
AgentRecord parseAgentRecord(std::string_view text);
AgentRecord readAgentRecord(const ProcessFiles& files);

} // namespace trainyard
