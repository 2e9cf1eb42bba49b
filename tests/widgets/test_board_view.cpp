#include "boards/board_view.h"
#include "charts/chart_painting.h"
#include "support/sweeps.h"
#include "support/window_audit.h"
#include "support/workbench.h"
#include "tuning/parallel_coordinates.h"

using namespace trainyard;

namespace {

// Waits until the chart with that title has that many traces.
const Chart& chartWith(const Workbench& bench, const QString& title, std::size_t traces)
{
    const Chart* chart = nullptr;
    if (!eventually([&] {
            chart = dynamic_cast<Chart*>(bench.find(title));
            return chart && chart->content().traces.size() == traces;
        }))
        qFatal("The chart '%s' was not drawn.", qPrintable(title));
    return *chart;
}

Strings columnOf(const Workbench& bench, const QString& table, int column)
{
    const QAbstractItemModel* model = bench.get<QAbstractItemView>(table).model();
    Strings cells;
    for (int row = 0; row < model->rowCount(); ++row)
        cells.push_back(model->index(row, column).data().toString().toStdString());
    return cells;
}

void selectRuns(const Workbench& bench, std::size_t count)
{
    bench.click("Runs");
    QVERIFY(eventually([&] { return columnOf(bench, "Table of runs", 0).size() == count; }));
    bench.get<QTableView>("Table of runs").selectAll();
}

// The open dialog's field with that label.
template <typename Field>
Field& fieldOf(const QString& label)
{
    Field* field = nullptr;
    if (!eventually([&] {
            const QWidget* dialog = QApplication::activeModalWidget();
            for (const auto* text : dialog ? dialog->findChildren<QLabel*>() : QList<QLabel*>())
                field = text->text() == label ? dynamic_cast<Field*>(text->buddy()) : field;
            return field != nullptr;
        }))
        qFatal("No dialog has the field '%s'.", qPrintable(label));
    return *field;
}

void acceptDialog()
{
    QVERIFY(eventually([] { return QApplication::activeModalWidget(); }));
    CHECK_EQUAL(faultsOf(*QApplication::activeModalWidget()).join('\n').toStdString(), "");
    qobject_cast<QDialog*>(QApplication::activeModalWidget())->accept();
}

} // namespace

class BoardViewTest : public QObject {
    Q_OBJECT

private slots:
    void aBoardIsMadeEditedKeptAndExported()
    {
        Workbench bench;
        runSweep(bench.box, 1, 2);
        runSweep(bench.box, 2, 4);
        runSweep(bench.box, 300, 5);
        selectRuns(bench, 3);
        CHECK_EQUAL(columnOf(bench, "Table of runs", 0), Strings{"sweep #3", "sweep #2", "sweep #1"});
        CHECK_EQUAL(columnOf(bench, "Table of runs", 2), Strings{"305", "6", "3"});
        bench.openRunTab("Boards");
        bench.click("New board…");
        acceptDialog();
        CHECK_EQUAL(chartWith(bench, "val/loss", 3).content().traces[2].label.toStdString(), "sweep #1");
        const auto& parallel = bench.get<ParallelCoordinates>("param:gap, param:rate, val/loss");
        QVERIFY(eventually([&] { return parallel.picture().study->trials.size() == 3; }));
        QVERIFY(parallel.picture().study->tuning.space.dimensions.at(1).logarithmic);
        CHECK_EQUAL(faultsOf(bench.window()).join('\n').toStdString(), "");

        // What is refused comes back in the dialog.
        bench.click("Add a panel");
        fieldOf<QPlainTextEdit>("Values").setPlainText("val/loss -");
        acceptDialog();
        CHECK_EQUAL(fieldOf<QPlainTextEdit>("Values").toPlainText().toStdString(), "val/loss -");
        fieldOf<QPlainTextEdit>("Values").setPlainText("val/loss - train/loss");
        acceptDialog();
        CHECK_EQUAL(chartWith(bench, "val/loss - train/loss", 3).content().traces[0].last, 5);

        bench.click("Keep these runs");
        QVERIFY(eventually([&] { return bench.box.json({"boards", "show", "Overview"}).contains("runs"); }));
        bench.restart();
        bench.click("Runs");
        bench.openRunTab("Boards");
        chartWith(bench, "val/loss", 3);
        bench.window().findChild<BoardView*>()->exportTo(bench.box.path("board.html").c_str());
        QVERIFY(eventually([&] { return fs::exists(bench.box.path("board.html")); }));
        CHECK_CONTAINS(readFile(bench.box.path("board.html")), "sweep #2");

        auto& scatter = bench.get<TrialView>("param:gap × val/loss");
        QVERIFY(eventually([&] { return scatter.picture().study->trials.size() == 3; }));
        bench.doubleClick(scatter.mapTo(
            &bench.window(), scatter.shapeOf(scatter.picture().study->trials[2]).front().toPoint()));
        QVERIFY(eventually(
            [&] { return bench.get<QTableView>("Table of runs").selectionModel()->isRowSelected(2); }));
    }

    void onlyThePanelsInViewExist()
    {
        const Workbench bench;
        runSweep(bench.box, 1, 2);
        Json panels = Json::array();
        for (int factor = 0; factor < 50; ++factor)
            panels.push_back({{"values", Strings{phrase("train/loss * %1", factor)}}});
        bench.box.json(
            {"boards", "save", "large", bench.box.write("board.json", jsonText({{"panels", panels}}))});
        bench.click("Runs");
        bench.openRunTab("Boards");
        chartWith(bench, "train/loss * 0", 1);
        bench.get<PanelGrid>("Panels").reveal(49);
        CHECK_EQUAL(chartWith(bench, "train/loss * 49", 1).content().traces[0].last, 49);
        QVERIFY(eventually([&] { return bench.window().findChildren<PanelView*>().size() <= 8; }));
    }

    void aProjectNarrowsRunsAndModels()
    {
        Workbench bench;
        registerModel(bench.box, "near");
        registerModel(bench.box, "far", {"--project", "other"});
        selectRuns(bench, 2);
        auto& picker = bench.get<QComboBox>("Shown project");
        QVERIFY(eventually([&] { return picker.count() == 3; }));
        picker.setCurrentText("other");
        bench.restart();
        selectRuns(bench, 1);
        bench.click("Models");
        QVERIFY(eventually([&] { return columnOf(bench, "Model versions", 0) == Strings{"far@1"}; }));
        CHECK_EQUAL(columnOf(bench, "Registered models", 0), Strings{"far"});

        // The project is gone with its last run.
        selectRuns(bench, 1);
        bench.get<QTableView>("Table of runs").setFocus();
        bench.press("F2");
        fieldOf<QLineEdit>("Project").setText("José's [project]");
        acceptDialog();
        QVERIFY(eventually([&] { return columnOf(bench, "Table of runs", 0).size() == 2; }));
        CHECK_EQUAL(bench.get<QComboBox>("Shown project").currentText().toStdString(), "All projects");
    }

    void layersAreOneHeatMap()
    {
        const Workbench bench;
        std::vector<Json> lines;
        for (int step = 0; step < 20; ++step) {
            Json& line = lines.emplace_back(Json{{"step", step}, {"loss", 1}});
            for (int layer = 0; layer < 12; ++layer)
                line[phrase("layers/grad_norm/%1.dense%1", layer)] = layer == 10 && step == 15 ? 1000 : 1;
        }
        runReporting(bench.box, lines);
        bench.click("Runs");
        bench.fillIn("Filter charts", "layers");
        const Chart& map = chartWith(bench, "layers/grad_norm", 12);
        CHECK_EQUAL(map.content().traces[10].label.toStdString(), "dense10");
        QVERIFY(!bench.find("layers/grad_norm/0.dense0"));
        QVERIFY(eventually([&] {
            const QImage picture = map.plot().grab().toImage();
            const auto lightness = [&](double step, double row) {
                return picture.pixelColor(map.pixelAt(step, row).toPoint()).lightness();
            };
            return lightness(15, 10.5) > lightness(15, 9.5) + 50 && lightness(15, 9.5) == lightness(5, 10.5);
        }));
    }

    void aLegendNamesTheOddOneFirst()
    {
        std::mt19937 random(8);
        for (const std::size_t count : {8U, 16U, 64U}) {
            const std::size_t odd = count - 1 - random() % 3;
            auto content = std::make_shared<ChartContent>(ChartContent{0, 1});
            for (std::size_t gpu = 0; gpu < count; ++gpu) {
                const double busy = gpu == odd ? 35 : 94 + static_cast<double>(random() % 6);
                content->traces.push_back({.label = QString("GPU %1").arg(gpu),
                                           .columns = {{0, 97, 97, 97}, {1, busy, busy, busy}}});
            }
            Chart chart;
            chart.resize(340, 236);
            chart.present(content);
            CHECK_EQUAL(chart.oddOnes(), std::vector{odd});
            CHECK_EQUAL(legendOrder(chart).front(), odd);
            QCOMPARE(legendOrder(chart).size() == count, count == 8);
        }
    }

    void comparedRunsShareTheirRows()
    {
        const Workbench bench;
        bench.box.write("rows.csv", "x\n1\n2\n");
        const std::string report =
            R"({uses: command, run: [sh, -c, 'echo "{\"loss\": %1}" > "$TRAINYARD_METRICS"']})";
        const auto run = [&](int least, const std::string& steps) {
            bench.box.runText(phrase(R"(version: 1
params: {least: %1}
steps:
  load: {uses: table.read, with: {path: rows.csv}}
  cut: {uses: table.sql, inputs: {rows: load.table}, with: {query: "SELECT * FROM rows WHERE x > ${{ params.least }}"}}
%2)",
                                     least, steps));
        };
        run(0, phrase("  train: %1\n", phrase(report, 1)));
        run(1, phrase("  train: %1\n  check: %2\n", phrase(report, 2), phrase(report, 3)));
        selectRuns(bench, 2);
        bench.openRunTab("Parameters");
        QVERIFY(eventually([&] {
            return contains(columnOf(bench, "Parameters", 1), "SELECT * FROM rows WHERE x > $1 -- $1 = 1");
        }));
        bench.get<QLineEdit>("Filter by name").setText("loss");
        QVERIFY(
            eventually([&] { return columnOf(bench, "Metrics", 0) == Strings{"check.loss", "train.loss"}; }));
        CHECK_EQUAL(columnOf(bench, "Metrics", 2), Strings{"–", "1"});
    }
};

QTEST_MAIN(BoardViewTest)
#include "test_board_view.moc"
