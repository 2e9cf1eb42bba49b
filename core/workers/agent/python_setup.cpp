#include "workers/agent/python_setup.h"

#include "protocol/agent_record.h"
#include "protocol/process_setup.h"
#include "protocol/worker_job.h"
#include "python/environments.h"

#include <csignal>

#include <sys/prctl.h>
#include <unistd.h>

namespace trainyard {

PythonSetup::PythonSetup()
{
    if (const std::string file = environmentValue(kLockVariable); !file.empty())
        m_lock = readFile(file);
}

bool PythonSetup::needsBuilding() const
{
    try {
        return !m_lock.empty() && !isBuilt(m_lock, currentEnvironment());
    } catch (const std::exception&) {
        // Building says why.
        return true;
    }
}

int PythonSetup::startBuilding(const FileDescriptor& log) const
{
    const pid_t child = ::fork();
    if (child < 0)
        throw systemError("build", "a Python environment");
    if (child > 0)
        return child;
    sigset_t none;
    sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    ::dup2(log.get(), STDERR_FILENO);
    try {
        providePython(m_lock, currentEnvironment());
        ::_exit(0);
    } catch (const std::exception& error) {
        logLine(phrase("%1: %2", kCannotStartPrefix, error.what()));
        ::_exit(126);
    }
}

void PythonSetup::activate() const
{
    if (m_lock.empty())
        return;
    const Environment before = currentEnvironment();
    const fs::path folder = environmentFolder(m_lock, before);
    Environment after = activated(before, folder);
    // The cache key has the lock.
    ProcessSetup setup = ProcessSetup::fromText(after[kSetupVariable]);
    setup.unobserved.push_back(folder);
    after[kSetupVariable] = setup.toText();
    ::clearenv();
    for (const auto& [name, value] : after)
        ::setenv(name.c_str(), value.c_str(), 1);
}

} // namespace trainyard
