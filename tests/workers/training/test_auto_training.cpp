#include "support/sandbox.h"

#include <QDate>

#include <random>

using namespace trainyard;

namespace {

// `amount` depends on one of 150 shops, on the weekday, and on whether `size` is missing. `noise` depends on
// nothing.
std::string shopRows(unsigned seed, int count)
{
    std::mt19937 chance(seed);
    std::string rows = "shop,date,size,amount,level,noise\n";
    for (int row = 0; row < count; ++row) {
        const auto shop = chance() % 150;
        const QDate date = QDate(2020, 1, 1).addDays(static_cast<int>(chance() % 1500));
        const auto size = chance() % 100;
        const auto amount =
            shop * 37 % 50 + (date.dayOfWeek() > 5 ? 40 : 0) + (size < 10 ? 60 : size / 4) + chance() % 5;
        rows += phrase("s%1,%2,%3,%4.5,%5,%6\n", shop, date.toString(Qt::ISODate).toStdString(),
                       size < 10 ? "" : toText(size), amount,
                       amount < 40   ? "low"
                       : amount < 70 ? "middle"
                                     : "high",
                       chance() % 2);
    }
    return rows;
}

std::string pipelineWith(const std::string& with)
{
    return phrase(R"(steps:
  load: {uses: table.read, with: {path: train.csv}}
  later: {uses: table.read, with: {path: test.csv}}
  train: {uses: train.auto, inputs: {train: load.table}, with: {features: [shop, date, size], %1}}
  evaluate: {uses: model.evaluate, inputs: {model: train.model, table: later.table}}
)",
                  with);
}

} // namespace

class AutoTrainingTest : public QObject {
    Q_OBJECT

    Sandbox m_box;

private slots:
    void initTestCase()
    {
        m_box.write("train.csv", shopRows(1, 2500));
        m_box.write("test.csv", shopRows(2, 1000));
    }

    void itFindsCategoriesWeekdaysAndGapsAndItsOwnScoreHolds_data()
    {
        QTest::addColumn<QString>("with");
        QTest::addColumn<QString>("metric");
        QTest::newRow("quantity") << "target: amount" << "r2";
        QTest::newRow("by time") << "target: amount, time: date" << "r2";
        QTest::newRow("classes") << "target: level" << "roc_auc";
    }

    void itFindsCategoriesWeekdaysAndGapsAndItsOwnScoreHolds()
    {
        QFETCH(QString, with);
        QFETCH(QString, metric);
        const Json run = m_box.runText(pipelineWith(with.toStdString() + ", time_limit: 5s"));
        CHECK_EQUAL(run.at("reason"), "");
        const Json metrics = fieldOfSteps(run, "metrics");
        const double onNewRows = metrics.at("evaluate").at(metric.toStdString());
        const double promised = metrics.at("train").at("cv_" + metric.toStdString());
        QVERIFY2(onNewRows > 0.9 && promised < onNewRows + 0.02, jsonText(metrics).c_str());
        double weights = 0;
        for (const auto& [name, value] : metrics.at("train").items())
            weights += name.starts_with("member_weight/") ? value.get<double>() : 0;
        QCOMPARE(weights, 1.0);
    }

    void noiseGetsNoScore()
    {
        const Json metrics =
            fieldOfSteps(m_box.runText(pipelineWith("target: noise, time_limit: 3s")), "metrics");
        QVERIFY2(metrics.at("train").at("cv_roc_auc") < 0.54 && metrics.at("evaluate").at("log_loss") < 0.71,
                 jsonText(metrics).c_str());
    }

    void aMomentAndAFewRowsStillGiveAModel()
    {
        const Sandbox box;
        box.write("train.csv", shopRows(1, 12));
        box.write("test.csv", shopRows(2, 10));
        CHECK_EQUAL(box.runText(pipelineWith("target: level, time_limit: 0.01s")).at("reason"), "");
    }

    void itFinishesEarlyWithTheMembersSoFar()
    {
        m_box.write("train.csv", shopRows(1, 10'000));
        const std::string id =
            m_box.runText(pipelineWith("target: amount, time_limit: 1h"), {"--detach"}).at("id");
        QVERIFY(eventually([&] {
            return fieldOfSteps(m_box.json({"runs", "show", id}), "metrics").at("train").contains("loss");
        }));
        CHECK_EQUAL(m_box.trainyard({"runs", "finish", id}).err, "");
        const Json run = m_box.json({"runs", "wait", id});
        CHECK_EQUAL(fieldOfSteps(run, "reason").at("train"), "stopped early, with the best so far");
        QVERIFY(fieldOfSteps(run, "metrics").at("evaluate").at("r2") > 0.9);
    }

    void aDamagedModelIsRefused()
    {
        const Json run = m_box.runText(pipelineWith("target: amount, time_limit: 0.5s"));
        m_box.execute("cp", {"-r", "--no-preserve=mode",
                             run.at("steps").at("train").at("outputs").at("model").at("path"), "edited"});
        m_box.write("edited/ensemble.json", replaced(readFile(m_box.path("edited/ensemble.json")),
                                                     R"("feature":2)", R"("feature":200)"));
        m_box.json({"models", "register", "edited", "edited"});
        CHECK_CONTAINS(m_box.trainyard({"predict", "edited", "test.csv"}).err, "is damaged");
    }
};

QTEST_GUILESS_MAIN(AutoTrainingTest)
#include "test_auto_training.moc"
