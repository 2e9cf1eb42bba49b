#include "features/endpoints/loop_box.h"

#include <random>

using namespace trainyard;

namespace {

// Seven exports of the same 1,200 customers. Only tenure tells anything.
std::string dailyExports(bool newIds)
{
    std::string text = "exported,customer,age,tenure,calls,churn\n";
    for (int day = 1; day <= 7; ++day) {
        std::mt19937 random(1);
        for (int customer = 0; customer < 1200; ++customer) {
            const auto age = 18 + random() % 60;
            const auto tenure = random() % 72;
            const auto calls = random() % 10;
            text += phrase("2024-03-0%1,c%2,%3,%4,%5,%6\n", day, customer + (newIds ? day * 10'000 : 0), age,
                           tenure, calls, random() % 72 > tenure ? "yes" : "no");
        }
    }
    return text;
}

std::string gated(const std::string& split, const std::string& train, const std::string& gate)
{
    return phrase(R"(
steps:
  load: {uses: table.read, with: {path: data.csv}}
  split: {uses: table.split, inputs: {table: load.table}, with: {%1}}
  train: {uses: train.trees, inputs: {train: split.train}, with: {%2}}
  evaluate: {uses: model.evaluate, inputs: {model: train.model, table: split.test}}
  gate: {uses: model.gate, inputs: {evaluation: evaluate.evaluation}, with: {%3}}
)",
                  split, train, gate);
}

Json evaluationOf(const Json& run)
{
    return Json::parse(
        readFile(plainText(run["steps"]["evaluate"]["outputs"]["evaluation"]["path"]) + "/evaluation.json"));
}

} // namespace

class ClosedGatesTest : public QObject {
    Q_OBJECT

private slots:
    void rowsAreNotNewUnderAnotherDateOrId_data()
    {
        QTest::addColumn<bool>("newIds");
        QTest::addColumn<QString>("ignored");
        QTest::addColumn<QString>("gate");
        QTest::newRow("another date") << false << "exported, customer" << "beat: m@champion";
        QTest::newRow("another id too") << true << "exported, customer" << "require: [roc_auc >= 0.5]";
        QTest::newRow("the date is a feature") << true << "customer" << "require: [roc_auc >= 0.5]";
    }

    void rowsAreNotNewUnderAnotherDateOrId()
    {
        QFETCH(const bool, newIds);
        QFETCH(const QString, ignored);
        QFETCH(const QString, gate);
        const Sandbox box;
        box.write("data.csv", dailyExports(newIds));
        const Json run = box.runText(
            gated("time: exported", phrase("target: churn, rounds: 20, ignore: [%1]", ignored.toStdString()),
                  gate.toStdString()));
        CHECK_EQUAL(run["state"], "rejected");
        CHECK_CONTAINS(plainText(run["reason"]), "only 0 test rows are new");
        CHECK_EQUAL(evaluationOf(run)["rows_in_training"], evaluationOf(run)["rows"]);
    }

    void rowsThatAgreeByChanceStillCount()
    {
        const Sandbox box;
        std::mt19937 random(2);
        std::string text = "order,product,family,price,country,returned\n";
        for (int row = 0; row < 8000; ++row) {
            const auto product = random() % 60;
            const auto country = random() % 4;
            text += phrase("o%1x,p%2,f%3,%4,c%5,%6\n", row, product, product / 6, 10 + product, country,
                           random() % 60 < product ? "yes" : "no");
        }
        box.write("data.csv", text);
        const Json run = box.runText(
            gated("", "target: returned, rounds: 20, ignore: [order]", "require: [roc_auc >= 0.7]"));
        CHECK_EQUAL(run["state"], "succeeded");
        QVERIFY(!evaluationOf(run).contains("rows_in_training"));
    }

    void noiseThatWasLearntByHeartMeetsNoRequirement()
    {
        const Sandbox box;
        std::mt19937 random(3);
        std::string rows;
        for (int row = 0; row < 1000; ++row) {
            const auto a = random() % 1'000'000;
            const auto b = random() % 1'000'000;
            rows += phrase("0.%1,0.%2,%3\n", a, b, random() % 2 == 0 ? "yes" : "no");
        }
        box.write("data.csv", "a,b,y\n" + rows + rows);
        const Json run = box.runText(gated("", "target: y", "require: [roc_auc >= 0.7]"));
        QVERIFY(evaluationOf(run)["metrics"]["roc_auc"] > 0.7);
        CHECK_EQUAL(run["state"], "rejected");
        CHECK_CONTAINS(plainText(run["reason"]), "rows that no model trained on");
        CHECK_EQUAL(
            box.runText(gated("", "target: y", "require: [roc_auc >= 0.7], keep_trained: true"))["state"],
            "succeeded");
    }

    void onlyATrueFirstVersionPassesAnAliasThatDoesNotExist()
    {
        const Sandbox box;
        box.write("data.csv", crossRows(1, 1500));
        CHECK_EQUAL(box.runText(loopPipeline("beat: m@Champion"), {"-p", "depth=4"})["state"], "succeeded");
        const Json misspelt = box.run({"-p", "depth=1"});
        CHECK_EQUAL(misspelt["state"], "rejected");
        CHECK_CONTAINS(plainText(misspelt["reason"]), "Did you mean 'champion'?");
        const Json otherModel = box.runText(loopPipeline("beat: mm@champion"));
        CHECK_CONTAINS(plainText(otherModel["reason"]), "mm@champion, which does not exist");
        CHECK_EQUAL(box.json({"models", "list"}).size(), 1);
    }

    void respeltOrAddedClassesDoNotPromoteAWorseModel()
    {
        const Sandbox box;
        box.write("data.csv", crossRows(1, 1500));
        box.runText(loopPipeline(), {"-p", "depth=4"});
        for (const auto* spelling : {",Yes\n", ",maybe\n"}) {
            box.write("data.csv",
                      crossRows(1, 1500) + replaced(crossRows(2, 3000), ",yes\n", spelling).substr(9));
            CHECK_EQUAL(box.run({"-p", "depth=1"})["state"], "rejected");
        }
        CHECK_EQUAL(box.json({"models", "show", "m@champion"})["version"], 1);
    }

    void tunedClassWeightsAreJudgedByOneLoss_data()
    {
        QTest::addColumn<QString>("trainer");
        QTest::newRow("trees") << "train.trees, with: {target: y, rounds: 40, max_depth: 2}";
        QTest::newRow("network") << "train.network, with: {target: y, epochs: 8, learning_rate: 0.01}";
    }

    void tunedClassWeightsAreJudgedByOneLoss()
    {
        QFETCH(const QString, trainer);
        const Sandbox box;
        std::mt19937 random(4);
        std::string text = "a,y\n";
        for (int row = 0; row < 2000; ++row) {
            const auto a = random() % 1000;
            text += phrase("%1.5,%2\n", a, random() % 2000 < a ? "yes" : "no");
        }
        box.write("data.csv", text);
        const Json run = box.runText(phrase(R"(
steps:
  load: {uses: table.read, with: {path: data.csv}}
  split: {uses: table.split, inputs: {table: load.table}}
  train: {uses: %1, inputs: {train: split.train, validation: split.validation},
          tune: {search: grid, space: {class_weights: [{yes: 100}, {yes: 1}]}}}
  evaluate: {uses: model.evaluate, inputs: {model: train.model, table: split.test}}
)",
                                            trainer.toStdString()));
        CHECK_EQUAL(run["state"], "succeeded");
        QVERIFY(evaluationOf(run)["metrics"]["accuracy"] > 0.65);
    }

    void aBatchOfPredictionsMayLackAClass()
    {
        const Sandbox box;
        for (const auto& [rows, accuracy] : {std::pair("no,no\nno,no\n", 1), {"0,1\n0,1\n", 0}}) {
            box.write("data.csv", std::string("label,prediction\n") + rows);
            const Json run =
                box.runText("steps: {load: {uses: table.read, with: {path: data.csv}}, evaluate: {uses: "
                            "predictions.evaluate, inputs: {predictions: load.table}}}");
            CHECK_EQUAL(run["state"], "succeeded");
            CHECK_EQUAL(evaluationOf(run)["metrics"]["accuracy"], accuracy);
        }
    }
};

QTEST_GUILESS_MAIN(ClosedGatesTest)
#include "test_closed_gates.moc"
