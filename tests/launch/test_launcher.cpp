#include "launch/local_launcher.h"
#include "support/sandbox.h"

#include <csignal>

using namespace trainyard;
using Phase = ProcessStatus::Phase;

namespace {

// The contract that every launcher must keep.
struct Fixture {
    explicit Fixture(const std::string& script, double timeout = 0)
        : process{randomHex(12),
                  {box.path("0")},
                  {{"sh", "-c", script}, box.environment, box.path("")},
                  timeout,
                  0.3}
    {
        launcher->submit(process, [] {});
    }

    static std::unique_ptr<Launcher> makeLauncher()
    {
        return std::make_unique<LocalLauncher>(siblingProgram("trainyard-agent"));
    }

    ProcessStatus awaitEnd(bool stopping = false)
    {
        ProcessStatus status;
        const bool ended = eventually([&] {
            if (stopping)
                launcher->stop(process);
            return (status = launcher->status(process)).phase != Phase::Running;
        });
        return ended ? status : ProcessStatus();
    }

    Sandbox box;
    ProcessSpec process;
    std::unique_ptr<Launcher> launcher = makeLauncher();
};

// A descendant that ignores SIGTERM, in a session of its own, whose parent is gone.
constexpr auto kDaemon = R"((setsid sh -c 'trap "" TERM; echo $$ > daemon; exec sleep 600' &) ; )";

} // namespace

class LauncherTest : public QObject {
    Q_OBJECT

private slots:
    void reportsTheExitCodeAndBothStreams()
    {
        Fixture job("echo out; echo err >&2; exit 7");
        CHECK_EQUAL(job.awaitEnd().exit.code, 7);
        CHECK_EQUAL(readFile(job.process.files.log()), "out\nerr\n");
    }

    void reportsTheSignal() { CHECK_EQUAL(Fixture("kill -USR1 $$").awaitEnd().exit.signal, SIGUSR1); }

    void submittingAgainStartsNothing()
    {
        Fixture job("echo started >> starts; until [ -e go ]; do sleep 0.02; done");
        auto successor = Fixture::makeLauncher();
        successor->submit(job.process, [] {});
        job.launcher->submit(job.process, [] {});
        job.box.write("go", "");
        QVERIFY(job.awaitEnd().exit.succeeded());
        job.launcher.swap(successor);
        QCOMPARE(job.awaitEnd().phase, Phase::Exited);
        CHECK_EQUAL(readFile(job.box.path("starts")), "started\n");
    }

    void stopAsksFirstThenLeavesNoDescendantAndSparesOthers()
    {
        Fixture bystander("echo $$ > pid; exec sleep 600");
        Fixture job(std::string(kDaemon) +
                    "trap 'echo asked; exit 0' TERM; echo $$ > pid; while :; do sleep 0.02; done");
        const int daemon = awaitPid(job.box.path("daemon"));
        awaitPid(job.box.path("pid"));
        QCOMPARE(job.awaitEnd(true).exit.stopped, StopCause::Asked);
        CHECK_CONTAINS(readFile(job.process.files.log()), "asked");
        QVERIFY(!isAlive(daemon));
        QVERIFY(isAlive(awaitPid(bystander.box.path("pid"))));
        CHECK_EQUAL(bystander.awaitEnd(true).exit.signal, SIGTERM);
    }

    void leftoversOfAFinishedProcessAreEnded()
    {
        Fixture job(std::string(kDaemon) + "until [ -s daemon ]; do sleep 0.02; done");
        QVERIFY(job.awaitEnd().exit.succeeded());
        QVERIFY(!isAlive(awaitPid(job.box.path("daemon"))));
    }

    void timeoutEndsTheProcess()
    {
        QCOMPARE(Fixture("sleep 600", 0.1).awaitEnd().exit.stopped, StopCause::Timeout);
    }

    void aKilledAgentIsLostAndItsOrphansAreEnded()
    {
        Fixture job(std::string(kDaemon) + "echo $PPID > agent; exec sleep 600");
        const int daemon = awaitPid(job.box.path("daemon"));
        ::kill(awaitPid(job.box.path("agent")), SIGKILL);
        QCOMPARE(job.awaitEnd().phase, Phase::Lost);
        QVERIFY(eventually([&] { return !isAlive(daemon); }));
    }

    void aReusedProcessIdIsNotSignalled()
    {
        Fixture stranger("echo $$ > pid; exec sleep 600");
        const int pid = awaitPid(stranger.box.path("pid"));
        const ProcessSpec stale{"stale", {stranger.box.path("stale")}};
        writeFile(stale.files.record(), recordLine(AgentStart{pid, "an earlier boot/1"}));
        stranger.launcher->stop(stale);
        QCOMPARE(stranger.launcher->status(stale).phase, Phase::Lost);
        ::kill(pid, SIGVTALRM);
        CHECK_EQUAL(stranger.awaitEnd().exit.signal, SIGVTALRM);
    }

    void theAgentNeedsOnlyTheCLibrary()
    {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("The sanitizers bring libraries of their own.");
#endif
        const std::string libraries = Sandbox().execute("ldd", {siblingProgram("trainyard-agent")}).out;
        CHECK_CONTAINS(libraries, "libc.so");
        for (const auto& line : split(trimmed(libraries), '\n')) {
            const auto name = trimmed(line);
            QVERIFY2(name.starts_with("libc.so") || name.starts_with("libm.so") ||
                         name.starts_with("libdl.so") || name.starts_with("libpthread.so") ||
                         name.starts_with("linux-vdso") || name.starts_with("/lib"),
                     line.c_str());
        }
    }
};

QTEST_GUILESS_MAIN(LauncherTest)
#include "test_launcher.moc"
