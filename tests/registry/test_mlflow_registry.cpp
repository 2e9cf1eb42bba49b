#include "support/tracking.h"

using namespace trainyard;

class MlflowRegistryTest : public QObject {
    Q_OBJECT

private slots:
    void theRealClientRegistersMovesAliasesAndLoads()
    {
        Sandbox box;
        const Json run = box.runText(scriptPipeline(
            box, box.testPython(), readFile(sourceFolder() / "tests/registry/mlflow_client.py")));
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
};

QTEST_GUILESS_MAIN(MlflowRegistryTest)
#include "test_mlflow_registry.moc"
