#pragma once

#include "base/process.h"
#include "protocol/agent_record.h"
#include "protocol/suspensions.h"

namespace trainyard {

// One process of an attempt.
struct ProcessSpec {
    std::string id; // unique, and the same after a restart of the engine
    ProcessFiles files;
    Command command;
    double timeout = 0;
    double grace = 0;
};

struct ProcessStatus {
    // Lost: the agent is gone without having recorded an end, as after a reboot.
    enum class Phase : std::uint8_t { Running, Exited, Lost };

    Phase phase = Phase::Running;
    ProcessExit exit;
    std::optional<Suspension> suspension; // may be up to a second out of date
};

// Runs processes under an agent, and keeps `ProcessSpec::files` up to date on the engine's disk. Retrying and
// interpreting exits are left to the engine. No call blocks.
class Launcher {
public:
    virtual ~Launcher() = default;

    // Submitting a process again starts nothing, so a restarted engine simply repeats the call. `changed`
    // hints that status() may have changed; the engine also polls.
    virtual void submit(const ProcessSpec& process, std::function<void()> changed) = 0;
    virtual ProcessStatus status(const ProcessSpec& process) = 0;
    // Sends SIGTERM, then SIGKILL after the grace period. Call it repeatedly until the process has ended.
    virtual void stop(const ProcessSpec& process) = 0;
};

} // namespace trainyard
