#include "workers/agent/agent.h"

#include "base/clock.h"
#include "base/process_table.h"
#include "base/text.h"
#include "protocol/container_labels.h"
#include "protocol/growth_marks.h"
#include "protocol/node_files.h"
#include "workers/agent/depot_server.h"
#include "workers/agent/masked_log.h"
#include "workers/agent/node.h"
#include "workers/agent/python_setup.h"
#include "workers/agent/samplers.h"
#include "workers/agent/stack_sampler.h"
#include "workers/agent/step_program.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <thread>

#include <fcntl.h>
#include <malloc.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace trainyard {
namespace {

using Clock = std::chrono::steady_clock;

Clock::time_point after(double seconds)
{
    return Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

// On threads of their own, because a failing driver or py-spy can block for long.
void startSampling(const ProcessFiles& files, double started, const std::string& marker)
{
    std::thread([files, started, marker] {
        constexpr std::chrono::milliseconds kGlanceInterval(100);
        // A step of a few seconds gets a curve too.
        constexpr double kDenseSeconds = 4;
        for (FamilySampler sampler(started, marker);;) {
            std::ofstream(files.readings(), std::ios::app) << jsonText(sampler.sample()) + "\n";
            for (int glances = now() - started < kDenseSeconds ? 3 : 10; glances > 0; --glances) {
                std::this_thread::sleep_for(kGlanceInterval);
                sampler.glance();
            }
        }
    }).detach();
    std::thread([files, started, marker] {
        for (StackSampler sampler(files, started, std::bind_front(ownFamily, marker));; sampler.look())
            std::this_thread::sleep_for(std::chrono::seconds(1));
    }).detach();
}

[[noreturn]] void watchHost()
{
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (HostSampler sampler;; std::this_thread::sleep_for(std::chrono::seconds(2))) {
        if (std::puts(jsonText(sampler.sample()).c_str()) < 0 || std::fflush(stdout) != 0)
            std::_Exit(0);
    }
}

class Supervisor {
public:
    Supervisor()
    {
        sigemptyset(&m_signals);
        for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP, SIGPIPE})
            sigaddset(&m_signals, signal);
        ::sigprocmask(SIG_BLOCK, &m_signals, nullptr);
        // Descendants that detach themselves are re-parented to the agent, so none can be missed.
        ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    }

    ProcessExit run(char** arguments, const ProcessFiles& files, double timeout, double grace)
    {
        if (!preparePython(files))
            return m_exit;
        MaskedLog& log = m_log.emplace(files.log());
        StepProgram program(arguments);
        const std::string id = environmentValue(kMarkerVariable);
        const std::string marker = program.startsContainers() ? phrase("%1=%2", kMarkerVariable, id) : "";
        bool signalledFromOutside = false;
        // The log closes its own copy, and the program may have to be started again.
        FileDescriptor output(::fcntl(log.input().get(), F_DUPFD_CLOEXEC, 0));
        m_program = program.start(output);
        log.start();
        const double started = now();
        // A step that is over at once needs no thread, and never loads NVML.
        auto samplingStarts = after(0.4);
        GrowthRecorder growth(files);

        const auto deadline = timeout > 0 ? after(timeout) : Clock::time_point::max();
        while (reap() && m_program != 0 && m_exit.stopped == StopCause::None) {
            growth.note();
            if (Clock::now() >= samplingStarts) {
                samplingStarts = Clock::time_point::max();
                startSampling(files, started, marker);
            }
            if (program.halt() != CallMonitor::Halt::None)
                handleHalt(program, output);
            else if (Clock::now() >= deadline)
                m_exit.stopped = StopCause::Timeout;
            else if (const int signal = nextSignal(after(GrowthRecorder::kIntervalSeconds));
                     signal == SIGTERM || signal == SIGINT)
                std::tie(m_exit.stopped, signalledFromOutside) =
                    std::pair(StopCause::Asked, signal == SIGTERM);
        }
        // The scheduler has given a grace time of its own, and kills when that is over.
        constexpr double kLongestGrace = 3600;
        endDescendants(signalledFromOutside && environmentValue(kSchedulerKillsVariable) == "1"
                           ? std::max(grace, kLongestGrace)
                           : grace);
        if (program.startsContainers() && !m_exit.succeeded())
            removeContainers(kMarkerVariable, id);
        output = {};
        program.saveObservations(files.reads());
        log.finish();
        growth.note();
        return m_exit;
    }

private:
    // Returns whether the program can start. Its timeout does not count this time.
    bool preparePython(const ProcessFiles& files)
    {
        const PythonSetup python;
        if (python.needsBuilding()) {
            m_program = python.startBuilding(openFile(files.log(), O_WRONLY | O_CREAT | O_APPEND));
            while (reap() && m_program != 0 && m_exit.stopped == StopCause::None) {
                if (const int signal = nextSignal(after(1)); signal == SIGTERM || signal == SIGINT)
                    m_exit.stopped = StopCause::Asked;
            }
            endDescendants(0);
            if (m_exit.stopped != StopCause::None || !m_exit.succeeded())
                return false;
            m_exit = {};
        }
        python.activate();
        return true;
    }

    void handleHalt(StepProgram& program, const FileDescriptor& log)
    {
        using Halt = CallMonitor::Halt;
        const Halt halt = program.halt();
        endDescendants(0);
        if (halt == Halt::SecondTorchrun || halt == Halt::SecondLauncher) {
            writeAll(
                log,
                halt == Halt::SecondTorchrun
                    ? "trainyard: the torchrun of this machine's first worker starts all of them.\n"
                    : "trainyard: the script runs a launcher that starts its own workers. Leave `workers` "
                      "out, or make the launcher the command.\n",
                "the log");
            m_exit = {.code = halt == Halt::SecondTorchrun ? 0 : 1, .time = now()};
            return;
        }
        if (halt == Halt::NeedsPrivileges)
            writeAll(log,
                     "trainyard: starting again unobserved, since a program needs privileges. With "
                     "TRAINYARD_OBSERVE=0 it starts that way.\n",
                     "the log");
        program.dropInterception();
        m_program = program.start(log);
    }

    int nextSignal(Clock::time_point deadline) const
    {
        using namespace std::chrono;
        const auto left = std::clamp<nanoseconds>(deadline - Clock::now(), 0s, 1h);
        const timespec limit{duration_cast<seconds>(left).count(), (left % 1s).count()};
        return ::sigtimedwait(&m_signals, nullptr, &limit);
    }

    // Returns whether any child is left.
    bool reap()
    {
        int status = 0;
        pid_t ended = 0;
        while ((ended = ::waitpid(-1, &status, WNOHANG)) > 0) {
            if (ended != m_program)
                continue;
            m_program = 0;
            m_exit.code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
            m_exit.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
            m_exit.time = now();
        }
        return ended == 0;
    }

    void endDescendants(double grace)
    {
        if (!reap())
            return;
        for (const int pid : descendantsOf(::getpid())) {
            ::kill(pid, SIGTERM);
            ::kill(pid, SIGCONT);
        }
        const auto deadline = after(grace);
        while (reap() && Clock::now() < deadline)
            nextSignal(deadline);
        // Repeated, because a process may fork between the listing and the signal.
        while (reap()) {
            for (const int pid : descendantsOf(::getpid()))
                ::kill(pid, SIGKILL);
            nextSignal(after(0.05));
        }
    }

    sigset_t m_signals{};
    pid_t m_program = 0;
    ProcessExit m_exit;
    std::optional<MaskedLog> m_log;
};

} // namespace

int agentMain(int argc, char** argv)
{
    try {
        if (argc == 2 && std::string_view(argv[1]) == "--watch-host")
            watchHost();
        if (argc == 3 && std::string_view(argv[1]) == "--serve")
            return serveDepot(argv[2]);
        if (argc == 3 && std::string_view(argv[1]) == "--node")
            return runNode(argv[2]);
        const auto timeout = argc > 4 ? parseNumber(argv[2]) : std::nullopt;
        const auto grace = argc > 4 ? parseNumber(argv[3]) : std::nullopt;
        if (!timeout || !grace)
            throw badInput("usage: trainyard-agent STEM TIMEOUT_SECONDS GRACE_SECONDS PROGRAM [ARGUMENT...]");

        // An arena for each thread would cost a short step more than it saves.
        ::mallopt(M_ARENA_MAX, 1);
        Supervisor supervisor;
        const ProcessFiles files{argv[1]};
        const auto record = openFile(files.record(), O_WRONLY | O_CREAT | O_APPEND);
        // A twin holds the lock only until its start line is written.
        ::flock(record.get(), LOCK_EX);
        if (::lseek(record.get(), 0, SEEK_END) > 0)
            return 0;
        writeAll(record, recordLine(AgentStart{::getpid(), processIdentity(::getpid())}), files.record());
        ::flock(record.get(), LOCK_UN);

        writeAll(record, recordLine(supervisor.run(argv + 4, files, *timeout, *grace)), files.record());
        // The sampling thread may be inside the driver.
        std::_Exit(0);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

} // namespace trainyard
