#include "comparison/comparison_view.h"
#include "features/comparison/comparing.h"

#include <QClipboard>
#include <QListWidget>
#include <QSlider>

#include <random>

using namespace trainyard;

namespace {

constexpr auto kPipeline = R"(
version: 1
name: shop
params: {name: buys, target: buys, without: [spends], seed: 1, rounds: 20}
steps:
  load: {uses: table.read, with: {path: rows.csv}}
  split: {uses: table.split, inputs: {table: load.table}, with: {train: 0.5, validation: 0.1, test: 0.4, seed: "${{ params.seed }}"}}
  train:
    uses: train.trees
    inputs: {train: split.train, validation: split.validation}
    with: {target: "${{ params.target }}", ignore: "${{ params.without }}", rounds: "${{ params.rounds }}"}
  evaluate: {uses: model.evaluate, inputs: {model: train.model, table: split.test}}
  register: {uses: model.register, inputs: {model: train.model, evaluation: evaluate.evaluation}, with: {name: "${{ params.name }}"}}
)";

// Price decides, but in the north the other way round. A model that does not know the region fails there.
std::string shopRows(unsigned seed)
{
    std::mt19937 random(seed);
    std::string text = "region,price,noise,buys,spends\n";
    for (int row = 0; row < 1000; ++row) {
        const auto region = random() % 4;
        const auto price = random() % 1000;
        const bool buys = ((price + random() % 200 < 600) != (region == 0));
        text += phrase("%1,%2,%3,%4,%5\n", std::array{"north", "east", "south", "west"}[region], price,
                       random() % 1000, buys ? "yes" : "no", price * (region + 1) + random() % 50);
    }
    return text;
}

std::string pdfText(const Sandbox& box, const std::string& file)
{
    return box
        .execute(findProgram("pdftotext", environmentValue("PATH")).value_or("pdftotext"),
                 {"-layout", file, "-"})
        .out;
}

} // namespace

class ComparisonViewTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Workbench> m_bench;
    std::unique_ptr<EngineLink> m_link;
    std::unique_ptr<ComparisonView> m_view;

    void train(const Strings& params) const
    {
        Strings arguments;
        for (const auto& param : params)
            arguments.insert(arguments.end(), {"-p", param});
        const Json run = m_bench->box.run(arguments);
        QVERIFY2(member(run, "state") == "succeeded", jsonText(run).c_str());
    }

private slots:
    // buys@1 knows the region, buys@2 does not, and buys@3 was tested on other rows.
    void initTestCase()
    {
        m_bench = std::make_unique<Workbench>();
        m_bench->box.write("rows.csv", shopRows(1));
        m_bench->box.write("pipeline.yaml", kPipeline);
        train({});
        train({"without=[spends, region]"});
        train({"seed=2"});
        m_link = std::make_unique<EngineLink>(Workspace::locate(m_bench->box.workspace));
        m_view = std::make_unique<ComparisonView>(*m_link, &m_bench->window());
        m_view->setGeometry(m_bench->window().rect());
        m_view->show();
    }

    void cleanupTestCase()
    {
        m_view.reset();
        m_link.reset();
        m_bench.reset();
    }

    void theVerdictLeadsToTheWorstSliceAndToTheCause()
    {
        const Workbench& bench = *m_bench;
        m_view->compare({"buys@1", "buys@2"});
        const Json answer = bench.box.json({"models", "compare", "buys@2", "buys@1"});
        QVERIFY(eventually([&] { return bench.find("Worse\t" + textOf(answer.at("summary"))); }));
        CHECK_CONTAINS(
            cardText(bench, "Metrics"),
            signedRangeText(api::decode<api::ScoreInterval>(answer.at("interval")), 1).toStdString());

        CHECK_EQUAL(cardCells(bench, "Where").at(1).at(0), "region: north");
        clickSpot(bench, "Where", 0);
        const Strings worst = cardCells(bench, "Slices, the worst regression first").at(1);
        CHECK_EQUAL(listedColumn(bench, "region"), Strings(std::stoul(worst.at(2)), "north"));
        bench.click("Rows broken");
        QCOMPARE(listedColumn(bench, "region").size(), std::stoul(worst.back()));
        QVERIFY(std::ranges::all_of(listedColumn(bench, "buys@2"),
                                    [](const auto& text) { return text.starts_with("✗"); }));

        openComparisonTab(bench, "Verdict");
        clickSpot(bench, "Why", 0);
        CHECK_CONTAINS(cardText(bench, "The two pipelines"),
                       "split (table.split): Same\ntrain (train.trees): 1 parameter\n");
        CHECK_CONTAINS(cardText(bench, "What changed"),
                       "train\tParameter\tignore\t[\"spends\"]\t[\"spends\",\"region\"]");
    }

    void aConfusionCellShowsItsRowsAtAnyThreshold()
    {
        const Workbench& bench = *m_bench;
        m_view->compare({"buys@1", "buys@2"});
        openComparisonTab(bench, "Mistakes");
        const auto falsePositives = [&](const QString& title) {
            return std::stol(cardCells(bench, title).at(1).at(2));
        };
        const auto usual = falsePositives("Confusion of buys@2");
        QCOMPARE(falsePositives("Difference"), usual - falsePositives("Confusion of buys@1"));
        clickSpot(bench, "Confusion of buys@2", 1);
        CHECK_EQUAL(listedColumn(bench, "Actual"), Strings(static_cast<std::size_t>(usual), "no"));

        bench.get<QSlider>("Threshold").setFocus();
        for (int page = 0; page < 3; ++page)
            bench.press("PgDown");
        QVERIFY(bench.find("At the threshold 0.20"));
        QVERIFY(falsePositives("Confusion of buys@2") > usual);
        QCOMPARE(std::ssize(listedColumn(bench, "Actual")), falsePositives("Confusion of buys@2"));

        bench.click("Reset");
        bench.get<CardView>("Confusion of buys@1").setFocus(Qt::TabFocusReason);
        for (const auto* key : {"Down", "Right", "Return", "Ctrl+C"})
            bench.press(key);
        const Strings actualYes =
            split(split(QGuiApplication::clipboard()->text().toStdString(), '\n').at(2), '\t');
        CHECK_EQUAL(listedColumn(bench, "Actual"), Strings(std::stoul(actualYes.at(2)), "yes"));
    }

    void curvesImportanceAndCostCoverEveryVersion()
    {
        const Workbench& bench = *m_bench;
        m_view->compare({"buys@1", "buys@2"});
        openComparisonTab(bench, "Curves");
        for (const auto* title :
             {"ROC", "Precision and recall", "Calibration", "Training: loss", "Training: validation_loss"}) {
            QVERIFY2(eventually([&] {
                         const std::string text = cardText(bench, title);
                         return text.find("\nbuys@1\t") != std::string::npos &&
                                text.find("\nbuys@2\t") != std::string::npos;
                     }),
                     title);
        }
        openComparisonTab(bench, "Features and cost");
        CHECK_CONTAINS(cardCells(bench, "Size and latency").at(2).at(1), "kB");
        const auto importance = cardCells(bench, "Permutation importance");
        CHECK_EQUAL(importance.back().at(0), "noise");
        const auto region =
            std::ranges::find(importance, "region", [](const Strings& line) { return line.at(0); });
        QVERIFY(region != importance.end() && std::stod(region->at(1)) > 0.1);
        CHECK_EQUAL(region->at(2), "–");
    }

    void otherRowsAreNeverComparedSilently()
    {
        const Workbench& bench = *m_bench;
        m_view->compare({"buys@1", "buys@3"});
        CHECK_CONTAINS(bench.get<QLabel>("Why there is no verdict").text().toStdString(), "different rows");
        QVERIFY(!bench.find("Metrics") && !bench.find("Promote the candidate")->isEnabled());
        const Finished refused =
            bench.box.trainyard({"models", "report", "buys@1", "buys@3", "-o", "refused.pdf"});
        QCOMPARE(refused.exitCode, 2);
        CHECK_CONTAINS(refused.err, "--on");
        QVERIFY(!fs::exists(bench.box.path("refused.pdf")));

        bench.click("Score them on the 400 test rows of buys@3");
        CHECK_CONTAINS(bench.get<CardView>("Keep in mind").card().note.toStdString(), "trained on");
        m_view->scoreOnFile(bench.box.write("fresh.csv", shopRows(2)).c_str());
        QVERIFY(eventually([&] {
            return bench.find("Metrics") &&
                   bench.get<CardView>("Metrics").card().note.contains("the same 1,000 rows");
        }));
    }

    void theReportHasEverySection()
    {
        const Workbench& bench = *m_bench;
        const Finished written =
            bench.box.trainyard({"models", "report", "buys@1", "buys@2", "-o", "a report.pdf"});
        QVERIFY2(written.exitCode == 0, written.err.c_str());
        const std::string text = pdfText(bench.box, "a report.pdf");
        for (const auto* part : {"buys@2 against buys@1", "Worse", "roc_auc", "Calibration", "Training: loss",
                                 "Difference", "north", "Rows that buys@2 broke", "The two pipelines",
                                 "ignore", "Permutation importance", "Size and latency"})
            CHECK_CONTAINS(text, part);
        CHECK_CONTAINS(bench.box.trainyard({"models", "report", "buys@1", "buys@2", "-o", "no/such.pdf"}).err,
                       "folder does not exist");

        m_view->compare({"buys@2", "buys@1"});
        m_view->exportReport(bench.box.path("shown.pdf").c_str());
        QVERIFY(eventually([&] { return m_view->findChild<Banner*>()->text().startsWith("Wrote"); }));
        CHECK_CONTAINS(pdfText(bench.box, "shown.pdf"), "Better");
    }

    void regressionHasResidualPlots()
    {
        const Workbench& bench = *m_bench;
        train({"name=spends", "target=spends", "without=[buys, region]"});
        train({"name=spends", "target=spends", "without=[buys]"});
        m_view->compare({"spends@1", "spends@2"});
        openComparisonTab(bench, "Curves");
        std::map<std::string, double> errors;
        for (const auto& line : cardCells(bench, "Residuals"))
            errors[line.at(0)] += std::abs(parseNumber(line.at(2)).value_or(0));
        QVERIFY(errors["spends@2"] > 0 && errors["spends@2"] < errors["spends@1"]);
        openComparisonTab(bench, "Mistakes");
        bench.click("Rows fixed");
        QVERIFY(listedColumn(bench, "region").size() > 100);
        QVERIFY(!bench.find("Threshold") && !bench.find("Difference"));
    }

    void rowsOfPicturesAreAGrid()
    {
        const Workbench& bench = *m_bench;
        for (int number = 0; number < 90; ++number) {
            QImage picture(12, 12, QImage::Format_RGB32);
            picture.fill(QColor::fromHsv(number % 3 * 120, 255, 160 + number));
            const fs::path file = bench.box.path(
                phrase("pictures/%1/%2.png", std::array{"red", "green", "blue"}[number % 3], number));
            fs::create_directories(file.parent_path());
            QVERIFY(picture.save(file.c_str()));
        }
        const std::string pipeline = R"(
version: 1
name: hues
params: {epochs: 1}
steps:
  load: {uses: images.read, with: {path: pictures}}
  split: {uses: table.split, inputs: {table: load.table}, with: {train: 0.6, validation: 0.1, test: 0.3, stratify: label}}
  train: {uses: train.images, inputs: {train: split.train}, with: {epochs: "${{ params.epochs }}"}}
  evaluate: {uses: model.evaluate, inputs: {model: train.model, table: split.test}}
  register: {uses: model.register, inputs: {model: train.model, evaluation: evaluate.evaluation}, with: {name: hues}})";
        CHECK_EQUAL(bench.box.runText(pipeline)["state"], "succeeded");
        train({"epochs=2"});
        m_view->compare({"hues@1", "hues@2"});
        openComparisonTab(bench, "Mistakes");
        bench.click("All rows");
        const auto& grid = bench.get<QListWidget>("Pictures of the rows");
        QCOMPARE(grid.count(), 27);
        for (int row = 0; row < grid.count(); ++row) {
            const int hue = grid.item(row)->icon().pixmap(8).toImage().pixelColor(4, 4).hue();
            QVERIFY(grid.item(row)->text().startsWith(
                QStringList{"is red", "is green", "is blue"}.value(hue / 120)));
        }
        bench.click("Pictures");
        QCOMPARE(listedColumn(bench, "Actual").size(), 27U);
    }
};

QTEST_MAIN(ComparisonViewTest)
#include "test_comparison_view.moc"
