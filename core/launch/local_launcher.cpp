#include "launch/local_launcher.h"

#include "base/process_table.h"
#include "protocol/suspensions.h"

#include <QSocketNotifier>

#include <array>
#include <csignal>
#include <fstream>

#include <sys/wait.h>
#include <unistd.h>

namespace trainyard {
namespace {

bool isAlive(const AgentStart& agent)
{
    return processIdentity(agent.pid) == agent.identity;
}

} // namespace

void LocalLauncher::submit(const ProcessSpec& process, std::function<void()> changed)
{
    if (m_children.contains(process.id) || sizeOrZero(process.files.record()) > 0)
        return;
    Command agent = process.command;
    agent.arguments.insert(agent.arguments.begin(), {m_agentProgram, process.files.stem,
                                                     numberText(process.timeout), numberText(process.grace)});
    agent.environment[kMarkerVariable] = process.id;

    // The agent's own output comes through a pipe, whose end also tells at once that the agent has gone.
    const auto pipe = std::make_shared<Pipe>();
    const int pid = startDetached(agent, pipe->writeEnd);
    pipe->writeEnd = {};
    m_children.insert(process.id);

    auto* watcher = new QSocketNotifier(pipe->readEnd.get(), QSocketNotifier::Read, &m_watchers);
    QObject::connect(
        watcher, &QSocketNotifier::activated, watcher,
        [this, watcher, pipe, pid, id = process.id, log = process.files.log(), changed = std::move(changed)] {
            std::array<char, 1024> complaint{};
            if (const auto count = ::read(pipe->readEnd.get(), complaint.data(), complaint.size());
                count > 0) {
                std::ofstream(log, std::ios::app).write(complaint.data(), count);
                return;
            }
            watcher->setEnabled(false);
            watcher->deleteLater();
            ::waitpid(pid, nullptr, 0);
            m_children.erase(id);
            changed();
        });
}

ProcessStatus LocalLauncher::status(const ProcessSpec& process)
{
    if (m_children.contains(process.id))
        return whileRunning(process);
    AgentRecord record = readAgentRecord(process.files);
    if (!record.exit && record.start && isAlive(*record.start))
        return whileRunning(process);
    // The agent may have written its last line and left between the two looks.
    if (!record.exit)
        record = readAgentRecord(process.files);
    if (record.exit)
        return {ProcessStatus::Phase::Exited, *record.exit};
    // It has not ended while any of these could still hold a GPU.
    const auto orphans = processesWithVariable(phrase("%1=%2", kMarkerVariable, process.id));
    for (const int orphan : orphans)
        ::kill(orphan, SIGKILL);
    return {orphans.empty() ? ProcessStatus::Phase::Lost : ProcessStatus::Phase::Running};
}

ProcessStatus LocalLauncher::whileRunning(const ProcessSpec& process)
{
    // One search of the machine's processes serves all steps.
    if (const auto time = std::chrono::steady_clock::now(); time >= m_nextSearch) {
        m_suspensions = findSuspensions(kMarkerVariable);
        m_nextSearch = time + std::chrono::seconds(1);
    }
    const auto found = m_suspensions.find(process.id);
    return {.suspension = found == m_suspensions.end() ? std::nullopt : std::optional(found->second)};
}

void LocalLauncher::stop(const ProcessSpec& process)
{
    const AgentRecord record = readAgentRecord(process.files);
    if (record.start && !record.exit && isAlive(*record.start))
        ::kill(record.start->pid, SIGTERM);
}

} // namespace trainyard
