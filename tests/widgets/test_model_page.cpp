#include "features/comparison/comparing.h"
#include "features/comparison/customers.h"
#include "registry/registry_actions.h"
#include "registry/scoring_dialog.h"
#include "support/window_audit.h"

#include <QSlider>
#include <QTableWidget>
#include <qcustomplot.h>

using namespace trainyard;

class ModelPageTest : public QObject {
    Q_OBJECT

private slots:
    void oneVersionIsInspectedGivenAThresholdAndScoresAFile()
    {
        const Workbench bench;
        bench.box.write("customers.csv", customersCsv(0, 2400));
        CHECK_EQUAL(bench.box.runText(customersPipeline(), kGood).at("state"), "succeeded");
        bench.click("Models");
        bench.click("Inspect");
        CHECK_EQUAL(cardCells(bench, "Worst slices").at(1).at(0), "region: west");
        CHECK_EQUAL(cardCells(bench, "Permutation importance").at(1).at(0), "usage");
        QCOMPARE(faultsOf(bench.window()), QStringList());
        openComparisonTab(bench, "Curves");
        CHECK_CONTAINS(cardText(bench, "Calibration"), "churn@1");

        openComparisonTab(bench, "Why this prediction");
        const auto why = cardCells(bench, "Why this prediction");
        CHECK_EQUAL(why.size(), 4);
        CHECK_EQUAL(why.at(1).at(1), listedColumn(bench, qs(why.at(1).at(0))).at(0));

        openComparisonTab(bench, "Threshold and mistakes");
        bench.get<QSlider>("Threshold").setValue(20);
        bench.click("Store the threshold");
        bench.get<QWidget>("Clear the threshold");
        CHECK_EQUAL(bench.box.json({"models", "show", "churn"}).at("threshold").at("value"), 0.2);
        QCOMPARE(faultsOf(bench.window()), QStringList());
        bench.click("Back to the models");
        bench.click("Inspect");
        openComparisonTab(bench, "Threshold and mistakes");
        cardText(bench, "At the threshold 0.20");
        CHECK_EQUAL(bench.get<QSlider>("Threshold").value(), 20);
        bench.click("Back to the models");

        auto& actions = *bench.window().findChild<RegistryActions*>();
        actions.scoreFile("churn@1", qs(bench.box.write("few.csv", "usage\n1\n")));
        QVERIFY(bench.get<QLabel>("Problems with the file").text().contains("calls"));
        bench.click("Close");
        const fs::path rows = bench.box.write("new.csv", customersCsv(5000, 30));
        actions.scoreFile("churn@1", qs(rows));
        const auto status = [&] { return bench.get<QLabel>("State of the scoring").text(); };
        QVERIFY(eventually([&] { return status() == "Rows scored: 30"; }));
        QCOMPARE(bench.get<QTreeView>("Predictions").model()->headerData(0, Qt::Horizontal), "prediction");
        auto& dialog = *qobject_cast<ScoringDialog*>(QApplication::activeModalWidget());
        dialog.saveAs(qs(rows));
        QVERIFY(eventually([&] { return status().contains("would replace"); }));
        dialog.saveAs(qs(bench.box.path("scored.csv")));
        QVERIFY(eventually([&] { return status().startsWith("Saved"); }));
        CHECK_EQUAL(readFile(bench.box.path("scored.csv")),
                    bench.box.trainyard({"predict", "churn", "new.csv"}).out);
    }

    void anEvaluationOfManyClassesAndFoldsCanBeRead()
    {
        const Workbench bench;
        Json report = {{"task", "multiclass"},
                       {"metrics", {{"accuracy", 0.91}}},
                       {"folds",
                        {{"count", 5},
                         {"metrics", {{"accuracy", {{"mean", 0.9}, {"std", 0.012}, {"values", {0.9}}}}}}}}};
        for (std::size_t label = 0; label < 26; ++label) {
            const std::string name(1, static_cast<char>('A' + label));
            std::vector<int> counts(26);
            counts[label] = 50;
            counts[(label + 1) % 26] = name == "Q" ? 20 : 2;
            report["classes"].push_back(name);
            report["confusion"].push_back(counts);
            report["curves"][name]["roc"] = {{"false_positive_rate", {0, 0.1, 1}},
                                             {"true_positive_rate", {0, 0.9, 1}}};
        }
        bench.box.write("made/weights", "1");
        bench.box.write("evaluation/evaluation.json", jsonText(report));
        bench.box.json({"models", "register", "letters", "made", "--evaluation", "evaluation"});
        bench.box.json({"models", "register", "other", "made"});
        bench.click("Models");
        auto& matrix = bench.get<QTableWidget>("Confusion matrix");
        QVERIFY(eventually([&] {
            return matrix.columnCount() == 26 &&
                   matrix.viewport()->rect().contains(matrix.columnViewportPosition(25), 0);
        }));
        QCOMPARE(matrix.horizontalHeaderItem(25)->text(), "Z");
        QCOMPARE(bench.get<QTreeWidget>("Metrics").topLevelItem(0)->text(1), "0.9 ± 0.012");
        QVERIFY(bench.get<QLabel>("About the evaluation").text().contains("5 folds"));
        QCOMPARE(bench.get<QLabel>("Listed model").text(), "All models");

        const auto legend = [&] {
            QStringList names;
            for (const auto* plot : matrix.parent()->findChildren<QCustomPlot*>()) {
                for (int index = 0; index < plot->graphCount(); ++index) {
                    if (plot->legend->visible() && plot->legend->hasItemWithPlottable(plot->graph(index)))
                        names << plot->graph(index)->name();
                }
            }
            return names;
        };
        QCOMPARE(legend(), QStringList{"Q"});
        matrix.setCurrentCell(2, 0);
        QCOMPARE(legend(), QStringList{"C"});
    }
};

QTEST_MAIN(ModelPageTest)
#include "test_model_page.moc"
