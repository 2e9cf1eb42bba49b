#include "charts/live_chart.h"
#include "charts/plot.h"
#include "runs/log_lines.h"
#include "runs/run_list.h"
#include "support/stand_in_gpus.h"
#include "support/tracking.h"
#include "support/workbench.h"

using namespace trainyard;

namespace {

// Waits until the chart with that title has that many traces, all with columns.
LiveChart* drawn(const Workbench& bench, const QString& title, std::size_t traces = 1)
{
    LiveChart* chart = nullptr;
    const bool ready = eventually([&] {
        chart = dynamic_cast<LiveChart*>(bench.find(title));
        return chart && chart->content().traces.size() == traces &&
               !chart->content().traces.back().columns.empty();
    });
    if (!ready)
        qFatal("The chart '%s' was not drawn.", qPrintable(title));
    return chart;
}

QPoint pointOn(const Workbench& bench, const Chart& chart, double x, double value)
{
    return chart.mapTo(&bench.window(), chart.pixelAt(x, value).toPoint());
}

Strings cellsOf(const Workbench& bench, const QString& table, int column)
{
    const QAbstractItemModel* model = bench.get<QAbstractItemView>(table).model();
    Strings cells;
    for (int row = 0; row < model->rowCount(); ++row)
        cells.push_back(model->index(row, column).data().toString().toStdString());
    return cells;
}

QPoint rowOf(const Workbench& bench, int row)
{
    const auto& table = bench.get<QTableView>("Table of runs");
    return table.viewport()->mapTo(&bench.window(), table.visualRect(table.model()->index(row, 0)).center());
}

void chooseOption(const Workbench& bench, const QString& text)
{
    for (auto* action : bench.get<QToolButton>("Chart options").menu()->actions()) {
        if (action->text() == text)
            action->trigger();
    }
}

// 200,000 steps with one spike and one NaN. The log says when the spike came, and the script then waits for
// `go`.
constexpr auto kSpikyScript = R"py(
import json, os, time
def report(steps):
    with open(os.environ["TRAINYARD_METRICS"], "a") as file:
        for step in steps:
            loss = {123_457: 50, 150_000: float("nan")}.get(step, 1)
            file.write(json.dumps({"step": step, "loss": loss, "train/rate": step}) + "\n")
def spend(seconds):
    end = time.time() + seconds
    while time.time() < end:
        pass
print("\n".join(f"\x1b[32mearly\x1b[0m {n}" for n in range(1000)))
report(range(123_000))
spend(1)
print("about to spike")
report(range(123_000, 124_000))
spend(1)
print("\n".join(f"late {n}" for n in range(1000)))
report(range(124_000, 200_000))
while not os.path.exists(os.environ["GO"]):
    time.sleep(0.02)
report([300_000])
)py";

} // namespace

class WatchingTest : public QObject {
    Q_OBJECT

private slots:
    // A bus of its own, so that no notification reaches the desktop.
    void initTestCase()
    {
        m_bus.start("dbus-daemon", {"--session", "--nofork", "--print-address"});
        QVERIFY(m_bus.waitForReadyRead());
        qputenv("DBUS_SESSION_BUS_ADDRESS", m_bus.readLine().trimmed());
    }

    void cleanupTestCase()
    {
        m_bus.terminate();
        m_bus.waitForFinished();
    }

    void aSpikeShowsAtEveryZoomAndLeadsToTheLog()
    {
        const Workbench bench;
        QProcess monitor;
        monitor.start("dbus-monitor", {"--session", "member=Notify"});
        QVERIFY(monitor.waitForReadyRead());
        const auto stopMonitor = qScopeGuard([&] {
            monitor.terminate();
            monitor.waitForFinished();
        });
        QByteArray notifications;
        bench.click("Runs");
        QVERIFY(eventually([&] { return bench.find("Import runs…"); }));
        bench.box.runText(scriptPipeline(bench.box, "python3", kSpikyScript,
                                         phrase("env: {GO: %1}", jsonText(bench.box.path("go").native()))),
                          {"--detach"});
        LiveChart* loss = drawn(bench, "loss");
        const auto peak = [&] {
            return std::ranges::max(loss->content().traces[0].columns, {}, &TraceColumn::greatest);
        };
        QVERIFY(eventually([&] { return loss->content().to == 199'999; }));
        CHECK_EQUAL(Json({peak().greatest, peak().step}), {50, 123'457});
        CHECK_EQUAL(loss->content().traces[0].nonFinite.size(), 1);
        QVERIFY(eventually([&] {
            const QImage picture = loss->grab().toImage();
            const QPoint tip = loss->pixelAt(peak().x, 40).toPoint();
            return std::ranges::any_of(std::array{-1, 0, 1}, [&](int dx) {
                return picture.pixelColor(tip + QPoint(dx, 0)) == Theme::seriesColour(0);
            });
        }));
        QVERIFY(eventually([&] {
            return bench.find("Alerts") &&
                   notifications.append(monitor.readAll()).contains("loss became NaN at step 150000");
        }));

        const LiveChart* cpu = drawn(bench, "CPU, %");
        while (peak().count > 1) {
            const double before = loss->content().to;
            bench.drag(pointOn(bench, *loss, 123'457, 25) - QPoint(25, 0),
                       pointOn(bench, *loss, 123'457, 25) + QPoint(25, 0));
            QVERIFY(eventually([&] { return loss->content().to < before; }));
            CHECK_EQUAL(peak().greatest, 50);
        }
        CHECK_EQUAL(peak().x, 123'457);
        QVERIFY(bench.find("Follow live"));
        QVERIFY(eventually([&] { return cpu->content().to == loss->content().to; }));

        bench.click(pointOn(bench, *loss, 123'457, 45));
        auto& log = bench.get<LogLines>("Log");
        QVERIFY(eventually([&] { return log.lineText(log.currentLine()) == "about to spike"; }));
        CHECK_EQUAL(log.lineText(999).toStdString(), "early 999");
        bench.fillIn("Search the log", "LATE 99");
        QVERIFY(eventually([&] { return log.lineText(log.currentLine()) == "late 99"; }));
        bench.click("Next match");
        QVERIFY(eventually([&] { return log.lineText(log.currentLine()) == "late 990"; }));

        for (const auto* name : {"zoomed.csv", "zoomed.png", "zoomed.pdf"})
            loss->exportTo(bench.box.path(name).c_str());
        QVERIFY(eventually([&] {
            return fs::exists(bench.box.path("zoomed.csv")) && fs::exists(bench.box.path("zoomed.png")) &&
                   fs::exists(bench.box.path("zoomed.pdf"));
        }));
        const Strings lines = split(readFile(bench.box.path("zoomed.csv")), '\n');
        CHECK_EQUAL(lines.size(), std::floor(loss->content().to) - std::ceil(loss->content().from) + 3);
        CHECK_CONTAINS(join(lines), R"("loss",0,123457,)");
        CHECK_EQUAL(QImage(bench.box.path("zoomed.png").c_str()).width(), 1920);
        QVERIFY(readFile(bench.box.path("zoomed.pdf")).starts_with("%PDF"));

        bench.box.write("go", "");
        QVERIFY(eventually([&] { return cellsOf(bench, "Table of runs", 1) == Strings{"Succeeded"}; }));
        QVERIFY(loss->content().to < 199'999);
        bench.click("Reset the zoom");
        QVERIFY(eventually([&] { return loss->content().to == 300'000; }));
        bench.openRunTab("Timeline");
        QVERIFY(eventually([&] { return cellsOf(bench, "Timeline", 0) == Strings{"train"}; }));
    }

    void runsAreComparedLabelledAndDeleted()
    {
        const Workbench bench;
        for (const auto& [rate, seed] : {std::pair(1, 0), std::pair(1, 2), std::pair(5, 0)}) {
            bench.box.runText(R"(version: 1
name: sweep
params: {rate: 1, seed: 0, same: 7}
steps:
  train:
    uses: command
    run: [sh, -c, 'printf "{\"loss\": %s}\n" 9 $(($0 + $1)) > "$TRAINYARD_METRICS"', '${{ params.rate }}', '${{ params.seed }}', '${{ params.same }}']
)",
                              {"-p", phrase("rate=%1", rate), "-p", phrase("seed=%1", seed)});
        }
        bench.click("Runs");
        QVERIFY(eventually([&] { return cellsOf(bench, "Table of runs", 2) == Strings{"5", "3", "1"}; }));
        bench.click(rowOf(bench, 1), Qt::ControlModifier);
        const int colour = drawn(bench, "loss", 2)->content().traces[1].colour;
        bench.click(rowOf(bench, 2));
        bench.press("Ctrl+B");
        bench.click(rowOf(bench, 0));
        bench.click(rowOf(bench, 1), Qt::ControlModifier);
        const auto traces = drawn(bench, "loss", 3)->content().traces;
        QVERIFY(traces[0].isBaseline && traces[2].colour == colour);
        CHECK_EQUAL(std::set({traces[0].colour, traces[1].colour, traces[2].colour}).size(), 3);

        chooseOption(bench, "Mean and spread over seeds");
        const Trace mean = drawn(bench, "loss", 2)->content().traces[0];
        CHECK_EQUAL(Json({mean.label.toStdString(), mean.columns.back().mean}), {"rate=1 (2 runs)", 2});
        QCOMPARE(mean.columns.back().greatest, 2 + std::sqrt(2.0));

        bench.openRunTab("Parameters");
        QVERIFY(eventually([&] { return cellsOf(bench, "Parameters", 0) == Strings{"rate", "seed"}; }));
        CHECK_EQUAL(cellsOf(bench, "Metrics", 2), Strings{"5  Δ+4"});

        bench.click(rowOf(bench, 1));
        bench.press("F2");
        QVERIFY(eventually([] { return qobject_cast<QLineEdit*>(QApplication::focusWidget()); }));
        QTest::keyClicks(QApplication::focusWidget(), "<b>best</b>\t");
        QTest::keyClicks(QApplication::focusWidget(), "keep, team=a");
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        QVERIFY(eventually([&] { return cellsOf(bench, "Table of runs", 0)[1] == "<b>best</b>"; }));
        bench.window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&bench.window()));
        bench.fillIn("Filter runs", "tag:team=a");
        QVERIFY(eventually([&] { return cellsOf(bench, "Table of runs", 2) == Strings{"3"}; }));
        bench.window().findChild<RunList*>()->exportCsv(bench.box.path("runs.csv").c_str());
        QVERIFY(eventually([&] { return fs::exists(bench.box.path("runs.csv")); }));
        CHECK_CONTAINS(readFile(bench.box.path("runs.csv")), R"("keep, team=a","",3.0)");

        bench.click(rowOf(bench, 0));
        bench.press("Del");
        bench.click("Delete");
        QVERIFY(eventually([&] { return cellsOf(bench, "Table of runs", 0).empty(); }));
        CHECK_EQUAL(bench.box.json({"runs", "list"}).size(), 2);
    }

    void aSpikeLeadsToItsBatchAndTheTimelineNamesAStraggler()
    {
        const Workbench bench;
        std::string rows = "x,y\n";
        for (int row = 0; row < 400; ++row)
            rows += phrase("%1,%2\n", row % 20, row == 123 ? 90'000 : row % 20);
        bench.box.write("rows.csv", rows);
        const Json run = bench.box.runText(R"(version: 1
steps:
  load: {uses: table.read, with: {path: rows.csv}}
  train:
    uses: train.network
    inputs: {train: load.table}
    with: {target: y, task: regression, epochs: 1, batch_size: 8}
  own:
    uses: command
    compute: {workers: 3}
    run: [sh, -c, 'echo "{\"timeline/data\": 0, \"timeline/compute\": $((RANK == 1 ? 9 : 4)), \"timeline/wait\": $((RANK == 1 ? 1 : 6))}" > "$TRAINYARD_METRICS"']
)");
        CHECK_EQUAL(run.at("reason"), "");
        bench.click("Runs");
        const LiveChart* loss = drawn(bench, "loss");
        const TraceColumn spike =
            std::ranges::max(loss->content().traces[0].columns, {}, &TraceColumn::greatest);
        loss->plot().replot();
        bench.click(pointOn(bench, *loss, spike.x, spike.greatest));
        auto& behind = bench.get<QTabWidget>("Behind the point");
        QVERIFY(eventually([&] { return behind.isTabVisible(1); }));
        behind.setCurrentIndex(1);
        CHECK_EQUAL(cellsOf(bench, "Rows of the batch", 0).size(), 8);
        QVERIFY(contains(cellsOf(bench, "Rows of the batch", 0), "124"));
        CHECK_CONTAINS(join(cellsOf(bench, "Rows of the batch", 2)), "90000");

        bench.openRunTab("Timeline");
        CHECK_CONTAINS(bench.get<QLabel>("Verdict on the workers").text().toStdString(),
                       "own: rank 1 is the straggler");
    }

    void twoRunsShowHowTheirCodeDiffers()
    {
        Workbench bench;
        bench.box.write("code/same.py", "");
        bench.box.write("code/old.py", "gone = 1\n");
        const auto runWith = [&](const std::string& script) {
            bench.box.write("code/train.py", script);
            return bench.box.runText("steps: {a: {uses: command, code: [code], run: ['true']}}").at("id");
        };
        const Json first = runWith("import os\nrate = 0.1\n");
        fs::remove(bench.box.path("code/old.py"));
        const Json second = runWith("import os\nrate = 0.2\n");
        const std::string changes =
            "code/old.py (removed)\n- gone = 1\n\ncode/train.py\n  import os\n- rate = 0.1\n+ rate = 0.2\n";
        CHECK_CONTAINS(bench.box.trainyard({"runs", "diff", first, second}).out, changes);
        CHECK_EQUAL(bench.box.json({"runs", "diff", second, "latest"}).at("changes"), Json::array());

        bench.click("Runs");
        QVERIFY(eventually([&] { return cellsOf(bench, "Table of runs", 0).size() == 2; }));
        bench.click(rowOf(bench, 0));
        bench.click(rowOf(bench, 1), Qt::ControlModifier);
        bench.openRunTab("Code");
        CHECK_CONTAINS(bench.get<QPlainTextEdit>("Changes to the code").toPlainText().toStdString(), changes);
    }

    void aFailedCommandShowsItsFilesAndIsRetried()
    {
        Workbench bench;
        bench.box.write(
            "train.sh",
            "test -e out/model && exit; mkdir out; echo weights > out/model; echo 1 > log; exit 1");
        const Json run = bench.box.trainyard({"run", "--json", "--", "sh", "train.sh", "a b"}).json();
        CHECK_EQUAL(run.at("state"), "failed");
        bench.click("Runs");
        bench.openRunTab("Artifacts");
        const auto* command = bench.window().findChild<QLabel*>("command");
        QVERIFY(eventually([&] { return command->text() == "sh train.sh 'a b'"; }));
        CHECK_EQUAL(cellsOf(bench, "Artifacts", 1), {"log", "out/model"});
        auto& list = bench.get<QTreeWidget>("Artifacts");
        list.setCurrentItem(list.topLevelItem(1));
        QVERIFY(eventually(
            [&] { return bench.get<QPlainTextEdit>("Summary").toPlainText().endsWith("weights\n"); }));

        fs::create_directory(bench.box.path("copies"));
        QTimer chooser;
        chooser.callOnTimeout([&] {
            if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
                dialog->setDirectory(qs(bench.box.path("copies")));
                static_cast<QDialog*>(dialog)->accept();
            }
        });
        chooser.start(20);
        bench.click("Copy out all files…");
        const fs::path copy = bench.box.path(phrase("copies/main-%1/out/model", plainText(run.at("id"))));
        QVERIFY(eventually([&] { return readRange(copy, 0, 100) == "weights\n"; }));

        bench.click("Retry");
        QVERIFY(eventually(
            [&] { return bench.box.json({"runs", "show", "latest"}).at("state") == "succeeded"; }));
    }

    void theComputePageShowsWhatTheDriverGivesAndNoMore()
    {
        Workbench bench;
        Json gpus = Json::array({standInGpu(0)});
        gpus[0]["utilisation"] = 87;
        gpus[0].erase("temperature");
        setStandInGpus(bench.box, gpus);
        QVERIFY(eventually([&] { return bench.box.enginePid() != 0; }));
        bench.box.trainyard({"engine", "stop"});
        bench.box.trainyard({"engine", "start"});
        bench.restart();
        bench.click("Compute");
        const QString tile =
            bench.get<QWidget>("GPU 0 of " + QSysInfo::machineHostName()).accessibleDescription();
        QVERIFY(tile.contains("Busy: 87%") && tile.contains("Temperature: unavailable"));
        CHECK_EQUAL(bench.get<Chart>("GPU utilisation, %").content().traces.at(0).columns.at(0).mean, 87);
        QVERIFY(bench.get<Chart>("GPU temperature, °C").content().traces.empty());
        bench.get<QLineEdit>("Price of a GPU-hour").setFocus();
        bench.type("2.5\n");
        QVERIFY(eventually([&] { return bench.box.json({"settings"}).at("gpu_hour_price") == 2.5; }));
    }

private:
    QProcess m_bus;
};

QTEST_MAIN(WatchingTest)
#include "test_watching.moc"
