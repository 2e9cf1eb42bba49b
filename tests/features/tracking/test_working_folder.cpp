#include "base/clock.h"
#include "features/tracking/folder_reader.h"
#include "support/tracking.h"

using namespace trainyard;

namespace {

std::string withGoFile(const Sandbox& box, const std::string& more = {})
{
    return phrase("%1env: {GO: %2}", more, jsonText(box.path("go").native()));
}

std::size_t pointsIn(const FolderReader::Findings& findings)
{
    std::size_t count = 0;
    const auto add = [&](const MetricBatch& batch) {
        for (const auto& series : batch.series)
            count += series.second.points.size();
    };
    for (const auto& events : findings.events)
        add(events.piece.batch);
    for (const auto& run : findings.runs)
        add(run.points);
    return count;
}

} // namespace

class WorkingFolderTest : public QObject {
    Q_OBJECT

private slots:
    void aWriterWithItsDefaultsIsLiveAndKeepsPlainNames()
    {
        Sandbox box;
        box.write("own/sitecustomize.py", "MINE = True\n");
        box.environment["PYTHONPATH"] = box.path("own");
        box.write("pipeline.yaml", scriptPipeline(box, box.testPython(), R"py(
import os, shutil, sitecustomize, time
from tensorboardX import SummaryWriter
assert sitecustomize.MINE
writer = SummaryWriter()
for epoch in range(2):
    for step in range(3):
        writer.add_scalar("Loss/train", 10 * epoch + step, step)
training = SummaryWriter("logs/fit/train")
training.add_scalar("epoch_loss", 1, 0)
training.add_scalar("rate", 5, 0)
while not os.path.exists(os.environ["GO"]):
    time.sleep(0.02)
with SummaryWriter("logs/fit/validation") as validation:
    validation.add_scalar("epoch_loss", 2, 0)
training.add_scalar("epoch_loss", 3, 1)
training.close()
writer.close()
shutil.copytree("runs", "copy")
)py",
                                                  withGoFile(box)));
        const Json id = box.run({"--detach"}).at("id");
        QVERIFY(eventually([&] {
            return pointsOf(box, id, "train", "Loss/train").size() == 6 &&
                   pointsOf(box, id, "train", "epoch_loss") == Json::parse("[[0,1]]");
        }));
        box.killEngine();
        box.write("go", "");
        const Json run = box.json({"runs", "wait", id});
        CHECK_EQUAL(run.at("steps").at("train").at("metrics"),
                    {{"Loss/train", 12}, {"rate", 5}, {"train/epoch_loss", 3}, {"validation/epoch_loss", 2}});
        CHECK_EQUAL(pointsOf(box, id, "train", "Loss/train"),
                    Json::parse("[[0,0], [1,1], [2,2], [0,10], [1,11], [2,12]]"));
        CHECK_EQUAL(pointsOf(box, id, "train", "train/epoch_loss"), Json::parse("[[0,1], [1,3]]"));
    }

    void aNameThatIsReportedInTwoWaysMakesTwoSeries()
    {
        const Sandbox box;
        box.write("pipeline.yaml", scriptPipeline(box, box.testPython(), R"py(
import mlflow, os, time
from tensorboardX import SummaryWriter
mlflow.log_metric("early", 5)
with SummaryWriter() as writer:
    for name in ("early", "loss", "score"):
        writer.add_scalar(name, 1, 0)
while not os.path.exists(os.environ["GO"]):
    time.sleep(0.02)
print('{"step": 0, "loss": 2}', file=open(os.environ["TRAINYARD_METRICS"], "a"), flush=True)
mlflow.log_metric("score", 3)
)py",
                                                  withGoFile(box)));
        const Json id = box.run({"--detach"}).at("id");
        QVERIFY(eventually([&] { return pointsOf(box, id, "train", "score") == Json::parse("[[0,1]]"); }));
        box.write("go", "");
        CHECK_EQUAL(box.json({"runs", "wait", id}).at("steps").at("train").at("metrics"),
                    {{"early", 5},
                     {"loss", 2},
                     {"score", 3},
                     {"tensorboard/early", 1},
                     {"tensorboard/loss", 1},
                     {"tensorboard/score", 1}});
    }

    void aScriptsOwnMlflowStoreBecomesTheRun_data()
    {
        QTest::addColumn<QString>("store");
        QTest::newRow("SQLite") << "sqlite:///mlflow.db";
        QTest::newRow("files") << "mlruns";
    }

    void aScriptsOwnMlflowStoreBecomesTheRun()
    {
        QFETCH(QString, store);
        Sandbox box;
        box.environment["MLFLOW_ALLOW_FILE_STORE"] = "true";
        box.environment["STORE"] = store.toStdString();
        box.write("pipeline.yaml", scriptPipeline(box, box.testPython(), R"py(
import os, time
os.environ["MLFLOW_TRACKING_URI"] = os.environ["STORE"]
import mlflow
mlflow.set_experiment("demo")
with mlflow.start_run():
    mlflow.log_param("lr", 0.1)
    for step, value in enumerate([1, float("nan"), float("-inf")]):
        mlflow.log_metric("val/loss", value, step)
    while not os.path.exists(os.environ["GO"]):
        time.sleep(0.02)
    with mlflow.start_run(run_name="candidate", nested=True):
        mlflow.log_param("lr", 0.2)
        mlflow.log_metric("val/loss", 7)
    mlflow.log_metric("val/loss", 0, 3)
)py",
                                                  withGoFile(box)));
        const Json id = box.run({"--detach"}).at("id");
        QVERIFY(eventually([&] { return pointsOf(box, id, "train", "val/loss").size() == 3; }));
        box.killEngine();
        box.write("go", "");
        CHECK_EQUAL(box.json({"runs", "wait", id}).at("state"), "succeeded");
        CHECK_EQUAL(pointsOf(box, id, "train", "val/loss"),
                    Json::parse(R"([[0, 1], [1, "NaN"], [2, "-Infinity"], [3, 0]])"));
        const Json latest = box.json({"runs", "show", "latest"});
        CHECK_EQUAL(latest.at("id"), id);
        CHECK_EQUAL(latest.at("all_params"), {{"lr", "0.1"}});
        const Json child = box.json({"runs", "show", box.json({"runs", "list"}).at(0).at("id")});
        CHECK_EQUAL(Json({child.at("name"), child.at("state"), child.at("all_params").at("lr")}),
                    {"candidate", "succeeded", "0.2"});
        CHECK_EQUAL(pointsOf(box, child.at("id"), "script", "val/loss"), Json::parse("[[0, 7]]"));
    }

    void whatWasLoggedEarlierOrLiesBehindALinkIsLeftOut()
    {
        Sandbox box;
        box.environment["MLFLOW_ALLOW_FILE_STORE"] = "true";
        const double since = box.python(R"py(
import mlflow, os, shutil, sqlite3, time
from tensorboardX import SummaryWriter
os.mkdir("work")
os.chdir("work")
def log(folder, runs):
    with SummaryWriter(folder) as writer:
        writer.add_scalar("loss", 1, 0)
    for store in ("sqlite:///mlflow.db", "mlruns"):
        mlflow.set_tracking_uri(store)
        with mlflow.start_run(runs.get(store)) as run:
            mlflow.log_metric("loss", 1)
        runs[store] = run.info.run_id
    return runs
log("first", {})
resumed = log("second", {})
since = time.time()
shutil.copytree("first", "copied", copy_function=shutil.copy)
log("third", resumed)
with SummaryWriter("../data") as writer:
    writer.add_scalar("loss", 1, 0)
os.symlink("../data", "data")
sqlite3.connect("other.db").execute("CREATE TABLE runs (run_uuid)")
print(since)
)py");
        FolderReader reader(box.path("work"), box.path("shared"), since, {});
        const auto findings = reader.read(true);
        CHECK_EQUAL(findings.faults, Strings());
        CHECK_EQUAL(Json({findings.events.size(), findings.runs.size(), pointsIn(findings)}), {1, 2, 3});
        CHECK_EQUAL(pointsIn(reader.read(true)), 0);
    }

    void aTargetsEventsCountOnceThoughTheyArriveTwice()
    {
        const Sandbox box;
        const double since = now();
        box.python("from tensorboardX import SummaryWriter\nwith SummaryWriter('node/runs/a') as w:\n"
                   "  for s in range(4): w.add_scalar('loss', s, s)\nprint(0)");
        const fs::path file = eventFilesBelow(box.path("node")).at(0);
        const std::string whole = readFile(file);
        writeFile(file, whole.substr(0, whole.size() - 1));
        shareEventFiles(box.path("node"), box.path("events"), false);
        FolderReader reader(box.path("scratch"), box.path("events") / kSharedEventsFolder, since, {});
        CHECK_EQUAL(pointsIn(reader.read(false)), 3);
        box.write("scratch/runs/a/" + file.filename().native(), whole);
        CHECK_EQUAL(pointsIn(reader.read(true)), 1);
    }
};

QTEST_GUILESS_MAIN(WorkingFolderTest)
#include "test_working_folder.moc"
