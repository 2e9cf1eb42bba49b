#include "support/sandbox.h"

#include <array>
#include <csignal>

using namespace trainyard;

namespace {

// Runs train.py as a user would who has activated that environment.
struct Project : Sandbox {
    Project(const Strings& setup, const std::string& script)
    {
        const std::string prefix(trimmed(execute(sourceFolder() / "packaging/setup.sh", setup).out));
        environment["PATH"] = phrase("%1/bin:%2", prefix, environment["PATH"]);
        environment["HERE"] = path("");
        write("train.py", script);
    }

    Json start(const std::string& launcher, const std::string& settings, const Strings& flags = {}) const
    {
        return runText(
            phrase(
                R"(steps: {s: {uses: command, code: train.py, outputs: {o: value}, run: [%1python, train.py, "${{ outputs.o }}"], %2}})",
                launcher, settings),
            flags);
    }

    Json valueOf(const Json& run) const
    {
        const Json& outputs = run.at("steps").at("s").at("outputs");
        return outputs.empty() ? Json(trainyard({"runs", "logs", "latest", "s"}).out)
                               : outputs.at("o").at("value");
    }
};

constexpr auto kHorovodScript = R"(
import json, os, sys
import torch, horovod.torch as hvd

hvd.init()
model = torch.nn.Linear(1, 1, bias=False)
torch.nn.init.constant_(model.weight, hvd.rank())
hvd.broadcast_parameters(model.state_dict(), root_rank=0)
optimizer = hvd.DistributedOptimizer(torch.optim.SGD(model.parameters(), lr=1), model.named_parameters())
model(torch.tensor([hvd.rank() + 1.0])).backward()
optimizer.step()
if os.environ["TRAINYARD_ATTEMPT"] == "1":
    print(os.getpid(), file=open(os.environ["HERE"] + str(hvd.rank()), "w"), flush=True)
    while True:
        hvd.barrier()
if hvd.rank() == 0:
    json.dump([hvd.size(), model.weight.item()], open(sys.argv[1], "w"))
)";

// Importing MXNet turns a process whose DMLC_ROLE says so into the scheduler or a server.
constexpr auto kMxnetScript = R"(
import json, sys
import mxnet as mx

store = mx.kv.create("dist_sync")
weight = mx.nd.zeros(1)
store.init(0, weight)
store.set_optimizer(mx.optimizer.SGD(learning_rate=1))
store.push(0, mx.nd.array([store.rank + 1]))
store.pull(0, out=weight)
result = [store.num_workers, weight.asscalar().item()]
if store.rank == 0:
    with open(sys.argv[1], "w") as file:
        json.dump(result, file)
)";

} // namespace

class FrameworksTest : public QObject {
    Q_OBJECT

private slots:
    void horovodAveragesGradientsAndItsStoppedRankIsNamed()
    {
        const Project box({"conda", "horovod"}, kHorovodScript);
        box.start("horovodrun, ", "retries: 1, hang_timeout: 500ms, compute: {workers: 2}", {"--detach"});
        const std::array pids = {awaitPid(box.path("0")), awaitPid(box.path("1"))};
        ::kill(pids[1], SIGSTOP);
        const Json run = box.json({"runs", "wait", "latest"});
        CHECK_EQUAL(box.valueOf(run), {2, -1.5});
        CHECK_CONTAINS(run["steps"]["s"]["reason"], "rank 1 hung");
        QVERIFY(std::ranges::none_of(pids, isAlive));
    }

    void psLiteSumsGradientsOnItsServers()
    {
        const Project box({"python", "mxnet"}, kMxnetScript);
        for (const auto* compute : {"compute: {workers: 2, strategy: parameter-server}",
                                    "compute: {pools: {primary: 1, workers: 2, servers: 2}}"})
            CHECK_EQUAL(box.valueOf(box.start("", compute)), {2, -3});
    }
};

QTEST_GUILESS_MAIN(FrameworksTest)
#include "test_frameworks.moc"
