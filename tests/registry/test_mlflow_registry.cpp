#include "support/tracking.h"

using namespace trainyard;

class MlflowRegistryTest : public QObject {
    Q_OBJECT

private slots:
    void theRealClientRegistersMovesAliasesAndLoads()
    {
        const Sandbox box;
        const Json run = box.runText(scriptPipeline(
            box, box.testPython(), readFile(sourceFolder() / "tests/registry/mlflow_client.py")));
        CHECK_EQUAL(member(run.at("steps").at("train"), "log_tail"), nullptr);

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
