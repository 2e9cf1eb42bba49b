#pragma once

#include "base/process.h"

#include <csignal>

#include <sys/prctl.h>
#include <unistd.h>

namespace trainyard {

// Holds the engine's process id, for a worker that should end when that engine does.
constexpr auto kWorkerParentVariable = "TRAINYARD_WORKER_PARENT";

inline void endWithParentIfAsked()
{
    const auto parent = parseInteger(environmentValue(kWorkerParentVariable));
    if (!parent)
        return;
    ::unsetenv(kWorkerParentVariable);
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (::getppid() != *parent)
        ::_exit(1);
}

} // namespace trainyard
