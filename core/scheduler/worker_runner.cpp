#include "scheduler/worker_runner.h"

#include "base/cancellation.h"
#include "base/process.h"
#include "base/process_table.h"
#include "protocol/worker_parent.h"
#include "python/environments.h"
#include "qt/tr.h"
#include "scheduler/capacity.h"

#include <QSemaphore>

#include <array>
#include <csignal>

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

namespace trainyard {
namespace {

constexpr int kCancelCheckMs = 50;

QSemaphoreReleaser awaitWorkerSlot()
{
    // At least four, so that a preview need not wait for a long prediction or two.
    static QSemaphore free(std::max(4, availableCpus()));
    do
        throwIfCancelled();
    while (!free.tryAcquire(1, kCancelCheckMs));
    return QSemaphoreReleaser(free);
}

// Unless it has been waited for, it is killed with this object, and so is all that it started.
class WorkerProcess {
public:
    explicit WorkerProcess(const Command& command) : m_pid(startDetached(command, m_output.writeEnd))
    {
        m_output.writeEnd = {};
    }
    WorkerProcess(const WorkerProcess&) = delete;
    WorkerProcess& operator=(const WorkerProcess&) = delete;
    ~WorkerProcess()
    {
        if (m_pid == 0)
            return;
        for (const int descendant : descendantsOf(m_pid))
            ::kill(descendant, SIGKILL);
        ::kill(-m_pid, SIGKILL);
        reap();
    }

    CommandOutcome wait()
    {
        CommandOutcome outcome;
        for (std::array<char, 4096> buffer{};;) {
            throwIfCancelled();
            pollfd watched{m_output.readEnd.get(), POLLIN, 0};
            if (::poll(&watched, 1, kCancelCheckMs) <= 0)
                continue;
            const auto count = ::read(watched.fd, buffer.data(), buffer.size());
            if (count <= 0)
                break;
            outcome.output.append(buffer.data(), static_cast<std::size_t>(count));
        }
        outcome.exitCode = reap();
        return outcome;
    }

private:
    int reap()
    {
        int status = 0;
        while (::waitpid(m_pid, &status, 0) < 0 && errno == EINTR) {
        }
        m_pid = 0;
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    Pipe m_output;
    int m_pid;
};

Strings warningsIn(const std::string& log)
{
    Strings warnings;
    for (const auto& line : split(log, '\n')) {
        if (line.starts_with(kWorkerWarningPrefix))
            warnings.push_back(line.substr(kWorkerWarningPrefix.size()));
    }
    return warnings;
}

} // namespace

Strings runWorker(std::string_view program, const WorkerJob& job, const fs::path& folder,
                  Environment variables)
{
    const QSemaphoreReleaser slot = awaitWorkerSlot();
    const TemporaryPath scratch(folder);
    fs::create_directory(scratch.path());
    writeFile(scratch.path() / "job.json", jsonText(job.toJson()));

    if (program == "trainyard-model")
        variables.merge(downloadSettings(currentEnvironment()));
    variables["OMP_NUM_THREADS"] = toText(job.threads);
    variables[kWorkerParentVariable] = toText(::getpid());
    const CommandOutcome outcome =
        WorkerProcess({{siblingProgram(program), "job.json"}, variables, scratch.path()}).wait();
    if (outcome.exitCode == 0)
        return warningsIn(outcome.output);
    const auto message = ("\n" + outcome.output).find(phrase("\n%1", kWorkerErrorPrefix));
    throw Error(outcome.exitCode == kWorkerBadInputExit ? ErrorCode::BadInput : ErrorCode::Internal,
                message == std::string::npos
                    ? Tr::tr("%1 failed. %2", program, outcome.output)
                    : std::string(trimmed(outcome.output.substr(message + kWorkerErrorPrefix.size()))));
}

} // namespace trainyard
