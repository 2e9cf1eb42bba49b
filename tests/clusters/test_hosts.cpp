#include "clusters/cluster_box.h"
#include "protocol/depot_wire.h"
#include "support/stand_in_gpus.h"
#include "support/wheels.h"

using namespace trainyard;

namespace {

const std::string kConfig = ClusterBox::folder() / "ssh_config";

} // namespace

class HostsTest : public QObject {
    Q_OBJECT

private slots:
    void aFailedTestNamesItsCause()
    {
        const ClusterBox box;
        const auto tested = [&](const Strings& settings) {
            Strings add{"targets", "add", "other", "--ssh-config", kConfig};
            add.insert(add.end(), settings.begin(), settings.end());
            box.trainyard(add);
            const Finished test = box.trainyard({"targets", "test", "other"});
            return phrase("%1 %2", test.exitCode, test.out);
        };
        QVERIFY(tested({"--ssh", "behind"}).starts_with("0 "));
        CHECK_CONTAINS(tested({"--ssh", "absent@one"}), "Cannot log in");
        CHECK_CONTAINS(tested({"--ssh", "ssh://one:1"}), "Connection refused");
        CHECK_CONTAINS(tested({"--ssh", "one", "--folder", "/proc/none"}), "Cannot write");
        CHECK_CONTAINS(tested({"--ssh", "one", "--setup", "module load nothing"}),
                       "module: command not found");
        CHECK_CONTAINS(box.outcome(box.start(replaced(box.pipelineOf("true"), "far", "other"))),
                       "module: command not found");
        CHECK_CONTAINS(tested({"--ssh", "stranger"}), "Its key is unknown");
        CHECK_CONTAINS(box.outcome(box.start(replaced(box.pipelineOf("true"), "far", "other"))),
                       "Its key is unknown");
        const Finished doctor = box.trainyard({"doctor"});
        QCOMPARE(doctor.exitCode, 1);
        CHECK_CONTAINS(doctor.out, "Its key is unknown");
    }

    void eachNodeBuildsTheEnginesLock()
    {
        ClusterBox box;
        addWheel(box, "alpha", "1.0");
        fs::copy(box.path("wheels"), box.shared("wheels"));
        box.environment["XDG_CACHE_HOME"] = box.workspace.parent_path() / "cache";
        box.environment["UV_PYTHON"] = "/usr/bin/python3";
        const std::string requirements =
            phrase("requirements: [--no-index, -f %1, alpha]", box.shared("wheels"));
        CHECK_EQUAL(box.outcome(box.start(replaced(box.pipelineOf("true", requirements), "far", "local"))),
                    "succeeded");
        addWheel(box, "alpha", "2.0");
        fs::copy(box.path("wheels/alpha-2.0-py3-none-any.whl"), box.shared("wheels"));
        const std::string run =
            box.start(box.pipelineOf("python -c 'import alpha; print(alpha.version)' >$SHARED/rank$RANK",
                                     requirements, "workers: 2, nodes: 2"));
        CHECK_EQUAL(box.outcome(run), "succeeded");
        CHECK_CONTAINS(box.log(run), "Building a Python");
        CHECK_EQUAL(readFile(box.shared("rank0")) + readFile(box.shared("rank1")), "1.0\n1.0\n");
    }

    void stepsWaitForRoomAndForADrainedTarget()
    {
        const ClusterBox box;
        const std::string first =
            box.start(box.pipelineOf("echo ready; await go", {}, "cpus: 4096, workers: 2, nodes: 2"));
        QVERIFY(eventually([&] { return box.log(first).find("ready") != std::string::npos; }));
        const std::string second = box.start(box.pipelineOf("true"));
        QVERIFY(eventually([&] { return box.step(second).at("reason") == "waiting for room on far"; }));
        CHECK_CONTAINS(box.trainyard({"targets", "remove", "far"}).err, "Steps are running");
        box.trainyard({"targets", "drain", "far"});
        box.killEngine();
        writeFile(box.shared("go"), {});
        CHECK_EQUAL(box.outcome(first), "succeeded");
        CHECK_CONTAINS(plainText(box.step(second).at("reason")), "drained");
        box.trainyard({"targets", "resume", "far"});
        CHECK_EQUAL(box.outcome(second), "succeeded");
        CHECK_CONTAINS(box.outcome(box.start(box.pipelineOf("true", {}, "workers: 3, nodes: 3"))),
                       "needs 3 nodes");
        CHECK_CONTAINS(box.outcome(box.start(box.pipelineOf("true", {}, "gpus: 1"))), "needs 1 GPUs");
    }

    void eachNodeGetsItsHostsGpusAndReportsOnThem()
    {
        const fs::path driver = ClusterBox::folder() / "driver";
        const auto removal = qScopeGuard([&] { removeTree(driver); });
        fs::copy(siblingProgram("stand-in"), driver);
        Json filled = standInGpu(0);
        filled["memory"] = filled["memory_total"];
        writeFile(driver / "gpus.json", jsonText({{"gpus", {filled, standInGpu(1)}}}));
        const ClusterBox box;
        const std::string run = box.start(
            box.pipelineOf("echo $CUDA_VISIBLE_DEVICES; await go", {}, "workers: 2, nodes: 2, gpus: 1"));
        QVERIFY(eventually(
            [&] { return box.json({"metrics", run, "work", "trainyard/gpu_power@GPU-1"}).is_array(); }));
        CHECK_EQUAL(box.json({"hosts"}).size(), 3);
        writeFile(box.shared("go"), {});
        CHECK_EQUAL(box.outcome(run), "succeeded");
        CHECK_CONTAINS(box.log(run), "GPU-1");
    }

    void aHostGetsEachInputOnceAndKeepsNoJob()
    {
        const ClusterBox box;
        box.trainyard({"targets", "add", "far", "--ssh", "one", "--ssh-config", kConfig, "--folder",
                       box.shared("depot")});
        box.write("data", "rows");
        const auto inode = [&](const std::string& script) {
            const Json run = box.runText(phrase(R"(
steps:
  data: {uses: file, with: {path: data}}
  work: {uses: command, inputs: {data: data.file}, run: [sh, -c, '%1', "${{ inputs.data }}"], compute: {target: far}})",
                                                script));
            return box.log(run.at("id")) + plainText(run.at("state"));
        };
        CHECK_EQUAL(inode("stat -c %i.%y $0"), inode("stat -c %i.%y $0; true"));
        QVERIFY(!fs::exists(box.shared("depot/runs")));
        CHECK_EQUAL(inode("chmod u+w $0; echo more >> $0; cat $0"), "rowsmore\nsucceeded");
        CHECK_EQUAL(inode("cat $0"), "rowssucceeded");
    }

    void mlflowsClientLogsThereEvenWhileTheEngineIsAway()
    {
        const ClusterBox box;
        box.addTarget({"--setup", "export TRAINYARD_RELAY_PATIENCE=5"});
        box.write("log.py", R"py(
import mlflow, os, pathlib, time
shared = pathlib.Path(os.environ["SHARED"])
mlflow.set_experiment("far")
with mlflow.start_run():
    mlflow.log_param("rate", 0.1)
    mlflow.log_metric("loss", 3, step=0)
    mlflow.log_text("early", "notes/early.txt")
    assert pathlib.Path(mlflow.artifacts.download_artifacts(mlflow.get_artifact_uri("notes/early.txt"))).read_text() == "early"
    print("ready")
    while not (shared / "go").exists():
        time.sleep(0.1)
    for step in range(1, 50):
        mlflow.log_metric("loss", 1 / step, step=step)
    with mlflow.start_run(nested=True, run_name="inner"):
        mlflow.log_param("fold", 2)
    mlflow.log_text("late", "late.txt")
(shared / "done").touch()
)py");
        const std::string run = box.start(
            replaced(box.pipelineOf(phrase("MLFLOW_DISABLE_TELEMETRY=true %1/python/bin/python log.py",
                                           ClusterBox::folder())),
                     "code: work.sh", "code: [work.sh, log.py]"));
        QVERIFY(eventually([&] {
            return box.log(run).find("ready") != std::string::npos || box.step(run).at("state") == "failed";
        }));
        CHECK_EQUAL(box.json({"metrics", run, "work", "loss"}).size(), 1);
        box.trainyard({"engine", "stop"});
        writeFile(box.shared("go"), {});
        QVERIFY2(eventually([&] { return fs::exists(box.shared("done")); }), box.outcome(run).c_str());
        CHECK_EQUAL(box.outcome(run), "succeeded");
        CHECK_EQUAL(box.json({"metrics", run, "work", "loss"}).size(), 50);
        CHECK_CONTAINS(jsonText(box.json({"runs", "show", run})), "late.txt");
        const Json inner = box.json({"runs", "list"}).at(0);
        CHECK_EQUAL(inner.at("name"), "inner");
        CHECK_CONTAINS(jsonText(box.json({"runs", "show", inner.at("id")})), "fold");
    }

    void aHostWithAnOldCLibraryRunsTheWorkers()
    {
        const Sandbox plain;
        const Finished found =
            plain.execute("sh", {"-c", R"(ls -d "$0"/*/sysroot/lib64)", TRAINYARD_AGENT_TOOLCHAIN});
        if (found.exitCode != 0)
            QSKIP("This build has no old C library.");
        const ClusterBox box;
        const fs::path root = box.shared("root");
        box.execute("sh",
                    {"-ec", R"(mkdir -p "$0/lib64" "$0/proc" "$0/dev" "$0/tmp"; cp -a "$1"/*.so* "$0/lib64")",
                     root, std::string(trimmed(found.out))});
        // The node starts in a root that has only glibc 2.28.
        const std::string setup = phrase(
            R"(exec() { command exec unshare --mount sh -ec 'for folder in /proc /dev /tmp; do mount --rbind $folder $0$folder; done; exec chroot $0 "$@"' %1 "$@"; })",
            root);
        box.trainyard({"targets", "add", "far", "--ssh", "one", "--ssh-config", kConfig, "--setup", setup});
        const Json report = box.json({"targets", "test", "far"});
        QVERIFY2(report.at("ok") == true, jsonText(report).c_str());
        box.write("latin.csv", "name\n\xe9t\xe9\n");
        const Json run = box.runText("steps: {read: {uses: table.read, with: {path: latin.csv, encoding: "
                                     "windows-1252}, compute: {target: far}}}");
        QVERIFY2(run["state"] == "succeeded", jsonText(run).c_str());
        CHECK_EQUAL(box.table(run["steps"]["read"]["outputs"]["table"]["path"])["name"], Strings{"été"});
    }

    void whatIsNoLongerNeededLeavesTheHost()
    {
        const ClusterBox box;
        const fs::path depot = box.shared("depot");
        box.trainyard({"targets", "add", "far", "--ssh", "one", "--ssh-config", kConfig, "--folder", depot});
        const auto stored = [&] { return stampsBelow(depot / "artifacts").size(); };
        const std::string run = box.start(box.pipelineOf("echo ready; await never"));
        QVERIFY(eventually([&] { return box.log(run) == "ready\n"; }));
        box.execute("sh", {ClusterBox::folder() / "cut"});
        box.trainyard({"runs", "cancel", run});
        box.execute("sh", {ClusterBox::folder() / "mend"});
        QVERIFY(eventually([&] { return !fs::exists(depot / "runs") && !box.killNode(0); }));

        QCOMPARE(stored(), 1U);
        box.execute("sh", {"-c", R"(touch -d '16 days ago' "$0"/used/*)", depot});
        box.trainyard({"engine", "stop"});
        CHECK_EQUAL(box.outcome(box.start(box.pipelineOf("true"))), "succeeded");
        QVERIFY(eventually([&] { return stored() == 1; }));
        CHECK_EQUAL(box.outcome(box.start(box.pipelineOf("true"))), "succeeded");
    }

    void parameterServersWorkAcrossHosts()
    {
        const ClusterBox box;
        box.copySample("churn");
        box.replaceIn("pipeline.yaml", "epochs: 30,", "epochs: 3,");
        box.replaceIn("pipeline.yaml", "{workers: 2}",
                      "{workers: 2, nodes: 2, strategy: parameter-server, servers: 2, target: local}");
        const Json here = box.run({"--until", "train"});
        box.replaceIn("pipeline.yaml", "target: local", "target: far");
        const std::string run = box.run({"--until", "train", "--force", "train"}).at("id");
        CHECK_EQUAL(box.outcome(run), "succeeded");
        CHECK_EQUAL(box.step(run, "train")["outputs"]["model"]["digest"],
                    here["steps"]["train"]["outputs"]["model"]["digest"]);
    }

    void aLaptopUsesAnEngineElsewhereAndMayThenBeClosed()
    {
        const ClusterBox server;
        Sandbox laptop;
        laptop.environment["ONLY_HERE"] = "leaked";
        const Finished connected =
            laptop.trainyard({"connect", "login", "--ssh-config", kConfig, "--program",
                              siblingProgram("trainyard"), "--remote-workspace", server.workspace});
        QVERIFY2(connected.exitCode == 0, connected.err.c_str());
        laptop.write("own.sh", phrase("until [ -e '%1' ]; do sleep 0.1; done; echo \"done $ONLY_HERE\"",
                                      server.shared("go")));
        const std::string run =
            laptop.runText("steps: {work: {uses: command, code: own.sh, run: [sh, own.sh]}}", {"--detach"})
                .at("id");
        fs::remove(laptop.path("own.sh"));
        server.trainyard({"engine", "stop"});
        writeFile(server.shared("go"), {});
        CHECK_EQUAL(laptop.json({"runs", "wait", run}).at("state"), "succeeded");
        CHECK_EQUAL(server.log(run), "done \n");
        CHECK_EQUAL(laptop.enginePid(), 0);

        const std::string url = server.json({"engine", "start"}).at("url");
        const auto connectWith = [&](const std::string& token) {
            return laptop.execute(
                "sh", {"-c", R"(echo "$1" | "$0" connect login --ssh-config "$2" --port "$3")",
                       siblingProgram("trainyard"), token, kConfig, url.substr(url.rfind(':') + 1)});
        };
        CHECK_CONTAINS(connectWith("wrong").err, "unknown or revoked");
        CHECK_CONTAINS(
            connectWith(server.json({"tokens", "add", "guest", "--role", "viewer"}).at("token")).out,
            "as guest (viewer)");
        CHECK_EQUAL(laptop.trainyard({"runs", "logs", run, "work"}).out, "done \n");
        CHECK_CONTAINS(laptop.trainyard({"runs", "cancel", run}).err, "takes the role runner");
        laptop.trainyard({"disconnect"});
        CHECK_EQUAL(laptop.json({"runs", "list"}), Json::array());
    }
};

QTEST_GUILESS_MAIN(HostsTest)
#include "test_hosts.moc"
