#include "workers/training/ranks/stop_signal.h"

#include <atomic>
#include <csignal>
#include <cstdlib>

namespace trainyard {
namespace {

std::atomic<bool> requested = false;

} // namespace

void listenForStop()
{
    std::signal(SIGTERM, [](int) { requested = true; });
}

bool stopRequested()
{
    return requested;
}

void endAsStopped()
{
    std::signal(SIGTERM, SIG_DFL);
    std::raise(SIGTERM);
    std::_Exit(128 + SIGTERM);
}

} // namespace trainyard
