#include "support/tracking.h"

using namespace trainyard;

namespace {

void pointClientsAtEngine(Sandbox& box)
{
    box.environment.merge(box.json({"engine", "env"}).get<Environment>());
    box.environment["no_proxy"] = "127.0.0.1";
}

} // namespace

class MlflowTest : public QObject {
    Q_OBJECT

private slots:
    void anUnchangedScriptInAStepLogsToItsRun()
    {
        const Sandbox box;
        const Json run = box.runText(scriptPipeline(box, box.testPython(), R"py(
import mlflow, os, pathlib
from sklearn.linear_model import LinearRegression
mlflow.set_experiment("mine")
with mlflow.start_run(run_name="first try"):
    mlflow.log_params({"rate": 0.1, "note": "=1+1"})
    mlflow.set_tag("team", "vision")
    for step, value in enumerate([1, float("nan"), float("inf"), float("-inf"), 0]):
        mlflow.log_metric("loss", value, step=step)
    mlflow.log_metrics({"accuracy": 0.9})
    mlflow.log_text("héllo", "notes/a b.txt")
    pathlib.Path("empty").touch()
    mlflow.log_artifact("empty")
    assert mlflow.artifacts.load_text(mlflow.get_artifact_uri("notes/a b.txt")) == "héllo"
    mlflow.sklearn.log_model(LinearRegression().fit([[0], [1]], [0, 1]), name="model", pip_requirements=[])
    with mlflow.start_run(run_name="child", nested=True):
        mlflow.log_metric("loss", 5)
pathlib.Path(os.environ["AIP_MODEL_DIR"], "weights").write_text("1")
)py",
                                                    "outputs: {model: folder}"));
        CHECK_EQUAL(member(run.at("steps").at("train"), "log_tail"), nullptr);
        CHECK_EQUAL(pointsOf(box, run.at("id"), "train", "loss"),
                    Json::parse(R"([[0, 1], [1, "NaN"], [2, "Infinity"], [3, "-Infinity"], [4, 0]])"));
        const Json shown = box.json({"runs", "show", run.at("id")});
        CHECK_EQUAL(shown.at("name"), "first try");
        CHECK_EQUAL(shown.at("tags").at("team"), "vision");
        CHECK_EQUAL(shown.at("all_params"), {{"rate", "0.1"}, {"note", "=1+1"}});
        CHECK_CONTAINS(shown.at("alerts").at(0).at("text"), "loss became NaN at step 1");
        const Json& files = shown.at("steps").at("train").at("files");
        CHECK_EQUAL(files.at("empty").at("size"), 0);
        QVERIFY(files.contains("model/MLmodel"));
        CHECK_EQUAL(clientOf(box)->fetch({.path = {"artifacts", files.at("notes/a b.txt").at("digest")}}),
                    "héllo");
        CHECK_EQUAL(box.json({"runs", "show", "latest"}).at("id"), run.at("id"));
        const Json child = box.json({"runs", "list"}).at(0);
        CHECK_EQUAL(Json({child.at("name"), child.at("pipeline"), child.at("state")}),
                    {"child", "script", "succeeded"});

        const Json cached = box.json({"runs", "show", box.run().at("id")});
        CHECK_EQUAL(cached.at("steps").at("train").at("files"), files);
        CHECK_EQUAL(cached.at("all_params"), shown.at("all_params"));
    }

    void aScriptThatLogsElsewhereGoesOnDoingSo()
    {
        Sandbox box;
        const auto variablesSeen = [&](const std::string& more) {
            const Json run = box.runText(scriptPipeline(box, "python3",
                                                        "import os, json\nprint(json.dumps({k: v for k, v in "
                                                        "os.environ.items() if 'MLFLOW_' in k}))\n" +
                                                            more));
            return box.trainyard({"runs", "logs", run.at("id"), "train"}).json();
        };
        const Json usual = variablesSeen("");
        QVERIFY(!usual.contains("MLFLOW_RUN_ID"));
        QVERIFY(variablesSeen("os.environ['MLFLOW_RUN_ID']").contains("MLFLOW_RUN_ID"));
        const std::string url = usual.at("MLFLOW_TRACKING_URI");
        const std::string token = usual.at("MLFLOW_TRACKING_TOKEN");
        // A step's token can only log.
        for (const auto& bearer : {token, token.substr(0, token.find('.'))})
            CHECK_EQUAL(errorOf([&] {
                            sendRequest(std::stoi(url.substr(url.rfind(':') + 1)), bearer, {.path = {"runs"}},
                                        {});
                        }).empty(),
                        false);

        box.environment["MLFLOW_TRACKING_URI"] = "sqlite:///theirs.db";
        const Json theirs = variablesSeen("# again");
        CHECK_EQUAL(theirs.at("MLFLOW_TRACKING_URI"), "sqlite:///theirs.db");
        QVERIFY(!theirs.contains("MLFLOW_RUN_ID") && !theirs.contains("MLFLOW_TRACKING_TOKEN"));
    }

    void aScriptOutsideAnyPipelineIsARunAndIsNotRunningOnceKilled()
    {
        Sandbox box;
        pointClientsAtEngine(box);
        const Json seen = box.python(R"py(
import json, mlflow, os
mlflow.set_experiment("outside")
errors = []
with mlflow.start_run(run_name="done") as run:
    mlflow.log_param("rate", 1)
    mlflow.log_param("rate", 1)
    for value in (3, 2, 1):
        mlflow.log_metric("loss", value)
    client = mlflow.MlflowClient()
    for call in (lambda: mlflow.log_param("rate", 2), lambda: client.get_run("absent"), lambda: client.create_experiment("outside")):
        try:
            call()
        except mlflow.MlflowException as error:
            errors.append(error.error_code)
history = [point.value for point in client.get_metric_history(run.info.run_id, "loss")]
killed = mlflow.start_run(run_name="killed")
for step in range(3):
    mlflow.log_metric("loss", 7, step)
mlflow.log_metric("loss", 8)
print(json.dumps([run.info.run_id, killed.info.run_id, errors, history, client.get_run(run.info.run_id).data.params]), flush=True)
os.kill(os.getpid(), 9)
)py");
        CHECK_EQUAL(seen[2],
                    {"INVALID_PARAMETER_VALUE", "RESOURCE_DOES_NOT_EXIST", "RESOURCE_ALREADY_EXISTS"});
        CHECK_EQUAL(seen[3], {3, 2, 1});
        CHECK_EQUAL(seen[4], {{"rate", "1"}});
        const Json done = box.json({"runs", "show", seen[0]});
        CHECK_EQUAL(Json({done.at("name"), done.at("pipeline"), done.at("state")}),
                    {"done", "outside", "succeeded"});
        const Json killed = box.json({"runs", "wait", seen[1]});
        CHECK_EQUAL(killed.at("state"), "failed");
        CHECK_EQUAL(killed.at("steps").at("script").at("metrics"), {{"loss", 7}});
        CHECK_CONTAINS(killed.at("reason"), "may have been killed");

        box.python("import mlflow, sys\nwith mlflow.start_run(sys.argv[1]): mlflow.log_metric('loss', 6, "
                   "step=1)\nprint(0, file=sys.__stdout__)",
                   {seen[1]});
        CHECK_EQUAL(box.json({"runs", "show", seen[1]}).at("state"), "succeeded");
        CHECK_EQUAL(pointsOf(box, seen[1], "script", "loss"), Json::parse("[[0, 7], [0, 8], [1, 6]]"));
    }

    void noAcknowledgedPointIsLostWhenWritersAndEngineAreKilled()
    {
        Sandbox box;
        pointClientsAtEngine(box);
        const Json writers = box.python(readFile(sourceFolder() / "tests/features/mlflow/many_writers.py"),
                                        {siblingProgram("trainyard"), toText(box.enginePid())});
        CHECK_EQUAL(writers.size(), 16);
        for (const auto& [id, writer] : writers.items()) {
            CHECK_EQUAL(box.json({"runs", "wait", id}).at("state"),
                        writer.at("killed") == true ? "failed" : "succeeded");
            const Json points = pointsOf(box, id, "script", "loss");
            QVERIFY(points.size() >= writer.at("acknowledged"));
            for (std::size_t step = 0; step < points.size(); ++step)
                CHECK_EQUAL(points[step], {step, step});
        }
    }
};

QTEST_GUILESS_MAIN(MlflowTest)
#include "test_mlflow.moc"
