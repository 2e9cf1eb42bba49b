#include "server/engine_keeper.h"

#include "base/process.h"

#include <csignal>
#include <sys/socket.h>
#include <sys/wait.h>

namespace trainyard {
namespace {

constexpr auto kDeathsVariable = "TRAINYARD_ENGINE_DEATHS";

// A line says that the engine has run well. One that keeps dying young is started ever more slowly.
constexpr auto kKeeperScript = R"(while read -r _ <&1; do TRAINYARD_ENGINE_DEATHS=0; done
exec >>"$2" 2>&1
export TRAINYARD_ENGINE_DEATHS=$((TRAINYARD_ENGINE_DEATHS + 1))
sleep $((TRAINYARD_ENGINE_DEATHS > 10 ? 60 : 0)).2
[ -f "$3" ] && exec "$0" "$1")";

} // namespace

void EngineKeeper::setWanted(bool wanted)
{
    constexpr int kSecondsOfHealth = 30;
    if (m_pid != 0 && !wanted)
        ::kill(m_pid, SIGKILL);
    if (m_pid != 0 && ::waitpid(m_pid, nullptr, wanted ? WNOHANG : 0) != 0)
        m_pid = 0;
    if (m_pid != 0 && ++m_calls % kSecondsOfHealth == 0)
        ::send(m_line.get(), "\n", 1, MSG_NOSIGNAL | MSG_DONTWAIT);
    std::array<int, 2> ends{};
    if (m_pid != 0 || !wanted || ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return;
    m_line = FileDescriptor(ends[0]);
    Command command{{"/bin/sh", "-c", kKeeperScript, siblingProgram("trainyard-engine"), m_workspace.root(),
                     m_workspace.engineLog(), m_workspace.database()},
                    currentEnvironment()};
    command.environment[kDeathsVariable] =
        toText(parseInteger(environmentValue(kDeathsVariable)).value_or(0));
    try {
        m_pid = startDetached(command, FileDescriptor(ends[1]));
    } catch (const Error&) {
        // The next call tries again.
        return;
    }
}

} // namespace trainyard
