#include "base/process_table.h"
#include "support/tracking.h"

#include <csignal>

using namespace trainyard;

namespace {

std::string trainingOn(const std::string& compute, int epochs)
{
    return phrase(R"(version: 1
steps:
  load: {uses: table.read, with: {path: churn.csv}}
  train:
    uses: train.network
    inputs: {train: load.table}
    with: {target: churn, epochs: %1, batch_size: 512, seed: 1}
    compute: %2
    retries: 1
)",
                  epochs, compute);
}

double lastLoss(const Json& run)
{
    return run.at("steps").at("train").at("metrics").at("loss");
}

} // namespace

class DistributedTrainingTest : public QObject {
    Q_OBJECT

private slots:
    void everySynchronousStrategyGivesOneWorkersResult()
    {
        const Sandbox box;
        box.copySample("churn");
        const double alone = lastLoss(box.runText(trainingOn("{workers: 1}", 2)));
        for (const auto* compute : {"{workers: 3}", "{workers: 2, strategy: parameter-server, servers: 2}",
                                    "{workers: 2, strategy: reduction-server}"}) {
            const Json run = box.runText(trainingOn(compute, 2));
            CHECK_EQUAL(fieldOfSteps(run).at("train"), "succeeded");
            QVERIFY2(std::abs(lastLoss(run) - alone) < 1e-4, compute);
        }
    }

    void aPreemptedJobResumesAndItsCurveHasEachStepOnce()
    {
        const Sandbox box;
        box.copySample("churn");
        const Json whole = box.runText(trainingOn("{workers: 2}", 300));
        const Json id = box.run({"--detach", "--force", "train"}).at("id");
        const ProcessFiles rank = Workspace::locate(box.workspace).processFiles(id, "train", 1, 1);
        const fs::path metrics = Workspace::locate(box.workspace).processFiles(id, "train", 1, 0).metrics();
        QVERIFY(eventually([&] { return readRange(metrics, 0, 4096).find("loss") != std::string::npos; }));
        ::kill(descendantsOf(readAgentRecord(rank).start.value_or(AgentStart{INT_MAX}).pid).at(0), SIGTERM);

        const Json resumed = box.json({"runs", "wait", id});
        CHECK_EQUAL(fieldOfSteps(resumed, "attempts").at("train"), 2);
        CHECK_CONTAINS(fieldOfSteps(resumed, "reason").at("train"), "rank 1 was killed by signal 15");
        CHECK_EQUAL(fieldOfSteps(resumed, "outputs").at("train"), fieldOfSteps(whole, "outputs").at("train"));
        QVERIFY(pointsOf(box, id, "train", "loss", {"--attempt", "2"}).at(0).at(0) > 1);
        QVERIFY(pointsOf(box, id, "train", "loss") == pointsOf(box, whole.at("id"), "train", "loss"));
    }

    void aRetryResumesOnOtherWorkers()
    {
        const Sandbox box;
        box.copySample("churn");
        const Json id =
            box.runText("params: {workers: 2}\n" + trainingOn("{workers: '${{ params.workers }}'}", 1000),
                        {"--detach"})
                .at("id");
        QVERIFY(eventually([&] { return pointsOf(box, id, "train", "loss").is_array(); }));
        box.trainyard({"runs", "cancel", id});
        const Json again = box.json({"runs", "retry", id, "-p", "workers=1"});
        CHECK_EQUAL(fieldOfSteps(again, "workers").at("train"), 1);
        CHECK_CONTAINS(box.trainyard({"runs", "logs", again.at("id"), "train"}).out, "Resuming after step");
    }

    void aLoneLastRowSuitsAModuleAndLoneRowsThroughoutGetAWarning()
    {
        const Sandbox box;
        box.write("rows.csv", "x,y\n1,a\n2,b\n3,c\n4,a\n5,b\n6,c\n7,a\n");
        box.write("make.py", R"(import torch
class Head(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.body = torch.nn.Sequential(torch.nn.Linear(1, 3), torch.nn.BatchNorm1d(3))
    def forward(self, x):
        return self.body(x).squeeze()
torch.jit.script(Head()).save("head.pt")
)");
        CHECK_EQUAL(box.execute(box.pytorchPython(), {"make.py"}).exitCode, 0);
        const Json run = box.runText(R"(steps:
  load: {uses: table.read, with: {path: rows.csv}}
  last: {uses: train.network, inputs: {train: load.table}, with: {target: y, module: head.pt, batch_size: 3, epochs: 2}}
  all: {uses: train.network, inputs: {train: load.table}, with: {target: y, layers: [dense 4, batch_norm], batch_size: 2, accumulation: 2, epochs: 1}}
)");
        CHECK_EQUAL(run.at("reason"), "");
        CHECK_CONTAINS(jsonText(fieldOfSteps(run, "warnings").at("all")), "one row");
    }

    void aPoolGetsItsTableAsCsv()
    {
        const Sandbox box;
        box.write("rows.csv", "a;b\n1,5;=x\n");
        const Json run = box.runText(R"(version: 1
steps:
  load: {uses: table.read, with: {path: rows.csv}}
  job:
    uses: command
    inputs: {training: load.table}
    compute: {pools: {primary: 1}}
    run: [sh, -c, 'echo $AIP_DATA_FORMAT; cat "$AIP_TRAINING_DATA_URI"']
)");
        CHECK_EQUAL(box.trainyard({"runs", "logs", run.at("id"), "job"}).out, "csv\na,b\n1.5,=x\n");
    }
};

QTEST_GUILESS_MAIN(DistributedTrainingTest)
#include "test_distributed_training.moc"
