#include "clusters/cluster_box.h"
#include "support/loggers.h"

using namespace trainyard;

namespace {

// `environment` is one that with.sh has mounted. The script waits for the file `go` in wait().
std::string startScript(const ClusterBox& box, const std::string& environment, const std::string& script)
{
    box.write("log.py", R"py(
import os, time
def wait():
    while not os.path.exists(os.environ["SHARED"] + "/go"):
        time.sleep(0.05)
)py" + script);
    const std::string command =
        phrase("MLFLOW_DISABLE_TELEMETRY=true %1/bin/python log.py", ClusterBox::folder() / environment);
    return box.start(replaced(box.pipelineOf(command), "code: work.sh", "code: [work.sh, log.py]"));
}

} // namespace

class LoggersTest : public QObject {
    Q_OBJECT

private slots:
    void eachLoggerIsLiveAndCountsOnce_data()
    {
        QTest::addColumn<QString>("environment");
        QTest::addColumn<QString>("logger");
        const QString wandb = R"py(
assert os.environ["WANDB_MODE"] == "offline"
import wandb
wandb.init(dir=folder)
def log(step, image): wandb.log({"loss": step, "sample": wandb.Image(image)})
)py";
        QTest::newRow("W&B") << "loggers" << "folder = None" + wandb;
        QTest::newRow("W&B in a folder of its own") << "loggers" << "folder = os.environ['HOME']" + wandb;
        QTest::newRow("TensorBoard") << "loggers" << R"py(
from tensorboardX import SummaryWriter
writer = SummaryWriter()
def log(step, image):
    writer.add_scalar("loss", step, step)
    writer.add_image("sample", image, step, dataformats="HWC")
)py";
        QTest::newRow("MLflow") << "python" << R"py(
import mlflow
def log(step, image):
    mlflow.log_metric("loss", step, step)
    mlflow.log_image(image, key="sample", step=step, synchronous=True)
)py";
    }

    void eachLoggerIsLiveAndCountsOnce()
    {
        QFETCH(QString, environment);
        QFETCH(QString, logger);
        const ClusterBox box;
        const std::string run = startScript(box, environment.toStdString(), logger.toStdString() + R"py(
import numpy as np
for step in range(2):
    log(step, np.random.default_rng(step).integers(0, 255, (200, 200, 3), "uint8"))
    wait()
)py");
        QVERIFY(
            eventually([&] { return !mediaOf(box, run).empty() || box.step(run).at("state") == "failed"; }));
        CHECK_EQUAL(pointsOf(box, run, "work", "loss"), Json::parse("[[0, 0]]"));
        writeFile(box.shared("go"), {});
        CHECK_EQUAL(box.outcome(run), "succeeded");
        CHECK_EQUAL(pointsOf(box, run, "work", "loss"), Json::parse("[[0, 0], [1, 1]]"));
        CHECK_EQUAL(mediaOf(box, run), Json::parse(R"({"sample image": [0, 1]})"));
        const std::string image = readFile(box.path(box.json({"runs", "media", run, "-o", "out"}).at(0)));
        QVERIFY(image.starts_with("\x89PNG") && image.ends_with("IEND\xAE\x42\x60\x82"));
        CHECK_EQUAL(Json({box.json({"runs", "list"}).size(), box.json({"runs", "show", run}).at("alerts")}),
                    {1, Json::array()});
    }

    void whatIsPrintedThereGivesCurves()
    {
        const ClusterBox box;
        const std::string run = box.start(box.pipelineOf("echo 'step 3 | loss: 0.25'; await go"));
        QVERIFY(eventually([&] { return pointsOf(box, run, "work", "loss") == Json::parse("[[3, 0.25]]"); }));
        writeFile(box.shared("go"), {});
        CHECK_EQUAL(box.outcome(run), "succeeded");
    }

    void theHostsOwnWandbServerIsLeftAlone()
    {
        const ClusterBox box;
        box.addTarget({"--setup", "export WANDB_BASE_URL=http://127.0.0.1:9"});
        const std::string run = box.start(box.pipelineOf("echo \"mode=$WANDB_MODE.\""));
        CHECK_EQUAL(box.outcome(run), "succeeded");
        CHECK_CONTAINS(box.log(run), "mode=.");
    }
};

QTEST_GUILESS_MAIN(LoggersTest)
#include "test_loggers.moc"
