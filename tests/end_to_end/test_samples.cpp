#include "support/sandbox.h"

using namespace trainyard;

class SamplesTest : public QObject {
    Q_OBJECT

private slots:
    void churnIsGatedThenBecomesChampion()
    {
        const Sandbox box;
        box.copySample("churn");
        const Finished refused = box.trainyard({"run", "pipeline.yaml", "-p", "min_auc=0.999", "--json"});
        QCOMPARE(refused.exitCode, 3);
        const Json steps = refused.json()["steps"];
        CHECK_EQUAL(Json({refused.json()["state"], steps["gate"]["state"], steps["register"]["state"]}),
                    {"rejected", "rejected", "skipped"});
        CHECK_EQUAL(steps["train"]["workers"], 2);
        CHECK_EQUAL(box.json({"models", "list"}), Json::array());

        const Json run = box.run();
        CHECK_EQUAL(Json({run["state"], run["steps"]["train"]["state"]}),
                    Json::array({"succeeded", "cached"}));
        const Json champion = box.json({"models", "show", "churn@champion"});
        CHECK_EQUAL(champion["version"], 1);
        QVERIFY2(champion["metrics"]["roc_auc"] >= 0.87, jsonText(champion["metrics"]).c_str());
        CHECK_EQUAL(
            split(trimmed(box.trainyard({"predict", "churn@champion", "churn.csv"}).out), '\n').size(), 5001);

        const Json lineage = box.json({"lineage", "churn@1"});
        const Json& training =
            *std::ranges::find(lineage, "train", [](const Json& step) { return step["step"]; });
        CHECK_EQUAL(training["run"], refused.json()["id"]);
        CHECK_EQUAL(training["parameters"]["learning_rate"], 0.001);
        CHECK_EQUAL(lineage.back()["files"]["path"],
                    box.execute("sha256sum", {"churn.csv"}).out.substr(0, 64));

        // Training again gives the same bytes, so no new version; its aliases still apply.
        box.replaceIn("pipeline.yaml", "[champion]", "[champion, stable]");
        CHECK_EQUAL(box.run({"--no-cache"})["steps"]["train"]["state"], "succeeded");
        CHECK_EQUAL(box.json({"models", "list"}).size(), 1);
        CHECK_EQUAL(box.json({"models", "show", "churn@stable"})["version"], 1);

        box.replaceIn("pipeline.yaml", "learning_rate: 0.001", "learning_rate: 0.01");
        CHECK_EQUAL(box.plan()["steps"]["train"]["reason"], "learning_rate 0.001 → 0.01");
        box.run({"-p", "min_auc=0.5"});
        CHECK_EQUAL(box.json({"models", "show", "churn@champion"})["version"], 2);
        CHECK_EQUAL(box.json({"models", "alias", "churn@1", "champion"})["aliases"],
                    Strings{"champion", "default"});
    }

    void amesExplainsMostOfThePrice()
    {
        const Sandbox box;
        box.copySample("ames");
        CHECK_EQUAL(box.run()["steps"]["train"]["workers"], 2);
        const Json metrics = box.json({"models", "show", "ames@champion"})["metrics"];
        QVERIFY2(metrics["r2"] >= 0.85, jsonText(metrics).c_str());
    }
};

QTEST_GUILESS_MAIN(SamplesTest)
#include "test_samples.moc"
