#include "support/sandbox.h"

#include <numeric>
#include <random>

using namespace trainyard;

namespace {

// `sick` is chance for each patient, who has five visits. `signal` follows `x`, and `trend` follows the day.
void writeVisits(const Sandbox& box)
{
    std::mt19937 chance(7);
    std::string rows = "patient_id,day,weight,x,sick,signal,trend\n";
    for (int patient = 0; patient < 160; ++patient) {
        const auto weight = chance() % 100'000;
        const char* sick = chance() % 2 == 0 ? "yes" : "no";
        for (int visit = 0; visit < 5; ++visit) {
            const auto day = chance() % 600;
            const auto x = chance() % 100;
            rows += phrase("p%1,%2,%3.5,%4,%5,%6,%7.5\n", patient, day, weight, x, sick,
                           x + chance() % 40 > 80 ? "yes" : "no", day + chance() % 50);
        }
    }
    box.write("visits.csv", rows);
}

Json runWith(const Sandbox& box, const std::string& steps)
{
    return box.runText("steps:\n  load: {uses: table.read, with: {path: visits.csv}}\n" + steps);
}

Json trained(const Sandbox& box, const std::string& trainer)
{
    return runWith(box, phrase("  train: {inputs: {train: load.table}, uses: %1}", trainer))
        .at("steps")
        .at("train");
}

fs::path evaluationOf(const Json& step)
{
    return plainText(step.at("outputs").at("evaluation").at("path"));
}

} // namespace

class CrossValidationTest : public QObject {
    Q_OBJECT

    Sandbox m_box;

private slots:
    void initTestCase() { writeVisits(m_box); }

    void eachRowIsPredictedOnceAndTheSpreadIsThatOfTheFolds_data()
    {
        QTest::addColumn<QString>("trainer");
        QTest::newRow("trees") << "train.trees, with: {rounds: 20, %1}";
        QTest::newRow("two workers")
            << "train.network, compute: {workers: 2}, with: {epochs: 8, learning_rate: 0.01, %1}";
        QTest::newRow("parameter server") << "train.network, compute: {workers: 2, strategy: "
                                             "parameter-server}, with: {epochs: 8, learning_rate: 0.01, %1}";
        QTest::newRow("auto") << "train.auto, with: {time_limit: 2s, %1}";
    }

    void eachRowIsPredictedOnceAndTheSpreadIsThatOfTheFolds()
    {
        QFETCH(QString, trainer);
        const Json step =
            trained(m_box, trainer.arg("target: signal, features: [x], folds: 3").toStdString());
        CHECK_EQUAL(step.at("state"), "succeeded");
        std::vector<int> all(800);
        std::iota(all.begin(), all.end(), 0);
        CHECK_EQUAL(m_box.table((evaluationOf(step) / "predictions.parquet").native()).at("row"), all);

        const Json report = parseJson(readFile(evaluationOf(step) / "evaluation.json"), "The report");
        CHECK_EQUAL(report.at("model"), step.at("outputs").at("model").at("digest"));
        const auto values =
            report.at("folds").at("metrics").at("roc_auc").at("values").get<std::array<double, 3>>();
        const double mean = (values[0] + values[1] + values[2]) / 3;
        const double spread =
            std::hypot(values[0] - mean, values[1] - mean, values[2] - mean) / std::sqrt(2.0);
        QVERIFY(mean > 0.9 && spread > 0);
        QCOMPARE(step.at("metrics").at("cv_roc_auc").get<double>(), mean);
        QCOMPARE(step.at("metrics").at("cv_roc_auc_std").get<double>(), spread);
    }

    void theModelIsTheOneThatItWouldBeWithoutFolds()
    {
        const auto digestWith = [&](const char* more) {
            return trained(m_box, phrase("train.network, with: {target: signal, epochs: 2%1}", more))
                .at("outputs")
                .at("model")
                .at("digest");
        };
        CHECK_EQUAL(digestWith(", folds: 2"), digestWith(""));
    }

    void aPatientIsNeverOnBothSidesUnlessThatIsAsked_data()
    {
        QTest::addColumn<QString>("trainer");
        QTest::newRow("trees") << "train.trees, with: {rounds: 60, %1}";
        QTest::newRow("auto") << "train.auto, with: {time_limit: 2s, %1}";
    }

    void aPatientIsNeverOnBothSidesUnlessThatIsAsked()
    {
        QFETCH(QString, trainer);
        const auto scoreWith = [&](const QString& more) -> double {
            return trained(
                       m_box,
                       trainer.arg("target: sick, features: [weight, day], folds: 4" + more).toStdString())
                .at("metrics")
                .at("cv_roc_auc");
        };
        QVERIFY(scoreWith({}) < 0.65);
        QVERIFY(scoreWith(", group: []") > 0.75);
    }

    void byTimeNoFoldSeesTheFuture()
    {
        const std::string trees =
            "train.trees, with: {target: trend, features: [day], rounds: 50, folds: 3%1}";
        QVERIFY(trained(m_box, phrase(trees, "")).at("metrics").at("cv_r2") > 0.9);
        const Json step = trained(m_box, phrase(trees, ", time: day"));
        // Trees cannot follow a trend beyond the days that they have seen.
        QVERIFY(step.at("metrics").at("cv_r2") < 0);
        const auto rows = m_box.table((evaluationOf(step) / "predictions.parquet").native()).at("row").size();
        QVERIFY(rows > 590 && rows < 610);
    }

    void aStudyAGateAndAComparisonGoByIt()
    {
        const auto pipeline = [&](const std::string& with, const std::string& more) {
            return runWith(m_box, phrase(R"(
  derive: {uses: table.derive, inputs: {table: load.table}, with: {columns: {%3}}}
  train: {uses: train.trees, inputs: {train: derive.table}, with: {target: signal, folds: 3, rounds: 20, %1}, %2}
  gate: {uses: model.gate, inputs: {evaluation: train.evaluation}, with: {beat: visits@champion}}
  register: {uses: model.register, inputs: {model: train.model, evaluation: gate.evaluation},
             with: {name: visits, aliases: [champion]}})",
                                         with, more, more.empty() ? "half: day / 2" : "twice: x * 2"));
        };
        CHECK_EQUAL(pipeline("features: [weight, half]", "").at("reason"), "");
        const Json better =
            pipeline("features: [twice]", "tune: {search: grid, space: {learning_rate: [0.0001, 0.2]}}");
        CHECK_EQUAL(better.at("reason"), "");
        CHECK_CONTAINS(plainText(fieldOfSteps(better, "reason").at("train")),
                       "trial 2 of 2 was best, with cv_loss");
        const Json comparison = m_box.json({"models", "compare", "visits@2", "visits@1", "--on", "visits@2"});
        CHECK_EQUAL(Json::array({comparison.at("verdict"), comparison.at("rows"), comparison.at("groups")}),
                    Json::array({"better", 800, 160}));
        CHECK_EQUAL(pipeline("features: [weight, half], seed: 1", "").at("state"), "rejected");
    }

    void whatCannotWorkIsSaid()
    {
        const auto problemOf = [&](const std::string& trainer) {
            m_box.write("pipeline.yaml",
                        phrase("steps:\n  load: {uses: table.read, with: {path: visits.csv}}\n"
                               "  train: {inputs: {train: load.table}, uses: %1}",
                               trainer));
            const Finished checked = m_box.trainyard({"validate", "pipeline.yaml"});
            return checked.out + checked.err;
        };
        CHECK_CONTAINS(problemOf("train.trees, with: {target: sick, time: day}"), "needs `folds`");
        CHECK_CONTAINS(problemOf("train.auto, with: {target: sick, time: day, group: x}"), "not both");
        CHECK_CONTAINS(
            plainText(
                trained(m_box, "train.trees, with: {target: signal, folds: 3, group: sick}").at("reason")),
            "3 folds need at least as many values of sick, and there are 2.");
        CHECK_CONTAINS(
            plainText(
                trained(m_box, "train.trees, with: {target: signal, folds: 3, ignore: [nope]}").at("reason")),
            "Fold 1 of 3: load.table has no column 'nope'");
    }
};

QTEST_GUILESS_MAIN(CrossValidationTest)
#include "test_cross_validation.moc"
