#include "benchmarks/chains.h"
#include "support/workbench.h"

#include <QApplication>
#include <QMenu>
#include <QWheelEvent>

using namespace trainyard;

namespace {

constexpr auto kPipeline = R"(version: 1
steps:
  load: {uses: table.read, with: {path: rows.csv}}
  split: {uses: table.split, inputs: {table: load.table}}
  train:
    uses: train.network
    inputs: {train: split.train}
    with:
      target: y
)";

struct Training : Workbench {
    Training()
    {
        box.write("rows.csv", "x,\"a, b & c\",y\n1,2,3\n");
        box.write("pipeline.yaml", kPipeline);
        open();
        click(titleOf("train"));
    }
};

} // namespace

class InspectorTest : public QObject {
    Q_OBJECT

private slots:
    void everyOptionOfEveryStepTypeHasAField()
    {
        const Workbench bench("steps:\n");
        for (const auto& type : stepTypes()) {
            bench.canvas().addStep(type.name);
            QApplication::processEvents();
            for (const auto& option : type.options)
                QCOMPARE(bench.get<QWidget>(qs(option.name)).accessibleDescription(), qs(option.help));
            QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            QCOMPARE(bench.tab().inspector().findChild<QWidget*>("workers") != nullptr, type.distributed);
        }
    }

    void aCommandsPoolsAndMemoryCanBeTyped()
    {
        const Workbench bench("steps:\n  s: {uses: command, run: [a]}\n");
        bench.click(bench.titleOf("s"));
        bench.fillIn("memory", "2GB");
        bench.fillIn("pools", "primary: 1\nworkers: {replicas: 2, cpus: 3}");
        const Compute& compute = bench.document().pipeline().steps.at(0).compute;
        CHECK_EQUAL(Json({compute.total(&Pool::cpus), compute.total(&Pool::memory)}), {7, 6e9});
    }

    void aLargePipelinesFormFollowsTheSelection()
    {
        const Workbench bench(chains(500));
        const auto shows = [&](const char* step) { return bench.get<QLineEdit>("Step name").text() == step; };
        bench.graph().select({"s1"});
        QVERIFY(eventually([&] { return shows("s1"); }));
        // The form that is on its way out changes nothing.
        auto& stale = bench.get<QLineEdit>("image");
        bench.graph().select({"s2"});
        QTest::keyClicks(&stale, "late");
        QTest::keyClick(&stale, Qt::Key_Return);
        bench.tab().inspector().focusField("image");
        QVERIFY(shows("s2"));
        bench.type("mine\n");
        CHECK_EQUAL(bench.document().valueAt({"steps", "s2", "image"}).text, "mine");
        QVERIFY(bench.document().valueAt({"steps", "s1", "image"}).isNull());
    }

    void tabFollowsTheFormThroughWhatWasBuiltLate()
    {
        const Workbench bench(
            "steps:\n  s: {uses: command, run: [a], tune: {metric: loss, space: {rate: [1, 2]}}}\n");
        bench.click(bench.titleOf("s"));
        bench.get<QWidget>("memory");
        bench.get<QWidget>("if");
        const auto walk = [&](const char* key) {
            Strings names;
            for (; bench.tab().inspector().isAncestorOf(QApplication::focusWidget()) && names.size() < 200;
                 bench.press(key))
                names.push_back(QApplication::focusWidget()->accessibleName().toStdString());
            return names;
        };
        bench.get<QLineEdit>("Step name").setFocus();
        Strings forwards = walk("Tab");
        const Strings some = {"run", "rate values", "Tune a parameter", "tune metric", "tune seed",
                              "if",  "memory"};
        std::erase_if(forwards, [&](const std::string& name) { return !contains(some, name); });
        CHECK_EQUAL(forwards, some);

        bench.get<QWidget>("tune goal").setFocus();
        const Strings backwards = walk("Shift+Tab");
        CHECK_EQUAL(Json({backwards.at(1), backwards.at(2), backwards.back()}),
                    {"tune metric", "Tune a parameter", "Step name"});
    }

    void aNumberKeepsItsSpellingAndScrollingChangesNothing()
    {
        const Training bench;
        QCOMPARE(bench.get<QLineEdit>("learning_rate").placeholderText(), "0.001");
        bench.fillIn("learning_rate", "1e-5");
        const std::string expected = std::string(kPipeline) + "      learning_rate: 1e-5\n";
        CHECK_EQUAL(bench.document().text(), expected);
        QCOMPARE(bench.get<QLineEdit>("learning_rate").text(), "1e-5");

        for (const auto* name : {"learning_rate", "task", "train", "cache"}) {
            auto& field = bench.get<QWidget>(name);
            field.setFocus();
            QWheelEvent wheel({5, 5}, field.mapToGlobal(QPointF(5, 5)), {}, {0, -120}, {}, {},
                              Qt::NoScrollPhase, false);
            QApplication::sendEvent(&field, &wheel);
        }
        bench.tab().inspector().commitPending();
        CHECK_EQUAL(bench.document().text(), expected);
    }

    void aProblemShowsAtItsFieldAndAClickLeadsThere()
    {
        const Training bench;
        bench.fillIn("epochs", "many");
        QVERIFY(bench.get<QWidget>("epochs").property("invalid").toBool());
        QVERIFY(bench.shows("train", "Needs attention"));
        bench.click(bench.titleOf("load"));
        bench.tab().panel().setCurrentIndex(bench.tab().panel().count() - 1);
        const auto& list = bench.get<QTreeWidget>("Problems");
        CHECK_CONTAINS(list.topLevelItem(0)->text(2).toStdString(), "epochs must be a whole number");
        bench.click(list.viewport()->mapTo(
            &bench.window(), list.visualItemRect(list.topLevelItem(0)).topLeft() + QPoint(20, 8)));

        QVERIFY(
            QLineF(bench.canvas().visibleArea().center(), bench.graph().node("train")->sceneBody().center())
                .length() < 4);
        QCOMPARE(QApplication::focusWidget(), bench.find("epochs"));
        bench.type("5\n");
        CHECK_EQUAL(bench.valueAt({"steps", "train", "with", "epochs"}), 5);
        QVERIFY(bench.shows("train", "Will run"));
    }

    void columnPickersListTheRealUpstreamTable()
    {
        const Training bench;
        bench.click("ignore");
        QStringList offered;
        QVERIFY(eventually([&] {
            if (QWidget* open = QApplication::activePopupWidget())
                open->close();
            bench.press("Alt+Down");
            offered.clear();
            for (const auto* action : QApplication::activePopupWidget()->actions())
                offered << action->text();
            return offered.size() == 3;
        }));
        QCOMPARE(offered, QStringList({"x", "a, b && c", "y"}));
        for (const auto* key : {"Down", "Down", "Return"})
            bench.press(key);
        CHECK_EQUAL(bench.valueAt({"steps", "train", "with", "ignore"}), {"a, b & c"});
        CHECK_EQUAL(bench.box.json({"runs", "list"}), Json::array());
    }

    void nothingTypedIsLost()
    {
        const Training bench;
        bench.click("hidden");
        bench.type("[8, ");
        QVERIFY(eventually([&] { return bench.valueAt({"steps", "train", "with", "hidden"}) == "[8,"; }));
        QVERIFY(bench.get<QWidget>("hidden").property("invalid").toBool());
        bench.type("4]");
        bench.click("Step name");
        bench.type("er");
        bench.press("Ctrl+S");
        CHECK_CONTAINS(readFile(bench.box.path("pipeline.yaml")), "  trainer:\n");
        CHECK_EQUAL(bench.valueAt({"steps", "trainer", "with", "hidden"}), {8, 4});
    }

    void aValueBecomesAParameterAndBack()
    {
        const Training bench;
        bench.click("hidden");
        bench.press("Alt+P");
        CHECK_EQUAL(bench.valueAt({"params"}), {{"hidden", {64, 32}}});
        CHECK_EQUAL(bench.valueAt({"steps", "train", "with", "hidden"}), "${{ params.hidden }}");
        bench.click(bench.at(QPointF(100, 170)));
        bench.fillIn("hidden", "[8]");
        bench.click(bench.titleOf("train"));
        bench.click("hidden");
        bench.press("Alt+P");
        CHECK_EQUAL(bench.valueAt({"steps", "train", "with", "hidden"}), {8});
    }

    void aReaderOffersWhatSettlesADoubtAndThenShowsTheTable()
    {
        const Workbench bench;
        bench.box.write("rows.csv", "price;town\n1,234;Ulm\n2,500;Jena\n");
        bench.box.write("pipeline.yaml", "steps:\n  load: {uses: table.read, with: {path: rows.csv}}\n");
        bench.page().openFile(qs(bench.box.path("pipeline.yaml")));
        QApplication::processEvents();
        bench.click(bench.titleOf("load"));
        CHECK_CONTAINS(bench.get<QLabel>("Why the file cannot be read").text().toStdString(), "price");
        bench.click("decimal: comma");
        const auto& columns = bench.get<QTreeWidget>("Columns as they are read");
        CHECK_EQUAL(bench.listed(columns), Strings{"price", "town"});
        QCOMPARE(columns.topLevelItem(0)->text(2), "1.234");
        CHECK_EQUAL(bench.valueAt({"steps", "load", "with", "decimal"}), "comma");
    }

    void whatIsShownReadsBackAsTheSameValue()
    {
        const std::vector<std::pair<FieldForm, Json>> cases = {
            {FieldForm::Arguments, {"sh", "-c", "a\nb", "", " x", "\"quoted\"", "${{ inputs.a }}"}},
            {FieldForm::CommaList, {"a, b", "007", 3}},
            {FieldForm::MapLines, {{"a: b", {0, nullptr}}, {"c", "${{ params.x }}"}}},
            {FieldForm::Yaml, "12"},
            {FieldForm::Yaml, "[not a list]"},
            {FieldForm::Text, "1e3"},
            {FieldForm::Lines, Json::array()},
            {FieldForm::CommaList, Json::array()}};
        for (const auto& [form, value] : cases)
            CHECK_EQUAL(fieldValue(form, fieldText(form, yamlFrom(value))).toJson(), value);
    }
};

QTEST_MAIN(InspectorTest)
#include "test_inspector.moc"
