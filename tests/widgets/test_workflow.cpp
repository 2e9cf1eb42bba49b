#include "charts/chart.h"
#include "contract/artifacts.h"
#include "runs/log_lines.h"
#include "support/workbench.h"

#include <QTableWidget>

using namespace trainyard;

namespace {

int chartedPoints(const Workbench& bench)
{
    const auto* chart = dynamic_cast<Chart*>(bench.find("loss"));
    return chart && !chart->content().traces.empty()
               ? static_cast<int>(chart->content().traces[0].columns.size())
               : 0;
}

} // namespace

class WorkflowTest : public QObject {
    Q_OBJECT

private slots:
    void churnIsBuiltFromAnEmptyCanvasByMouseAndKeysAlone()
    {
        const Workbench bench;
        const fs::path table = bench.box.path("churn.csv");
        fs::copy_file(sourceFolder() / "resources/samples/churn/churn.csv", table);
        bench.click("Empty");
        const auto extend = [&](const PortRef& from, const std::string& search) {
            bench.press("Ctrl+L");
            bench.drag(bench.at(from),
                       bench.canvas().mapTo(&bench.window(), QPoint(bench.canvas().width() - 12, 12)));
            bench.type(search + "\n");
            bench.press("Ctrl+L");
        };
        bench.doubleClick(bench.at(QPointF()));
        bench.type("read\n");
        bench.fillIn("path", table);
        extend({"read", "table", true}, "valid");
        bench.fillIn("not_null", "churn");
        extend({"validate", "table", true}, "split");
        bench.fillIn("stratify", "churn");
        bench.fillIn("seed", "1");
        extend({"split", "train", true}, "net");
        bench.drag(bench.at({"split", "validation", true}), bench.titleOf("train"));
        bench.fillIn("target", "churn");
        bench.fillIn("workers", "2");
        extend({"train", "model", true}, "eval");
        bench.drag(bench.at({"split", "test", true}), bench.at({"evaluate", "table"}));
        extend({"evaluate", "evaluation", true}, "gate");
        bench.fillIn("require", "roc_auc >= 0.87");
        extend({"gate", "evaluation", true}, "regi");
        bench.drag(bench.at({"register", "model"}), bench.at({"train", "model", true}));
        bench.fillIn("name", "churn");
        bench.fillIn("aliases", "champion");
        CHECK_EQUAL(problemsText(bench.tab().session().problems(), ""), "");

        bench.click("Run");
        QVERIFY(bench.shows("register", "Succeeded"));
        QVERIFY(eventually([&] { return chartedPoints(bench) > 100; }));
        // The file dialog runs an event loop of its own.
        QTimer typist;
        typist.start(10);
        connect(&typist, &QTimer::timeout, [&] {
            if (!QApplication::activeModalWidget())
                return;
            typist.stop();
            bench.press("Ctrl+A");
            bench.type(bench.box.path("pipeline.yaml").native() + "\n");
        });
        bench.press("Ctrl+S");
        CHECK_CONTAINS(readFile(bench.box.path("pipeline.yaml")), "path: churn.csv");

        bench.click("Models");
        const QAbstractItemModel& versions = *bench.get<QTreeView>("Model versions").model();
        QVERIFY(eventually([&] { return versions.index(0, 0).data() == "churn@1"; }));
        QVERIFY(versions.index(0, 1).data().toString().contains("champion"));
        QVERIFY(eventually([&] { return bench.get<QTableWidget>("Confusion matrix").rowCount() == 2; }));
        bench.click("Show its run");
        bench.openRunTab("Graph");
        QVERIFY(
            eventually([&] { return bench.get<GraphView>("Pipeline graph").graph().nodes().size() == 7; }));

        // Registering always runs, and finds that there is nothing to add.
        Json states = fieldOfSteps(bench.box.run());
        CHECK_EQUAL(states["register"], "succeeded");
        CHECK_EQUAL(std::ranges::count(states, "cached"), 6);
        CHECK_EQUAL(bench.box.json({"models", "list"}).size(), 1);
    }

    void aRunIsWatchedLiveAcrossARestartOfTheWindowAndTheEngine()
    {
        Workbench bench(R"(steps:
  fit: {uses: command, outputs: {o: file}, run: [sh, -c, 'while :; do echo "{\"loss\": $((n += 1)), \"_progress\": 0.5}" >> "$TRAINYARD_METRICS"; echo tick; sleep 0.05; done']}
  after: {uses: command, inputs: {i: fit.o}, run: ['true']})");
        bench.press("Ctrl+R");
        QVERIFY(bench.shows("fit", "Running") && bench.shows("after", "Waiting"));
        QVERIFY(eventually([&] { return bench.graph().node("fit")->status().curve.size() > 2; }));
        CHECK_EQUAL(bench.graph().node("fit")->status().progress, 0.5);
        CHECK_CONTAINS(bench.graph().node("fit")->status().time.toStdString(), "left");

        bench.restart();
        bench.open();
        QVERIFY(bench.shows("fit", "Running"));
        bench.box.killEngine();
        for (int growth = 0; growth < 3; ++growth)
            QVERIFY(eventually([&, before = chartedPoints(bench)] { return chartedPoints(bench) > before; }));
        bench.click("Cancel");
        QVERIFY(bench.shows("fit", "Cancelled"));
    }

    void thePlanFollowsEditsAndAFailureOpensItsLog()
    {
        const Workbench bench(R"(params: {word: one}
steps:
  say: {uses: command, outputs: {o: value}, run: [sh, -c, 'echo $1 > "$0"', "${{ outputs.o }}", "${{ params.word }}"]}
  hear: {uses: command, inputs: {i: say.o}, run: [sh, -c, 'echo "<b>$0</b>"; [ $0 = two ]', "${{ inputs.i }}"]})");
        QVERIFY(bench.shows("say", "Will run"));
        bench.click("Run");
        QVERIFY(bench.shows("hear", "Failed"));
        QCOMPARE(bench.graph().node("hear")->status().detail, "exited with code 1");
        bench.click(bench.titleOf("hear"));
        QVERIFY(eventually([&] { return bench.get<LogLines>("Log").lineText(0) == "<b>one</b>"; }));
        QVERIFY(eventually([&] { return bench.find("Retry failed") != nullptr; }));
        bench.click(bench.titleOf("say"));
        bench.click("Retry failed");
        QVERIFY(bench.shows("say", "Cached") && bench.shows("hear", "Failed"));
        // The end of the run selects the step that failed.
        QVERIFY(eventually([&] { return bench.graph().selectedStep() == "hear"; }));

        bench.click(bench.titleOf("say"));
        bench.fillIn("env", "MODE: strict");
        QVERIFY(bench.shows("say", "Will run"));
        QVERIFY(eventually(
            [&] { return bench.graph().node("say")->status().detail == "env MODE unset → strict"; }));
        QVERIFY(bench.graph().node("say")->status().time.startsWith("took"));
        bench.click(bench.titleOf("say"));
        bench.press("Ctrl+Z");
        QVERIFY(bench.shows("say", "Cached"));
        bench.press("Ctrl+Shift+U");
        QVERIFY(bench.shows("say", "Succeeded") && bench.shows("hear", "Will run"));

        bench.click("Run with parameters");
        bench.type("two\n");
        QVERIFY(bench.shows("hear", "Succeeded"));
        CHECK_EQUAL(bench.box.json({"runs", "show", "latest"})["params"]["word"], "two");
        QVERIFY(!bench.document().isModified());
    }

    void retryingAPartialRunGoesNoFurther()
    {
        const Workbench bench(R"(steps:
  flaky: {uses: command, outputs: {o: file}, run: ['false']}
  publish: {uses: command, inputs: {i: flaky.o}, run: ['true']})");
        bench.click(bench.titleOf("flaky"));
        bench.press("Ctrl+U");
        bench.click("Retry failed");
        QVERIFY(eventually([&] { return bench.box.json({"runs", "list"}).size() == 2; }));
        CHECK_EQUAL(bench.box.json({"runs", "wait", "latest"})["steps"]["publish"]["reason"],
                    "not needed for flaky");
    }

    void aPortShowsWhatIsOnIt()
    {
        const Workbench bench(R"(steps:
  rows: {uses: table.sql, with: {query: "SELECT range AS n, CASE WHEN range % 4 > 0 THEN 'k' || range % 2 END AS kind FROM range(1000) t"}}
  train: {uses: train.network, inputs: {train: rows.table}, with: {target: kind, features: [n], epochs: 1}}
  score: {uses: model.evaluate, inputs: {model: train.model, table: rows.table}}
  broken: {uses: model.gate})");
        bench.click(bench.at({"score", "evaluation", true}));
        bench.click("Run up to score");
        QVERIFY(eventually([&] { return bench.find("Confusion matrix"); }));
        bench.click(bench.at({"score", "model"}));
        QVERIFY(eventually([&] {
            return bench.get<QPlainTextEdit>("Summary").toPlainText().contains("binary, predicting kind");
        }));

        bench.click(bench.at({"rows", "table", true}));
        const auto& table = bench.get<QTableWidget>("Rows");
        QVERIFY(eventually([&] { return table.rowCount() == 100; }));
        bench.click("Next page");
        QVERIFY(eventually([&] { return table.item(0, 0)->text() == "100"; }));
        QCOMPARE(table.item(0, 1)->text(), "missing");
        bench.click("Rows");
        bench.press("Del");
        QVERIFY(bench.graph().node("rows"));
        bench.fillIn("From row", "999\n");
        QVERIFY(eventually([&] { return table.rowCount() == 2; }));

        EngineClient client(Workspace::locate(bench.box.workspace), {});
        const Json columns = api::encode(client.call(
            api::previewColumns, {bench.tab().session().outputAt({"rows", "table", true})->digest}));
        CHECK_EQUAL(
            columns[1],
            Json::parse(
                R"({"name": "kind", "type": "text", "missing": 250, "labels": ["k1", "k0"], "counts": [500, 250]})"));
        const auto counts = columns[0]["counts"].get<std::vector<int>>();
        CHECK_EQUAL(Json({std::accumulate(counts.begin(), counts.end(), 0), std::ranges::min(counts),
                          std::ranges::max(counts)}),
                    {1000, 62, 63});
    }
};

QTEST_MAIN(WorkflowTest)
#include "test_workflow.moc"
