#include "support/tracking.h"

#include <array>
#include <csignal>
#include <set>

using namespace trainyard;

namespace {

// Its step `s` runs a shell script, which reaches the test's folder through $HERE.
struct Project : Sandbox {
    Project(const std::string& settings, const std::string& script)
    {
        environment["HERE"] = path("");
        write("step.sh", script);
        write("pipeline.yaml",
              phrase("steps:\n  s: {uses: command, code: step.sh, run: [sh, step.sh], %1}\n", settings));
    }

    Json step() const { return run().at("steps").at("s"); }
    Json finish() const { return json({"runs", "wait", "latest"}).at("steps").at("s"); }

    // What `env -0` wrote to that file.
    Json variables(const std::string& file) const
    {
        Json values = Json::object();
        for (const auto& assignment : split(readFile(path(file)), '\0'))
            values[assignment.substr(0, assignment.find('='))] = assignment.substr(assignment.find('=') + 1);
        return values;
    }
};

std::string pick(const Json& variables, const Strings& names)
{
    Strings values;
    for (const auto& name : names)
        values.push_back(variables.value(name, "-"));
    return join(values, " ");
}

constexpr auto kDdpScript = R"(
import json, os, signal, sys
import torch, torch.distributed as dist

dist.init_process_group("gloo")
rank, size = dist.get_rank(), dist.get_world_size()
torch.manual_seed(0)
x, y = torch.randn(8, 3), torch.randn(8, 1)
alone = torch.nn.Linear(3, 1)
model = torch.nn.Linear(3, 1)
model.load_state_dict(alone.state_dict())
checkpoint, first = os.environ["AIP_CHECKPOINT_DIR"] + "last.pt", 0
if os.path.exists(checkpoint):
    first, weights = torch.load(checkpoint)
    model.load_state_dict(weights)
ddp = torch.nn.parallel.DistributedDataParallel(model)

def step(network, rows):
    network.zero_grad()
    torch.nn.functional.mse_loss(network(x[rows]), y[rows]).backward()
    for weight in network.parameters():
        weight.data -= 0.1 * weight.grad

for number in range(first, 10):
    if rank == 1 and number == 4 and os.environ["TORCHELASTIC_RESTART_COUNT"] == "0":
        raise RuntimeError("a bad batch")
    step(ddp, slice(rank, None, size))
    if rank == 0:
        torch.save((number + 1, model.state_dict()), checkpoint)
    dist.barrier()
for number in range(10):
    step(alone, slice(None))
if rank == 0:
    json.dump({"first": first, "same": torch.allclose(model.weight, alone.weight, atol=1e-6)}, open(sys.argv[1], "w"))
dist.destroy_process_group()
)";

} // namespace

class GroupsTest : public QObject {
    Q_OBJECT

private slots:
    void workersGetTorchrunsVariables()
    {
        const Project box("retries: 2, compute: {workers: 2}", R"(env -0 > "$HERE/$RANK")");
        const Json step = box.step();
        QVERIFY(!step.contains("roles"));
        CHECK_EQUAL(pick(box.variables("1"), {"LOCAL_RANK", "GROUP_RANK", "ROLE_RANK", "ROLE_NAME",
                                              "WORLD_SIZE", "LOCAL_WORLD_SIZE", "GROUP_WORLD_SIZE",
                                              "ROLE_WORLD_SIZE", "TORCHELASTIC_RESTART_COUNT",
                                              "TORCHELASTIC_MAX_RESTARTS", "OMP_NUM_THREADS", "TF_CONFIG"}),
                    "1 0 1 default 2 2 1 2 0 2 1 -");
        const Strings shared{"MASTER_PORT", "TORCHELASTIC_RUN_ID", "AIP_CHECKPOINT_DIR", "AIP_MODEL_DIR"};
        CHECK_EQUAL(pick(box.variables("0"), shared), pick(box.variables("1"), shared));
    }

    void aStockDdpScriptResumesAfterARankFails()
    {
        const Sandbox box;
        box.write("train.py", kDdpScript);
        const Json run = box.runText(phrase(R"(steps:
  s: {uses: command, code: train.py, run: [%1, train.py, "${{ outputs.o }}"], outputs: {o: value}, retries: 1, compute: {workers: 2}})",
                                            jsonText(box.pytorchPython().native())));
        CHECK_EQUAL(member(member(run["steps"]["s"]["outputs"], "o"), "value"),
                    {{"first", 4}, {"same", true}});
        CHECK_EQUAL(
            fieldOfEach(clientOf(box)->callUntyped({.path = {"runs", "latest", "steps", "s", "attempts"}}),
                        "reason")[0],
            "rank 1 exited with code 1: RuntimeError: a bad batch (train.py, line 26)");
    }

    void poolsLookLikeAVertexClusterAndEndWithThePrimary()
    {
        const Project box(
            "grace: 300ms, outputs: {m: model}, inputs: {training: rows.file}, "
            "compute: {pools: {primary: 1, workers: 2, servers: 1, evaluator: {env: {RANK: own}}}}}\n"
            "  rows: {uses: file, with: {path: rows.csv}",
            R"sh(env -0 > "$HERE/$RANK"; touch "ready$RANK"
case $TRAINYARD_ROLE in
primary) until [ "$(ls ready* | wc -l)" = 5 ]; do sleep 0.02; done; cp "$AIP_TRAINING_DATA_URI" "${AIP_MODEL_DIR}seen" ;;
server | evaluator) sleep 600 ;;
esac)sh");
        box.write("rows.csv", "a,b\n");
        const Json step = box.step();
        CHECK_EQUAL(Json({step["state"], step["workers"], step.contains("warnings")}),
                    {"succeeded", 5, false});
        CHECK_EQUAL(step["roles"], Strings{"primary", "worker", "worker", "server", "evaluator"});
        CHECK_EQUAL(readFile(plainText(step["outputs"]["m"]["path"]) + "/seen"), "a,b\n");

        const Strings names{"DMLC_ROLE",  "DMLC_NUM_WORKER", "DMLC_NUM_SERVER",
                            "WORLD_SIZE", "LOCAL_RANK",      "AIP_DATA_FORMAT"};
        CHECK_EQUAL(pick(box.variables("0"), names), "scheduler 2 1 4 0 csv");
        CHECK_EQUAL(pick(box.variables("3"), names), "server 2 1 4 0 csv");
        CHECK_EQUAL(pick(box.variables("own"), names), "- - - - - csv");
        const Json vertex = Json::parse(pick(box.variables("2"), {"CLUSTER_SPEC"}));
        const Json tensorFlow = Json::parse(pick(box.variables("own"), {"TF_CONFIG"}));
        CHECK_EQUAL(vertex["task"], {{"type", "workerpool1"}, {"index", 1}});
        CHECK_EQUAL(tensorFlow["task"], {{"type", "evaluator"}, {"index", 0}});
        const Json& cluster = vertex["cluster"];
        CHECK_EQUAL(tensorFlow["cluster"], {{"chief", cluster["workerpool0"]},
                                            {"worker", cluster["workerpool1"]},
                                            {"ps", cluster["workerpool2"]}});
        const Json addresses = cluster.flatten();
        CHECK_EQUAL(std::set<Json>(addresses.begin(), addresses.end()).size(), 5);
    }

    void aServerThatFailsEarlyFailsTheStepAndALateOneOnlyWarns()
    {
        const Project box("compute: {workers: 2, strategy: parameter-server}",
                          R"(case $DMLC_ROLE in server) exit 4 ;; *) sleep 600 ;; esac)");
        CHECK_EQUAL(box.step()["reason"], "rank 2 (server) exited with code 4");
        box.write("step.sh", R"sh(records=$(dirname "$TRAINYARD_METRICS")
[ $DMLC_ROLE = server ] || exit 0
until grep -q code "$records/0.agent" && grep -q code "$records/1.agent"; do sleep 0.02; done; exit 4)sh");
        const Json step = box.step();
        CHECK_EQUAL(Json({step["state"], step["warnings"][0]}),
                    {"succeeded", "rank 2 (server) exited with code 4 as the step ended"});
    }

    void aRankThatOnlyLostItsPeerIsNotBlamed()
    {
        const Project box("compute: {workers: 2}",
                          R"sh(if [ $RANK = 0 ]; then echo Connection closed by peer; exit 1; fi
until grep -q code "$(dirname "$TRAINYARD_METRICS")/0.agent"; do sleep 0.02; done; exit 7)sh");
        CHECK_EQUAL(box.step()["reason"], "rank 1 exited with code 7");
    }

    void aStoppedRankIsNamedAndTheGroupStartsAgain()
    {
        const Project box("retries: 1, hang_timeout: 500ms, compute: {workers: 3}",
                          R"([ $TRAINYARD_ATTEMPT = 2 ] && exit; echo $$ > "$HERE/$RANK"; exec sleep 600)");
        box.run({"--detach"});
        const std::array pids = {awaitPid(box.path("0")), awaitPid(box.path("1")), awaitPid(box.path("2"))};
        ::kill(pids[1], SIGSTOP);
        const Json step = box.finish();
        CHECK_EQUAL(step["state"], "succeeded");
        CHECK_CONTAINS(step["reason"], phrase("attempt 1 failed: rank 1 hung: its process %1", pids[1]));
        CHECK_CONTAINS(box.trainyard({"runs", "show", "latest"}).out, "rank 1 was stopped by a signal");
        QVERIFY(std::ranges::none_of(pids, isAlive));
    }

    void aRetriedRunFindsItsCheckpointsOnOtherWorkersUnlessTheCodeChanged()
    {
        const Project box("compute: {workers: 2}", R"([ $RANK = 0 ] || exit 0
echo $WORLD_SIZE >> "$AIP_CHECKPOINT_DIR/sizes"; cp "$AIP_CHECKPOINT_DIR/sizes" "$HERE"; echo "$AIP_CHECKPOINT_DIR" > "$HERE/folder"
[ -e "$HERE/mended" ])");
        const auto sizesAfter = [&](const Strings& command) {
            box.trainyard(command);
            return replaced(readFile(box.path("sizes")), "\n", "");
        };
        const Strings retry{"runs", "retry", "latest"};
        const auto folder = [&] { return fs::path(trimmed(readFile(box.path("folder")))); };
        CHECK_EQUAL(sizesAfter({"run", "pipeline.yaml"}), "2");
        const fs::path ofFirstRun = folder();
        const std::string first = box.json({"runs", "show", "latest"})["id"];
        CHECK_EQUAL(sizesAfter({"run", "pipeline.yaml"}), "2");
        box.replaceIn("pipeline.yaml", "workers: 2", "workers: 3");
        CHECK_EQUAL(sizesAfter(retry), "23");
        box.replaceIn("step.sh", "echo $WORLD_SIZE", "echo x$WORLD_SIZE");
        CHECK_EQUAL(sizesAfter(retry), "x3");
        box.write("mended", "");
        CHECK_EQUAL(sizesAfter(retry), "x3x3");
        QVERIFY(fs::exists(folder() / "sizes"));

        QVERIFY(fs::exists(ofFirstRun));
        box.trainyard({"runs", "delete", first});
        QVERIFY(eventually([&] { return !fs::exists(ofFirstRun); }));
    }

    void aVertexJobFileRunsAndIsCached()
    {
        const Sandbox box;
        box.write("job.json", R"({"workerPoolSpecs": [
  {"replicaCount": "1", "pythonPackageSpec": {"executorImageUri": "example.test/cpu", "pythonModule": "trainer.task", "args": ["--rate=0.1"]}},
  {"replicaCount": "2", "containerSpec": {"command": ["true"]}}]})");
        CHECK_CONTAINS(box.trainyard({"validate", "job.json"}).err, "trainer: No such file");
        box.write("trainer/task.py", R"(import json, os, sys
spec = json.loads(os.environ["CLUSTER_SPEC"])
open(os.path.join(os.environ["AIP_MODEL_DIR"], "m"), "w").write(f"{sys.argv[1]} {len(spec['cluster']['workerpool1'])}"))");
        const Finished result = box.trainyard({"run", "job.json", "--json"});
        CHECK_CONTAINS(result.err, "note: The image example.test/cpu is not used");
        CHECK_EQUAL(readFile(plainText(result.json()["steps"]["job"]["outputs"]["model"]["path"]) + "/m"),
                    "--rate=0.1 2");
        CHECK_EQUAL(box.json({"plan", "job.json"})["steps"]["job"]["cached"], true);
    }
};

QTEST_GUILESS_MAIN(GroupsTest)
#include "test_groups.moc"
