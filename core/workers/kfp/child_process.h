#pragma once

#include "base/process.h"

namespace trainyard::kfp {

struct Ending {
    int code = 0;
    int signal = 0;

    bool failed() const { return code != 0 || signal != 0; }
};

// Runs the command with the step's log as its output. The agent signals every process of a step to stop, so
// on that signal this function only calls `onStop`, and keeps waiting.
Ending runLogged(const Command& command, const std::function<void()>& onStop = {});
[[noreturn]] void endLike(const Ending& ending);

} // namespace trainyard::kfp
