#include "support/tracking.h"

using namespace trainyard;

class MlflowRegistryTest : public QObject {
    Q_OBJECT

private slots:
    void theRealClientRegistersMovesAliasesAndLoads()
    {
        Sandbox box;
        const Json run = box.runText(scriptPipeline(
            box, box.testPython(), readFile(sourceFolder() / "tests/features/mlflow/mlflow_client.py")));
        CHECK_EQUAL(member(run.at("steps").at("train"), "log_tail"), nullptr);

        box.environment.merge(box.json({"engine", "env"}).get<Environment>());
        box.environment["no_proxy"] = "127.0.0.1";
        box.environment["MLFLOW_TRACKING_TOKEN"] =
            box.json({"tokens", "add", "tidy", "--role", "promoter"}).at("token");
        CHECK_CONTAINS(plainText(box.python(R"py(
import json, mlflow
client = mlflow.MlflowClient()
client.delete_model_version("house prices.eu", "3")
client.delete_registered_model("copy")
try:
    client.delete_model_version("house prices.eu", "2")
except mlflow.MlflowException as error:
    print(json.dumps(error.message)))py")),
                       "in use");
        CHECK_EQUAL(fieldOfEach(box.json({"models", "list"}), "version"), {2, 1, 1});
        const Json first = box.json({"models", "show", "models:/house prices.eu/1"});
        CHECK_EQUAL(Json({first["run"], first["metrics"]["r2"], first["schema"]["kind"]}),
                    {run["id"], 0.75, "sklearn"});
        CHECK_EQUAL(first["aliases"], Strings{"default"});
        CHECK_EQUAL(first["schema"]["inputs"], Json::parse(R"([{"name": "area", "type": "double"}])"));
        const Json second = box.json({"models", "show", "house prices.eu@champion"});
        CHECK_EQUAL(second["labels"], {{"checked", "yes"}});
        CHECK_EQUAL(second["description"], "Steeper");
        CHECK_EQUAL(box.json({"models", "names"})[0]["labels"], {{"region", "eu"}});
        CHECK_EQUAL(box.json({"models", "rollback", "house prices.eu@champion"})["version"], 1);
        CHECK_EQUAL(fieldOfEach(box.json({"lineage", "train.py", "--models"}), "name"),
                    Strings{"house prices.eu", "own"});
    }

    void eachLoggedModelKeepsItsOwnFilesAndScores()
    {
        const Sandbox box;
        const Json run = box.runText(scriptPipeline(box, box.testPython(), R"py(
import mlflow
from sklearn.linear_model import LinearRegression

def log(slope, **options):
    model = LinearRegression().fit([[0], [1]], [0, slope])
    return mlflow.sklearn.log_model(model, name="model", pip_requirements=[], **options)

def slope_of(uri):
    return round(mlflow.sklearn.load_model(uri).predict([[1]])[0])

with mlflow.start_run() as run:
    logged = [log(slope, step=slope) for slope in (1, 2, 3)]
    for info, accuracy in zip(logged, (0.95, 0.75, 0.55)):
        mlflow.log_metric("accuracy", accuracy, model_id=info.model_id)
    mlflow.register_model(logged[0].model_uri, "first")
    mlflow.log_metric("f1", 0.5, model_id=logged[0].model_id)
    assert [slope_of(info.model_uri) for info in logged] == [1, 2, 3]
    assert [slope_of("models:/first/1"), slope_of(f"runs:/{run.info.run_id}/model")] == [1, 3]
    assert [metric.value for metric in mlflow.get_logged_model(logged[1].model_id).metrics] == [0.75]

for name in ("scored before", "scored after"):
    with mlflow.start_run():
        logged = []
        for step, accuracy in enumerate((0.9, 0.6), 1):
            if name == "scored before":
                mlflow.log_metric("accuracy", accuracy)
            logged.append(log(accuracy, step=step))
            if name == "scored after":
                mlflow.log_metric("accuracy", accuracy)
        for info in logged:
            mlflow.register_model(info.model_uri, name)
)py"));
        CHECK_EQUAL(member(run.at("steps").at("train"), "log_tail"), nullptr);
        CHECK_EQUAL(box.json({"models", "show", "first@1"})["metrics"], {{"accuracy", 0.95}, {"f1", 0.5}});
        for (const std::string name : {"scored before", "scored after"}) {
            CHECK_EQUAL(box.json({"models", "show", name + "@1"})["metrics"], {{"accuracy", 0.9}});
            CHECK_EQUAL(box.json({"models", "show", name + "@2"})["metrics"], {{"accuracy", 0.6}});
        }
    }

    void theDifferenceOfTwoLoggedModelsNamesWhatChanged()
    {
        const Sandbox box;
        box.write("data.txt", "february");
        box.runText("params: {rate: 0.1}\n" + scriptPipeline(box, box.testPython(), R"py(
import os, mlflow
with mlflow.start_run() as run:
    mlflow.log_text(open(os.environ["DATA"]).read(), "model/weights.txt")
    mlflow.register_model(f"runs:/{run.info.run_id}/model", "toy"))py",
                                                             R"(inputs: {train: data.file}
    env: {DATA: "${{ inputs.train }}", RATE: "${{ params.rate }}"}
  data: {uses: file, with: {path: data.txt}})"));
        box.write("data.txt", "march");
        box.replaceIn("train.py", "import os, mlflow", "import mlflow, os");
        box.run({"-p", "rate=0.2"});
        CHECK_EQUAL(box.json({"models", "diff", "toy@1", "toy@2"})["summary"],
                    "Other data in data. Other code in train. Other parameters in train.");
    }

    void aStepThatUsesTheRegistryIsNotCached()
    {
        const Sandbox box;
        box.write("own/weights", "any");
        box.json({"models", "register", "own", box.path("own")});
        const auto secondState = [&](const std::string& line) {
            const std::string script = "import os, mlflow\nopen(os.environ['OUT'], 'w').write('1')\n" + line;
            box.runText(scriptPipeline(box, box.testPython(), script,
                                       "outputs: {out: value}\n    env: {OUT: '${{ outputs.out }}'}"));
            return fieldOfSteps(box.run())["train"];
        };
        CHECK_EQUAL(secondState("mlflow.log_metric('loss', 1)"), "cached");
        CHECK_EQUAL(secondState("mlflow.MlflowClient().set_registered_model_alias('own', 'best', 1)"),
                    "succeeded");
        CHECK_EQUAL(secondState("mlflow.artifacts.download_artifacts('models:/own@best')"), "succeeded");
    }
};

QTEST_GUILESS_MAIN(MlflowRegistryTest)
#include "test_mlflow_registry.moc"
