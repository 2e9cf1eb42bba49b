#include "charts/live_chart.h"
#include "charts/plot.h"
#include "support/workbench.h"

using namespace trainyard;

namespace {

constexpr auto kWaitingPipeline = R"(params: {word: one}
steps:
  work: {uses: command, run: [sh, -c, 'echo "$0"; sleep 600', "${{ params.word }}"]}
)";

bool reaches(const Workbench& bench, const std::string& state, const std::string& run = "latest")
{
    return eventually([&] { return bench.box.json({"runs", "show", run}).value("state", "") == state; });
}

bool offers(const Workbench& bench, const QString& button)
{
    return eventually([&] { return bench.find(button) != nullptr; });
}

QDialog* openedDialog()
{
    return eventually([] { return QApplication::activeModalWidget() != nullptr; })
               ? qobject_cast<QDialog*>(QApplication::activeModalWidget())
               : nullptr;
}

std::string textsIn(const QWidget& widget)
{
    std::string texts;
    for (const auto* label : widget.findChildren<QLabel*>())
        texts += label->text().toStdString() + "\n";
    return texts;
}

} // namespace

class SteeringWindowTest : public QObject {
    Q_OBJECT

private slots:
    void aRunIsPausedResumedAndFinishedByItsButtons()
    {
        const Workbench bench(kWaitingPipeline);
        bench.click("Run");
        QVERIFY(bench.shows("work", "Running"));
        bench.click("Runs");
        bench.click("Pause");
        QDialog* warning = openedDialog();
        QVERIFY(warning);
        CHECK_CONTAINS(textsIn(*warning), "work has saved no checkpoint");
        warning->accept();
        QVERIFY(reaches(bench, "paused"));
        bench.click("Resume");
        bench.click("Stop and keep the best so far");
        QDialog* question = openedDialog();
        QVERIFY(question);
        question->accept();
        QVERIFY(reaches(bench, "succeeded"));
    }

    void aSpikeLeadsToAForkFromBeforeIt()
    {
        const Workbench bench;
        std::string rows = "x,y\n";
        for (int row = 0; row < 200; ++row)
            rows += phrase("%1.5,%2.5\n", row % 17, row % 17 * 2 + row % 5);
        bench.box.write("rows.csv", rows);
        const Json parent = bench.box.runText(R"(steps:
  load: {uses: table.read, with: {path: rows.csv}}
  train: {uses: train.network, inputs: {train: load.table}, with: {target: y, task: regression, epochs: 8, batch_size: 20}}
)");
        bench.click("Runs");
        LiveChart* loss = nullptr;
        QVERIFY(eventually([&] {
            loss = dynamic_cast<LiveChart*>(bench.find("loss"));
            return loss && !loss->content().traces.empty() && loss->content().traces[0].columns.size() == 80;
        }));
        const TraceColumn point = loss->content().traces[0].columns.at(44);
        loss->plot().replot();
        bench.click(loss->mapTo(&bench.window(), loss->pixelAt(point.x, point.greatest).toPoint()));
        bench.click("Fork from before here");
        QDialog* dialog = openedDialog();
        QVERIFY(dialog);
        for (auto* field : dialog->findChildren<QLineEdit*>()) {
            if (field->accessibleName() == "learning_rate")
                field->setText("0.0001");
        }
        QTest::keyClick(dialog, Qt::Key_Return);
        QVERIFY(offers(bench, "Show the parent"));
        const Json fork = bench.box.json({"runs", "wait", "latest"});
        CHECK_EQUAL(fork.at("fork_of"), {{"run", parent.at("id")}, {"step", "train"}, {"at", 40}});

        bench.click("Open pipeline");
        QVERIFY(eventually([&] { return bench.page().current() != nullptr; }));
        CHECK_EQUAL(bench.valueAt({"steps", "train", "with", "learning_rate"}), 0.0001);
        CHECK_CONTAINS(bench.tab().banner().text().toStdString(), "The file is different now");
        QVERIFY(readFile(bench.box.path("pipeline.yaml")).find("learning_rate") == std::string::npos);
    }

    void runningWithParametersDuringARunStartsAnother()
    {
        const Workbench bench(kWaitingPipeline);
        bench.click("Run");
        QVERIFY(bench.shows("work", "Running"));
        const std::string first = bench.tab().session().run().id();
        bench.click("Run with parameters");
        QDialog* dialog = openedDialog();
        QVERIFY(dialog);
        dialog->findChild<QLineEdit*>()->setText("two");
        QTest::keyClick(dialog, Qt::Key_Return);
        QVERIFY(eventually([&] {
            const auto& shown = bench.tab().session().run().run();
            return shown && shown->params.at("word") == "two";
        }));
        CHECK_EQUAL(bench.box.json({"runs", "show", first}).at("state"), "running");
    }

    void aBannerMovesNothingAndTellsSuccessFromTrouble()
    {
        const Workbench bench(kWaitingPipeline);
        const auto place = [&] {
            return QRect(bench.canvas().mapTo(&bench.window(), QPoint()), bench.canvas().size());
        };
        QCoreApplication::processEvents();
        const QRect before = place();
        Banner& banner = bench.tab().banner();
        banner.present("Text");
        QCoreApplication::processEvents();
        QCOMPARE(place(), before);
        QVERIFY(banner.parentWidget()->rect().contains(banner.geometry()));
        const QImage trouble = banner.grab().toImage();
        banner.inform("Text");
        QVERIFY(banner.grab().toImage() != trouble);
    }
};

QTEST_MAIN(SteeringWindowTest)
#include "test_steering_window.moc"
