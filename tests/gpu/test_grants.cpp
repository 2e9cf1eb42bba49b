#include "features/endpoints/serving_box.h"
#include "support/stand_in_gpus.h"

using namespace trainyard;

namespace {

// A machine with stand-in GPUs, on which the built-in steps compute through the simulated device.
struct GpuBox : Sandbox {
    explicit GpuBox(const Json& gpus)
    {
        environment["HERE"] = path("");
        environment["TRAINYARD_CPUS"] = "16";
        environment["TRAINYARD_CUDA_WORKER"] = siblingProgram("simulated-worker");
        environment.erase("CUDA_VISIBLE_DEVICES");
        setStandInGpus(*this, gpus);
        write("hold.sh",
              R"(cd "$HERE"; echo "${CUDA_VISIBLE_DEVICES-all} $TRAINYARD_GPU_MEMORY" > $TRAINYARD_STEP.sees
echo $$ > $TRAINYARD_STEP.pid; until [ -e $TRAINYARD_STEP.go ]; do sleep 0.02; done)");
    }

    std::string start(const std::string& name, const std::string& compute) const
    {
        return runText(
                   phrase("steps: {%1: {uses: command, code: hold.sh, run: [sh, hold.sh], compute: {%2}}}",
                          name, compute),
                   {"--detach"})
            .at("id");
    }

    std::string seenBy(const std::string& name, const std::string& compute) const
    {
        start(name, compute);
        awaitPid(path(name + ".pid"));
        return std::string(trimmed(readFile(path(name + ".sees"))));
    }

    bool holds(int count) const
    {
        trainyard({"engine", "start"});
        return eventually([&] { return json({"engine", "status"})["gpus_in_use"] == count; });
    }

    void awaitReading() const
    {
        QVERIFY(eventually([&] { return !json({"hosts"}).empty(); }));
    }

    std::string churnOnGpus() const
    {
        copySample("churn");
        replaceIn("pipeline.yaml", "epochs: 30, batch_size: 64", "epochs: 2, batch_size: 256");
        replaceIn("pipeline.yaml", "{workers: 2}", "{workers: 2, gpus: 1}");
        replaceIn("pipeline.yaml", "uses: model.evaluate",
                  "uses: model.evaluate\n    compute: {gpu_memory: 2GB}");
        return path("pipeline.yaml");
    }
};

} // namespace

class GrantsTest : public QObject {
    Q_OBJECT

private slots:
    void aStepSeesOnlyWhatIsItsOwnOrFree()
    {
        Json gpus = {standInGpu(0), standInGpu(1), standInGpu(2)};
        GpuBox box(gpus);
        CHECK_EQUAL(box.seenBy("none", "gpus: 0"), "");
        CHECK_EQUAL(box.seenBy("one", "gpus: 1"), "GPU-0");
        CHECK_EQUAL(box.seenBy("silent", ""), "GPU-1,GPU-2");

        gpus[2]["processes"] = {awaitPid(box.path("silent.pid"))};
        setStandInGpus(box, gpus);
        QVERIFY(box.holds(2));
        box.killEngine();
        QVERIFY(box.holds(2));
        CHECK_EQUAL(box.seenBy("share", "gpu_memory: 8GB"), "GPU-1 8000000000");
        CHECK_EQUAL(box.seenBy("beside", "gpu_memory: 8GB"), "GPU-1 8000000000");
        CHECK_EQUAL(box.seenBy("late", ""), "");
        box.write("silent.go", "");
        CHECK_EQUAL(box.seenBy("after", "gpus: 1"), "GPU-2");
    }

    void slicesOfACardAreGpus()
    {
        Json card = standInGpu(0);
        for (const char* uuid : {"MIG-a1", "MIG-b2"})
            card["slices"].push_back(
                {{"uuid", uuid}, {"name", "Stand-in MIG 1g.10gb"}, {"memory", 0}, {"memory_total", 1e10}});
        GpuBox box(Json::array({card}));
        box.environment["CUDA_VISIBLE_DEVICES"] = "MIG-b2";
        CHECK_EQUAL(box.seenBy("chosen", "gpus: 1"), "MIG-b2");
        box.environment.erase("CUDA_VISIBLE_DEVICES");
        CHECK_EQUAL(box.seenBy("other", "gpus: 1"), "MIG-a1");
        CHECK_CONTAINS(box.json({"runs", "wait", box.start("both", "workers: 2, gpus: 1")})["reason"],
                       "MIG slices cannot work together");
    }

    void aDriverThatLoadsLaterIsSeen()
    {
        GpuBox box(Json::array());
        box.write("gpus.json", "");
        box.awaitReading();
        setStandInGpus(box, Json::array({standInGpu(0)}));
        QVERIFY(eventually([&] { return box.json({"hosts"})[0]["gpus"].size() == 1; }));
    }

    void whatCannotWorkIsRefusedBeforeAnyStepRuns()
    {
        Json old = standInGpu(0);
        old["capability"] = 37;
        GpuBox box({old, standInGpu(1)});
        box.churnOnGpus();
        CHECK_CONTAINS(box.run({"--until", "train"})["reason"], "compute capability 3.7");

        box.trainyard({"engine", "stop"});
        box.environment["TRAINYARD_CUDA_WORKER"] = box.path("absent");
        box.awaitReading();
        box.trainyard({"targets", "add", "far", "--ssh", "ssh://127.0.0.1:1"});
        for (const char* place : {"gpus: 1}", "gpus: 1, target: far}"}) {
            box.replaceIn("pipeline.yaml", "gpus: 1}", place);
            for (const char* command : {"plan", "run"})
                CHECK_CONTAINS(box.trainyard({command, "pipeline.yaml"}).err,
                               "The step train cannot run. The built-in steps need Trainyard's CUDA worker");
        }
        CHECK_EQUAL(box.json({"runs", "list"}).size(), 1);
    }

    void aModelIsTrainedEvaluatedAndServedOnGrantedGpus()
    {
        const GpuBox box({standInGpu(0), standInGpu(1)});
        box.churnOnGpus();
        const Json run = box.run({"-p", "min_auc=0"});
        QVERIFY2(run["state"] == "succeeded", jsonText(run).c_str());
        for (const char* step : {"train", "evaluate"})
            CHECK_CONTAINS(box.trainyard({"runs", "logs", "latest", step}).out, "simulated GPU: {\"launches");

        CHECK_EQUAL(box.seenBy("step", "gpus: 1"), "GPU-0");
        const Json endpoint = deployed(box, {"churn", "churn@1", "--gpu", "true"});
        const std::string waiting = box.start("next", "gpus: 1");
        const int replica = firstVersion(box, endpoint).at("pids").at(0);
        CHECK_CONTAINS(readFile(phrase("/proc/%1/environ", replica)), "CUDA_VISIBLE_DEVICES=GPU-1");
        box.killEngine();
        QVERIFY(box.holds(2));
        CHECK_EQUAL(box.json({"runs", "show", waiting})["steps"]["next"]["state"], "queued");
        box.trainyard({"endpoints", "delete", "churn"});
        awaitPid(box.path("next.pid"));
        CHECK_CONTAINS(readFile(box.path("next.sees")), "GPU-1");
    }

    void theUserReadsTheFailingRanksOwnError()
    {
        GpuBox box({standInGpu(0), standInGpu(1)});
        box.environment["SIMULATED_GPU"] = R"({"fault": {"kind": "error", "rank": 1, "at": 5}})";
        box.churnOnGpus();
        CHECK_CONTAINS(box.run()["reason"], "rank 1 exited with code 1: CUDA error: uncorrectable ECC error");
    }
};

QTEST_GUILESS_MAIN(GrantsTest)
#include "test_grants.moc"
