#include "base/cancellation.h"
#include "base/process_table.h"
#include "scheduler/capacity.h"
#include "scheduler/worker_runner.h"
#include "support/sandbox.h"

#include <csignal>
#include <future>

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace trainyard;

namespace {

std::vector<int> workersOf(int parent)
{
    return processesWithVariable(phrase("TRAINYARD_WORKER_PARENT=%1", parent));
}

bool hasFileOpenIn(int pid, const fs::path& folder)
{
    std::error_code gone;
    for (fs::directory_iterator file(phrase("/proc/%1/fd", pid), gone); file != fs::end(file);
         file.increment(gone)) {
        const fs::path target = fs::read_symlink(*file, gone);
        if (target.native().starts_with(folder.native()))
            return true;
    }
    return false;
}

FileDescriptor connectTo(int port)
{
    FileDescriptor connection(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const sockaddr_in address{AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
    if (::connect(connection.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
        throw systemError("connect to", "the engine");
    return connection;
}

int portOf(const Sandbox& box)
{
    return Workspace::locate(box.workspace).engineAddress().value_or(EngineAddress()).port;
}

} // namespace

class EngineLimitsTest : public QObject {
    Q_OBJECT

private slots:
    void onlyAFewWorkersRunAtOnceAndCancellingEndsThemAll()
    {
        const Sandbox box;
        // Nobody writes to it, so a worker that opens it waits.
        QCOMPARE(::mkfifo(box.path("rows").c_str(), 0600), 0);
        const auto most = static_cast<std::size_t>(std::max(4, availableCpus()));
        std::atomic<bool> cancelled = false;
        std::vector<std::future<std::string>> jobs(most + 3);
        for (auto& job : jobs) {
            job = std::async(std::launch::async, [&] {
                const CancellationScope scope([&] { return cancelled.load(); });
                return errorOf([&] {
                    runWorker("trainyard-table",
                              {.uses = "table.read", .inputs = {{"file", {box.path("rows")}}}}, box.path(""));
                });
            });
        }
        const bool filled = eventually([&] { return workersOf(::getpid()).size() >= most; });
        const std::size_t running = workersOf(::getpid()).size();
        cancelled = true;
        for (auto& job : jobs)
            CHECK_EQUAL(job.get(), Cancelled().what());
        QVERIFY(filled);
        CHECK_EQUAL(running, most);
        CHECK_EQUAL(workersOf(::getpid()).size(), 0);
    }

    void aWorkerEndsWithItsClientAndWithTheEngine()
    {
        const Sandbox box;
        box.copySample("churn");
        CHECK_EQUAL(box.run().at("state"), "succeeded");
        const int engine = box.enginePid();
        const std::string rows = readFile(box.path("churn.csv"));
        for (int copy = 0; copy < 100; ++copy)
            appendToFile(box.path("churn.csv"), rows.substr(rows.find('\n') + 1));
        for (const bool endsEngine : {false, true}) {
            const int client = startDetached({{siblingProgram("trainyard"), "--workspace", box.workspace,
                                               "predict", "churn@champion", "churn.csv"},
                                              box.environment,
                                              box.path("")},
                                             openFile("/dev/null", O_WRONLY));
            // A stopped worker stands for one with much to do.
            int worker = 0;
            QVERIFY(eventually([&] {
                const auto found = workersOf(engine);
                worker = found.empty() ? 0 : found.front();
                return worker != 0 && hasFileOpenIn(worker, box.workspace) && ::kill(worker, SIGSTOP) == 0;
            }));
            if (endsEngine) {
                ::kill(client, SIGSTOP);
                box.killEngine();
            } else {
                ::kill(client, SIGINT);
            }
            const bool ended = eventually([&] { return !isAlive(worker); });
            ::kill(client, SIGKILL);
            QVERIFY2(ended, endsEngine ? "with the engine" : "with the client");
        }
    }

    void idleConnectionsNeitherEndTheEngineNorShutOthersOut()
    {
        const Sandbox box;
        box.execute("/bin/sh", {"-c", R"(ulimit -n 256; exec "$0" --workspace "$1" engine start)",
                                siblingProgram("trainyard"), box.workspace});
        const int engine = box.enginePid();
        std::vector<FileDescriptor> idle(400);
        for (std::size_t i = 0; i < idle.size(); ++i) {
            idle[i] = connectTo(portOf(box));
            if (i % 4 != 0)
                writeAll(idle[i], "GET /api/v1/runs HTTP/1.1\r\n", "the engine");
        }
        CHECK_EQUAL(box.runText("steps: {a: {uses: command, run: ['true']}}").at("state"), "succeeded");
        CHECK_EQUAL(box.enginePid(), engine);
    }

    void aSuspendedEngineIsNamedAndCanBeStopped()
    {
        const Sandbox box;
        const int engine = box.json({"engine", "start"}).at("pid");
        ::kill(engine, SIGSTOP);
        for (const Strings& command : {Strings{"runs", "list"}, Strings{"engine", "status"}}) {
            const Finished refused = box.trainyard(command);
            CHECK_EQUAL(refused.exitCode, 4);
            CHECK_CONTAINS(refused.err, phrase("kill -CONT %1", engine));
        }
        CHECK_CONTAINS(box.trainyard({"engine", "stop"}).out, "The engine has stopped.");
        QVERIFY(eventually([&] { return !isAlive(engine); }));
    }
};

QTEST_GUILESS_MAIN(EngineLimitsTest)
#include "test_engine_limits.moc"
