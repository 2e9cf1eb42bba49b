#include "features/tuning/tuned_project.h"
#include "support/workbench.h"
#include "tuning/parallel_coordinates.h"
#include "tuning/study_panel.h"

#include <QClipboard>

using namespace trainyard;

namespace {

Strings column(const Workbench& bench, int number)
{
    const QAbstractItemModel* model = bench.get<QTreeView>("Trials").model();
    Strings cells;
    for (int row = 0; row < model->rowCount(); ++row)
        cells.push_back(model->index(row, number).data().toString().toStdString());
    return cells;
}

void pick(const Workbench& bench, const QString& name, const QString& text)
{
    auto& choices = bench.get<QComboBox>(name);
    choices.showPopup();
    choices.view()->setCurrentIndex(choices.model()->index(choices.findText(text), 0));
    QTest::keyClick(choices.view(), Qt::Key_Return);
}

} // namespace

class StudyWindowTest : public QObject {
    Q_OBJECT

private slots:
    void theStudyTabFollowsTheTrials()
    {
        Workbench bench;
        addTunedProject(bench.box);
        bench.box.write("hold-3", "");
        bench.box.write("linger-5", "");
        bench.box.run({"--detach", "-p", "parallel=1", "-p", "stopping=median"});
        bench.click("Runs");
        auto& panel = *bench.window().findChild<StudyPanel*>();
        const auto* tabs = qobject_cast<QTabWidget*>(panel.parentWidget()->parentWidget());
        QVERIFY(eventually([&] { return tabs->isVisible() && tabs->isTabVisible(tabs->indexOf(&panel)); }));
        bench.openRunTab("Study");
        QVERIFY(eventually([&] { return column(bench, 1) == Strings{"Succeeded", "Succeeded", "Running"}; }));
        CHECK_EQUAL(panel.picture().study->headline().toStdString(), "Lowest loss: 1, in trial 2");

        fs::remove(bench.box.path("hold-3"));
        QVERIFY(eventually([&] { return panel.picture().study->progress().contains("6 of 6"); }));
        CHECK_EQUAL(column(bench, 2), Json{"0", "1", "1", "4", "4", "9"});
        QVERIFY(contains(column(bench, 1), "Stopped"));
        const auto study = panel.picture().study;
        CHECK_EQUAL(bench.get<TrialView>("Curves").shapeOf(study->trials[0]).size(), 3);
        CHECK_EQUAL(bench.get<TrialView>("Curves").shapeOf(study->trials[4]).size(), 2);

        const auto& history = bench.get<TrialView>("Best so far");
        bench.click(history.mapTo(&bench.window(), history.shapeOf(study->trials[3]).first().toPoint()));
        CHECK_EQUAL(bench.get<QTreeView>("Trials").currentIndex().siblingAtColumn(0).data().toInt(), 4);
        bench.press("Right");
        CHECK_EQUAL(panel.picture().chosen, 5);
        bench.click("Copy values");
        CHECK_EQUAL(QGuiApplication::clipboard()->text().toStdString(), "x: 5");

        const auto& axes = bench.get<ParallelCoordinates>("Parallel coordinates");
        bench.drag(axes.mapTo(&bench.window(), axes.pixelAt(0, 0.5).toPoint()),
                   axes.mapTo(&bench.window(), axes.pixelAt(0, 1).toPoint()));
        CHECK_EQUAL(column(bench, 0), Json{"4", "5", "6"});
        bench.press("Escape");
        CHECK_EQUAL(column(bench, 0).size(), 6);
        bench.press("Return");
        QVERIFY(eventually([&] {
            return std::ranges::any_of(bench.window().findChildren<QComboBox*>(), [](const QComboBox* steps) {
                return steps->isVisible() && steps->currentText() == "fit[5]";
            });
        }));
    }

    void theInspectorEditsASearchSpace()
    {
        const Workbench bench(R"(steps:
  load: {uses: table.read, with: {path: rows.csv}}
  split: {uses: table.split, inputs: {table: load.table}}
  train:
    uses: train.network
    inputs: {train: split.train, validation: split.validation}
    with: {target: y}
)");
        const std::string untuned = bench.document().text();
        const auto tune = [&] { return bench.valueAt({"steps", "train", "tune"}); };
        bench.click(bench.titleOf("train"));
        pick(bench, "Tune a parameter", "learning_rate");
        pick(bench, "Tune a parameter", "batch_size");
        pick(bench, "batch_size type", "discrete");
        bench.fillIn("learning_rate max", "0.1");
        bench.fillIn("tune trials", "8");
        pick(bench, "tune stopping", "median");
        CHECK_EQUAL(tune(), Json::parse(R"({"trials": 8, "stopping": "median", "space": {
            "learning_rate": {"min": 0.0001, "max": 0.1, "scale": "log"},
            "batch_size": {"type": "discrete", "values": [32, 128]}}})"));
        CHECK_EQUAL(bench.document().pipeline().find("train")->tune->trials, 8);

        bench.fillIn("batch_size values", "32, 32");
        QVERIFY(eventually([&] {
            return std::ranges::any_of(bench.window().findChildren<QLabel*>(), [](const QLabel* label) {
                return label->isVisible() && label->text() == "`batch_size` has the value 32 twice.";
            });
        }));
        bench.get<QToolButton>("Do not tune batch_size").click();
        bench.get<QToolButton>("Do not tune learning_rate").click();
        CHECK_EQUAL(bench.document().text(), untuned);
    }
};

QTEST_MAIN(StudyWindowTest)
#include "test_study_window.moc"

#include <QClipboard>
