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
    std::optional<Suspension> suspension; // it may be a second old
};

// Runs processes under an agent somewhere, and keeps `ProcessSpec::files` up to date on the engine's disk.
// Retries, and what an exit means, are the engine's business. No call blocks.
class Launcher {
public:
    virtual ~Launcher() = default;

    // Submitting a process again starts nothing, so a restarted engine simply repeats the call.
    // `changed` hints that status() is worth asking; the engine also asks by itself.
    virtual void submit(const ProcessSpec& process, std::function<void()> changed) = 0;
    virtual ProcessStatus status(const ProcessSpec& process) = 0;
    // SIGTERM, then SIGKILL after the grace period. Repeat it until the process has ended.
    virtual void stop(const ProcessSpec& process) = 0;
};

} // namespace trainyard
