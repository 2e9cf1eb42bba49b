#include "base/process_table.h"
#include "clusters/cluster_box.h"
#include "protocol/depot_wire.h"

using namespace trainyard;

namespace {

constexpr auto kResumingScript = R"sh(
[ "$TRAINYARD_ATTEMPT" = 1 ] || exec grep halfway "$AIP_CHECKPOINT_DIR/state"
[ "$RANK" != 0 ] || echo halfway > "$AIP_CHECKPOINT_DIR/state"
await never)sh";

// Whether one has reached the engine.
bool hasCheckpoint(const ClusterBox& box, const std::string& run, const std::string& step = "work")
{
    return !stampsBelow(box.workspace / "runs" / run / (step + ".checkpoints")).empty();
}

} // namespace

// What every kind of target must do. with.sh chooses the kind.
class LaunchersTest : public QObject {
    Q_OBJECT

private slots:
    void passesItsOwnTest()
    {
        const ClusterBox box;
        const Json report = box.json({"targets", "test", "far"});
        QVERIFY2(report.at("ok") == true, jsonText(report).c_str());
    }

    void movesFilesBothWays()
    {
        ClusterBox box;
        box.environment["ONLY_HERE"] = "leaked";
        box.execute("sh",
                    {"-c", R"(printf 'open sesame' | "$0" secrets set key)", siblingProgram("trainyard")});
        box.write("notes/a b.txt", "it's $(here)");
        box.write("tool.sh", "#!/bin/sh\ncat \"$1/a b.txt\" > \"$2\"; cp \"$0\" \"$3/tool\"; echo \"$KEY "
                             "${#KEY} $ONLY_HERE.\"");
        fs::permissions(box.path("tool.sh"), fs::perms::owner_all);
        const Json run = box.runText(R"(
params: {where: far}
steps:
  notes: {uses: file, with: {path: notes}}
  work: {uses: command, code: tool.sh, inputs: {notes: notes.file}, outputs: {copy: file, kit: folder}, secrets: {KEY: key},
         run: [./tool.sh, "${{ inputs.notes }}", "${{ outputs.copy }}", "${{ outputs.kit }}"], compute: {target: "${{ params.where }}"}}
)");
        CHECK_EQUAL(box.outcome(run.at("id")), "succeeded");
        const Json& outputs = run["steps"]["work"]["outputs"];
        CHECK_EQUAL(readFile(plainText(outputs["copy"]["path"])), "it's $(here)");
        CHECK_EQUAL(box.execute("test", {"-x", plainText(outputs["kit"]["path"]) + "/tool"}).exitCode, 0);
        CHECK_EQUAL(box.log(run.at("id")), "*** 11 .\n");
    }

    void theNodeChecksWhatACachedResultRead()
    {
        const ClusterBox box;
        if (ClusterBox::kind() == "kubernetes")
            QSKIP("Each pod has new copies of its image's files.");
        const auto outcome = [&] {
            const Json work =
                box.runText(R"(steps: {work: {uses: command, outputs: {o: file}, compute: {target: far},
                env: {SHARED: )" +
                            jsonText(box.shared("").native()) + R"(},
                run: [sh, -c, 'cat "$SHARED/rows" > "$0"', "${{ outputs.o }}"]}})")["steps"]["work"];
            return phrase("%1 %2 (%3)", plainText(work.at("state")),
                          readFile(plainText(work["outputs"]["o"]["path"])), plainText(work.at("reason")));
        };
        writeFile(box.shared("rows"), "1");
        CHECK_CONTAINS(outcome(), "succeeded 1");
        CHECK_CONTAINS(outcome(), "cached 1");
        writeFile(box.shared("rows"), "2");
        CHECK_EQUAL(outcome(), phrase("succeeded 2 (%1 changed)", box.shared("rows")));
    }

    void runsAProjectsCommandAndKeepsWhatItWrote()
    {
        const ClusterBox box;
        box.write("data/rows.csv", "1\n");
        box.write(".env", "KEY=1\n");
        box.write("train.sh", "[ ! -e .env ] || exit 3\n"
                              "[ ! -e outputs/last ] || exec cat data/rows.csv outputs/last\n"
                              "mkdir outputs; echo 2 >> data/rows.csv; echo 3 > outputs/last; exit 1\n");
        const Finished failed = box.trainyard({"run", "--target", "far", "--", "sh", "train.sh"});
        CHECK_CONTAINS(failed.err, "1 other files (2 B): data 2 B");
        CHECK_CONTAINS(failed.out, "main left 2 files");
        CHECK_CONTAINS(box.trainyard({"runs", "retry", "latest"}).out, "1\n2\n3\n");
        CHECK_CONTAINS(box.trainyard({"run", "--target", "far", "--", "wc", "-l", "data/rows.csv"}).out,
                       "1 data/rows.csv");

        const std::string run = box.start(box.pipelineOf("echo 4 > last.ckpt; echo begun; await never"));
        QVERIFY(eventually([&] { return box.log(run) == "begun\n"; }));
        box.trainyard({"runs", "cancel", run});
        box.trainyard({"runs", "files", run, "work", "-o", "back"});
        CHECK_EQUAL(readFile(box.path("back/last.ckpt")), "4\n");
    }

    void reportsAFailureAsThisMachineWould()
    {
        const ClusterBox box;
        const Json work = box.runText(box.pipelineOf("echo broken; exit 7"))["steps"]["work"];
        CHECK_EQUAL(work.at("reason"), "exited with code 7");
        CHECK_EQUAL(work.at("log_tail"), Strings{"broken"});
        CHECK_EQUAL(work.at("attempts"), 1);
    }

    void outlivesItsConnectionAndItsEngineWithEveryPointOnce()
    {
        const ClusterBox box;
        const std::string run = box.start(box.pipelineOf(R"sh(
echo started >> "$SHARED/starts"
report() { for i in $(seq $1 $2); do echo "{\"step\": $i, \"x\": $i}" >> "$TRAINYARD_METRICS"; echo $i; done; }
report 1 100; await cut; report 101 200; touch "$SHARED/reported"; await end; report 201 300)sh"));
        const auto points = [&] { return box.json({"metrics", run, "work", "x"}); };
        QVERIFY(eventually([&] { return points().size() == 100; }));
        QVERIFY(
            eventually([&] { return box.json({"metrics", run, "work", "trainyard/memory"}).is_array(); }));

        QCOMPARE(box.execute("sh", {ClusterBox::folder() / "cut"}).exitCode, 0);
        writeFile(box.shared("cut"), {});
        const bool noticed = eventually([&] {
            return plainText(box.step(run).at("reason")).starts_with("Cannot reach") &&
                   fs::exists(box.shared("reported"));
        });
        const Json meanwhile = box.step(run);
        QCOMPARE(box.execute("sh", {ClusterBox::folder() / "mend"}).exitCode, 0);
        QVERIFY2(noticed, jsonText(meanwhile).c_str());
        CHECK_EQUAL(meanwhile.at("state"), "running");

        // As if it had died just after submitting, so that the next one submits again.
        box.killEngine();
        QVERIFY(fs::remove(box.workspace / "runs" / run / "work.1/part-0.json"));
        QVERIFY(eventually([&] { return points().size() == 200; }));
        writeFile(box.shared("end"), {});
        CHECK_EQUAL(box.outcome(run), "succeeded");
        Json expected;
        std::string lines;
        for (int step = 1; step <= 300; ++step) {
            expected.push_back({step, step});
            lines += phrase("%1\n", step);
        }
        Json found;
        for (const auto& point : points())
            found.push_back({point.at("step"), point.at("value")});
        CHECK_EQUAL(found, expected);
        CHECK_EQUAL(box.log(run), lines);
        CHECK_EQUAL(readFile(box.shared("starts")), "started\n");
    }

    void cancellingEndsItsProcesses()
    {
        const ClusterBox box;
        const std::string run =
            box.start(box.pipelineOf("trap 'echo leaving; exit 1' TERM; echo ready; await never"));
        QVERIFY(eventually([&] { return box.log(run) == "ready\n"; }));
        box.trainyard({"runs", "cancel", run});
        QVERIFY(box.outcome(run).starts_with("cancelled"));
        CHECK_CONTAINS(box.log(run), "leaving");
        CHECK_EQUAL(processesWithVariable("TRAINYARD_RUN=" + run).size(), 0);
    }

    void twoNodesFindEachOther()
    {
        const ClusterBox box;
        const std::string run = box.start(box.pipelineOf(R"sh(
if [ "$RANK" = 0 ]; then busybox nc -l -p "$MASTER_PORT" -e sh -c 'read word; echo "$word" > heard; echo ok'; cat heard
else until echo "node $GROUP_RANK, local $LOCAL_RANK of $WORLD_SIZE" | busybox nc "$MASTER_ADDR" "$MASTER_PORT" | grep ok; do sleep 0.2; done
fi)sh",
                                                         {}, "workers: 2, nodes: 2"));
        CHECK_EQUAL(box.outcome(run), "succeeded");
        CHECK_CONTAINS(box.log(run), "node 1, local 0 of 2");
    }

    void aLostNodeCostsNoRetryAndAllResumeFromTheCheckpoint()
    {
        const ClusterBox box;
        const std::string run = box.start(box.pipelineOf(kResumingScript, {}, "workers: 2, nodes: 2"));
        QVERIFY(eventually([&] { return hasCheckpoint(box, run) && box.killNode(1); }));
        CHECK_EQUAL(box.outcome(run), "succeeded");
        CHECK_EQUAL(box.step(run).at("attempts"), 2);
    }

    void aPausedStepGetsItsFilesBack()
    {
        const ClusterBox box;
        const std::string run = box.start(box.pipelineOf(R"sh(
for file in here "$AIP_CHECKPOINT_DIR/state" "$AIP_MODEL_DIR/weights"; do echo "$TRAINYARD_ATTEMPT" >> "$file"; done
[ "$TRAINYARD_ATTEMPT" = 2 ] || { echo waiting; await never; }
cat here "$AIP_CHECKPOINT_DIR/state")sh",
                                                         "outputs: {model: folder}"));
        QVERIFY(eventually([&] { return box.log(run).find("waiting") != std::string::npos; }));
        CHECK_EQUAL(box.json({"runs", "pause", run}).at("state"), "paused");
        box.json({"runs", "resume", run});
        CHECK_EQUAL(box.outcome(run), "succeeded");
        QVERIFY2(box.log(run).ends_with("1\n2\n1\n2\n"), box.log(run).c_str());
        CHECK_EQUAL(readFile(plainText(box.step(run)["outputs"]["model"]["path"]) + "/weights"), "1\n2\n");
    }

    void theChurnNetworkMatchesTheLocalResultThoughANodeIsKilled()
    {
        if (ClusterBox::kind() != "ssh" && ClusterBox::kind() != "slurm")
            QSKIP("The other systems run the same node program, and have a training of their own below.");
        const ClusterBox box;
        box.copySample("churn");
        box.replaceIn("pipeline.yaml", "epochs: 30,", "epochs: 120, checkpoint_every: 1,");
        const Json here = box.run();
        box.replaceIn("pipeline.yaml", "{workers: 2}", "{workers: 2, nodes: 2, target: far}");
        box.replaceIn("pipeline.yaml", "{table: load.table}",
                      "{table: load.table}\n    compute: {target: far}");
        const std::string run = box.run({"--no-cache", "--detach"}).at("id");
        QVERIFY(eventually([&] { return box.step(run, "train").at("state") != "pending"; }));
        QVERIFY(eventually([&] {
            return hasCheckpoint(box, run, "train") || box.step(run, "train").at("state") == "failed";
        }));
        QVERIFY2(box.killNode(1), box.outcome(run).c_str());
        CHECK_EQUAL(box.outcome(run), "succeeded");
        CHECK_EQUAL(box.step(run, "train").at("attempts"), 2);
        CHECK_CONTAINS(box.log(run, "train"), "Resum");
        CHECK_EQUAL(box.step(run, "train")["outputs"]["model"]["digest"],
                    here["steps"]["train"]["outputs"]["model"]["digest"]);
    }

    void whatNodesLogAndWriteAllArrives()
    {
        const ClusterBox box;
        const std::string run = box.start(box.pipelineOf(R"sh(
call() { busybox wget -qO- --header "Authorization: Bearer ${3:-$MLFLOW_TRACKING_TOKEN}" --post-data "$2" "$MLFLOW_TRACKING_URI/api/2.0/mlflow/$1"; }
id=$(call runs/create '{}' | sed 's/.*"run_id":"\([^"]*\)".*/\1/')
call runs/log-parameter '{"run_id": "'$id'", "key": "rank'$RANK'", "value": "here"}'
! call runs/create '{}' stolen 2>/dev/null
echo $RANK > "$AIP_MODEL_DIR/weights"; echo same > "$AIP_MODEL_DIR/config"; echo $RANK > "$AIP_CHECKPOINT_DIR/shard$RANK")sh",
                                                         {}, "workers: 2, nodes: 2"));
        CHECK_EQUAL(box.outcome(run), "succeeded");
        const std::string shown = box.trainyard({"runs", "show", run, "--json"}).out;
        for (const char* logged : {"rank0", "rank1"})
            CHECK_CONTAINS(shown, logged);
        const std::string files = box.trainyard({"runs", "files", run, "work"}).out;
        for (const char* name : {"AIP_CHECKPOINT_DIR/shard0", "AIP_CHECKPOINT_DIR/shard1"})
            CHECK_CONTAINS(files, name);
        // Nodes that share a folder write to one file.
        if (ClusterBox::kind() == "ssh" || ClusterBox::kind() == "kubernetes") {
            CHECK_CONTAINS(files, "node-1/model/weights");
            CHECK_CONTAINS(box.step(run)["warnings"][0], "Several nodes wrote weights,");
        }
    }

    void aKubeflowComponentRunsThere()
    {
        const ClusterBox box;
        const Json run = box.runText(R"(
schemaVersion: 2.1.0
pipelineInfo: {name: far}
components:
  comp-where: {executorLabel: exec-where, outputDefinitions: {parameters: {node: {parameterType: STRING}}}}
deploymentSpec:
  executors:
    exec-where:
      container:
        image: localhost/shell:1
        command: [sh, -c, 'printf "node $TRAINYARD_NODE$LD_PRELOAD" > "$0"; case $LD_LIBRARY_PATH in *programs*) exit 1; esac']
        args: ["{{$.outputs.parameters['node'].output_file}}"]
root: {dag: {tasks: {where: {componentRef: {name: comp-where}, taskInfo: {name: where}}}}}
)",
                                     {"--target", "far", "--no-containers"});
        QVERIFY2(run["state"] == "succeeded", jsonText(run).c_str());
        CHECK_EQUAL(run["steps"]["where"]["outputs"]["node"]["value"], "node 0");
    }

    void aJobThatIsTooLargeEnds()
    {
        if (ClusterBox::kind() != "ray")
            QSKIP("The others refuse it, or say why it waits.");
        const ClusterBox box;
        box.addTarget({"--patience", "2s"});
        CHECK_CONTAINS(box.outcome(box.start(box.pipelineOf("true", {}, "workers: 3, nodes: 3"))),
                       "which has 2 of the 3 nodes");
    }

    void aStockDdpScriptRunsOnTwoWorkers()
    {
        if (ClusterBox::kind() != "ray")
            QSKIP("Only Ray's nodes see this machine's PyTorch.");
        const ClusterBox box;
        box.write("ddp.py", R"py(
import torch, torch.distributed as dist
dist.init_process_group("gloo")
model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(1, 1, bias=False))
model(torch.tensor([[1.0 + 2 * dist.get_rank()]])).sum().backward()
print("gradient", model.module.weight.grad.item())
dist.barrier()
dist.destroy_process_group()
)py");
        const std::string run = box.start(phrase("steps:\n  work: {uses: command, code: ddp.py, run: ['%1', "
                                                 "ddp.py], compute: {target: far, workers: 2, nodes: 2}}",
                                                 box.pytorchPython()));
        CHECK_EQUAL(box.outcome(run), "succeeded");
        CHECK_CONTAINS(box.log(run), "gradient 2.0");
    }
};

QTEST_GUILESS_MAIN(LaunchersTest)
#include "test_launchers.moc"
