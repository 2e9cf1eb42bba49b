#pragma once

#include "base/text.h"

namespace trainyard {

// A program that starts a job's workers itself, such as torchrun, within a command line.
struct WorkerLauncher {
    std::string name;
    Strings countFlags;      // the flags that set the worker count; the first is the usual one
    std::size_t options = 0; // the index of its first option

    // torchrun also reads its options from PET_* variables, so it can be configured from outside a script.
    bool isTorchrun() const { return name.starts_with("torch"); }
    // Returns the value of the command's worker count flag, as it is written.
    std::optional<std::string> countIn(const Strings& command) const;
};

// It looks through `env`, `uv run`, `python -m` and the like, but not into a shell's script.
std::optional<WorkerLauncher> findWorkerLauncher(const Strings& command);

} // namespace trainyard
