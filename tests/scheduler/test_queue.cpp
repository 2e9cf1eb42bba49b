#include "support/stand_in_gpus.h"

#include <csignal>

using namespace trainyard;

namespace {

// Each of its steps notes its start and its GPUs, and then waits to be let go.
struct Cluster : Sandbox {
    explicit Cluster(const Json& gpus)
    {
        environment["HERE"] = path("");
        environment["TRAINYARD_CPUS"] = "4";
        environment.erase("CUDA_VISIBLE_DEVICES");
        setStandInGpus(*this, gpus);
        write("step.sh", R"(cd "$HERE"; echo $TRAINYARD_STEP >> starts
echo "$TRAINYARD_GPU_UUIDS of $CUDA_VISIBLE_DEVICES" > $TRAINYARD_STEP$RANK.gpus; sleep 600 & echo $! > $TRAINYARD_STEP$RANK
until [ -e $TRAINYARD_STEP.go ]; do sleep 0.02; done)");
    }

    std::string start(const std::vector<std::pair<std::string, std::string>>& computes) const
    {
        std::string text = "steps:\n";
        for (const auto& [name, compute] : computes)
            text += phrase(
                "  %1: {uses: command, code: step.sh, run: [sh, step.sh], cache: false, compute: {%2}}\n",
                name, compute);
        return runText(text, {"--detach"}).at("id");
    }

    std::string gpusOf(const std::string& process) const
    {
        awaitPid(path(process));
        return std::string(trimmed(readFile(path(process + ".gpus"))));
    }

    bool waits(const std::string& run, const std::string& step, const std::string& reason) const
    {
        return eventually([&] { return json({"runs", "show", run})["steps"][step]["reason"] == reason; });
    }
};

} // namespace

class QueueTest : public QObject {
    Q_OBJECT

private slots:
    void aFilledGpuIsAvoidedUntilItEmpties()
    {
        Json gpus = {standInGpu(0), standInGpu(1), standInGpu(2)};
        gpus[0]["memory"] = 15ULL << 30U;
        Cluster box(gpus);
        box.start({{"ranks", "workers: 2, gpus: 1"}});
        CHECK_EQUAL(box.gpusOf("ranks1"), "GPU-2 of GPU-1,GPU-2");
        const std::string id =
            box.start({{"pools", "pools: {primary: {gpus: 1}, workers: {gpus: 2}, servers: 1}"}});
        QVERIFY(box.waits(id, "pools", "waiting for 3 GPUs: another program has filled GPU 0"));
        gpus[0]["memory"] = 0;
        setStandInGpus(box, gpus);
        QVERIFY(box.waits(id, "pools", "waiting for 3 GPUs, in use by other steps"));
        box.write("ranks.go", "");
        CHECK_EQUAL(box.gpusOf("pools1"), "GPU-1,GPU-2 of GPU-1,GPU-2");
        CHECK_EQUAL(box.gpusOf("pools2"), "of");
        box.write("pools.go", "");
        CHECK_EQUAL(box.json({"runs", "wait", id})["steps"]["pools"]["reason"],
                    "has no outputs, so it always runs");
    }

    void grantsAndPrioritiesSurviveTheEngine()
    {
        Cluster box(Json::array({standInGpu(0)}));
        // The first run waits behind the second, so a new engine must not serve it before it knows of that.
        box.start({{"blocker", "cpus: 4"}});
        awaitPid(box.path("blocker"));
        const std::string low = box.start({{"low", "cpus: 3, gpus: 1"}});
        const std::string others = box.start(
            {{"middle", "cpus: 3, gpus: 1, priority: 1"}, {"high", "cpus: 3, gpus: 1, priority: 2"}});
        QVERIFY(box.waits(others, "high", "waiting for 3 CPUs, in use by other steps"));
        box.write("blocker.go", "");
        awaitPid(box.path("high"));
        box.killEngine();

        QVERIFY(box.waits(low, "low", "waiting for 1 GPU, in use by other steps"));
        const Json status = box.json({"engine", "status"});
        CHECK_EQUAL(Json({status["cpus_in_use"], status["gpus_in_use"], status["queued_steps"]}), {3, 1, 2});
        for (const auto* name : {"low.go", "middle.go", "high.go"})
            box.write(name, "");
        CHECK_EQUAL(box.json({"runs", "wait", low})["steps"]["low"]["reason"],
                    "has no outputs, so it always runs");
        CHECK_EQUAL(readFile(box.path("starts")), "blocker\nhigh\nmiddle\nlow\n");
    }

    void aGpuIsGivenAgainOnlyWhenItsOrphansAreKilled()
    {
        const Cluster box(Json::array({standInGpu(0)}));
        const std::string id = box.start({{"second", "gpus: 1"}, {"first", "gpus: 1, priority: 1"}});
        const int orphan = awaitPid(box.path("first"));
        const int agent = readAgentRecord(Workspace::locate(box.workspace).processFiles(id, "first", 1, 0))
                              .start.value_or(AgentStart())
                              .pid;
        QVERIFY(agent > 0);
        ::kill(agent, SIGKILL);
        CHECK_EQUAL(box.gpusOf("second"), "GPU-0 of GPU-0");
        QVERIFY(!isAlive(orphan));
    }

    void theDoctorChecksTheMachine()
    {
        Cluster box(Json::array());
        box.environment["TRAINYARD_CUDA_WORKER"] = box.path("absent");
        const Finished healthy = box.trainyard({"doctor"});
        QVERIFY2(healthy.exitCode == 0, healthy.out.c_str());
        CHECK_CONTAINS(healthy.out, "The NVIDIA driver finds no GPU.");
        CHECK_EQUAL(box.json({"doctor", "--nccl"})["checks"].back(),
                    {{"name", "NCCL"}, {"ok", false}, {"detail", "There is no GPU to check."}});

        box.trainyard({"engine", "stop"});
        setStandInGpus(box, {standInGpu(0), standInGpu(1)});
        const Finished result = box.trainyard({"doctor", "--nccl"});
        QCOMPARE(result.exitCode, 1);
        CHECK_CONTAINS(result.out, "0: Stand-in GPU, 1: Stand-in GPU");
        CHECK_CONTAINS(result.out, "trainyard-cuda");

        box.environment["TRAINYARD_CUDA_WORKER"] = siblingProgram("simulated-worker");
        const Json report = box.json({"doctor"});
        CHECK_EQUAL(report["checks"].back(),
                    {{"name", "NCCL"}, {"ok", true}, {"detail", "all-reduce is exact on 2 GPUs"}});
        box.environment["SIMULATED_GPU"] = R"({"fault": {"kind": "wrong", "rank": 1, "at": 2}})";
        CHECK_CONTAINS(box.trainyard({"doctor"}).out, "All-reduce gave wrong sums");
    }
};

QTEST_GUILESS_MAIN(QueueTest)
#include "test_queue.moc"
