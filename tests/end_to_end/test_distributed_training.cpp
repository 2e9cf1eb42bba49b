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
        ::kill(readAgentRecord(rank).start.value_or(AgentStart{INT_MAX}).pid, SIGTERM);

        const Json resumed = box.json({"runs", "wait", id});
        CHECK_EQUAL(fieldOfSteps(resumed, "attempts").at("train"), 2);
        CHECK_EQUAL(fieldOfSteps(resumed, "outputs").at("train"), fieldOfSteps(whole, "outputs").at("train"));
        QVERIFY(pointsOf(box, id, "train", "loss", {"--attempt", "2"}).at(0).at(0) > 1);
        QVERIFY(pointsOf(box, id, "train", "loss") == pointsOf(box, whole.at("id"), "train", "loss"));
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
