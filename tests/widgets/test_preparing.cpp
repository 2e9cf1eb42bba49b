#include "kit/code_editor.h"
#include "support/workbench.h"

#include <QMenu>
#include <QMimeData>
#include <QTableWidget>

using namespace trainyard;

namespace {

bool says(const Workbench& bench, const QString& part)
{
    return std::ranges::any_of(bench.window().findChildren<QLabel*>(), [&](const QLabel* label) {
        return label->isVisible() && label->text().contains(part);
    });
}

void extend(const Workbench& bench, const PortRef& from, const std::string& search)
{
    bench.press("Ctrl+L");
    bench.drag(bench.at(from),
               bench.canvas().mapTo(&bench.window(), QPoint(bench.canvas().width() - 12, 12)));
    bench.type(search + "\n");
    bench.press("Ctrl+L");
}

} // namespace

class PreparingTest : public QObject {
    Q_OBJECT

private slots:
    // As docs/tutorial.md has it.
    void twoMessyTablesBecomeAServedModelThatTakesRawRows()
    {
        const Workbench bench;
        bench.box.copySample("subscribers");
        bench.click("Empty");
        for (int place = 0; const char* file : {"customers.csv", "usage.csv"}) {
            QMimeData dropped;
            dropped.setUrls({QUrl::fromLocalFile(bench.box.path(file).c_str())});
            bench.drop(dropped, bench.canvas().mapTo(&bench.window(), QPoint(100, 60 + 140 * place++)));
        }
        extend(bench, {"customers", "table", true}, "join");
        bench.drag(bench.at({"usage", "table", true}), bench.at({"join", "right"}));
        bench.click(bench.titleOf("join"));
        QVERIFY(eventually([&] { return says(bench, "of them would with ignore_case"); }));
        bench.get<QComboBox>("ignore_case").setFocus();
        bench.type("t");
        QVERIFY(eventually(
            [&] { return says(bench, "found no partner") && !says(bench, "would with ignore_case"); }));

        extend(bench, {"join", "table", true}, "filter");
        bench.fillIn("where", "day_minutes IS NOT NULL ");
        bench.get<QComboBox>("drop_duplicates").setFocus();
        bench.type("t");
        extend(bench, {"filter", "table", true}, "formula");
        bench.fillIn("columns", "bill: 0.17 * day_minutes + 0.085 * evening_minutes + 0.045 * night_minute ");
        QVERIFY(bench.shows("derive", "Needs attention") && says(bench, R"("night_minute" not found)"));
        bench.fillIn("columns",
                     "bill: 0.17 * day_minutes + 0.085 * evening_minutes + 0.045 * night_minutes ");
        QVERIFY(
            eventually([&] { return says(bench, "Preview of derive.table") && says(bench, "13 columns"); }));
        CHECK_EQUAL(bench.box.json({"runs", "list"}), Json::array());

        extend(bench, {"derive", "table", true}, "cross");
        CHECK_EQUAL(bench.valueAt({"steps", "train", "uses"}), "train.auto");
        bench.fillIn("target", "churn");
        bench.fillIn("time_limit", "4s");
        bench.fillIn("folds", "5");
        extend(bench, {"train", "evaluation", true}, "gate");
        bench.fillIn("require", "roc_auc >= 0.85");
        extend(bench, {"gate", "evaluation", true}, "regi");
        bench.drag(bench.at({"register", "model"}), bench.at({"train", "model", true}));
        bench.fillIn("name", "subscribers");
        extend(bench, {"register", "version", true}, "deploy");
        bench.fillIn("endpoint", "subscribers");
        bench.click("Run");
        QVERIFY(eventually([&] {
            return bench.find("Leaderboard") && bench.get<QTreeWidget>("Leaderboard").topLevelItemCount() > 1;
        }));
        QVERIFY(bench.shows("deploy", "Succeeded"));
        CHECK_CONTAINS(bench.graph().node("train")->status().detail.toStdString(), "customer");

        bench.click("Endpoints");
        bench.get<QTabWidget>("Views of the endpoint").setCurrentIndex(2);
        const auto answerFor = [&](const char* minutes) {
            for (const char* field : {"day_minutes", "evening_minutes", "night_minutes"})
                bench.get<QLineEdit>(field).setText(minutes);
            bench.get<QLineEdit>("voice_mail_plan").setText("no");
            emit bench.get<QLineEdit>("day_minutes").returnPressed();
        };
        const auto& prediction = bench.get<QLabel>("The prediction");
        answerFor("330");
        QVERIFY(!bench.find("bill") &&
                eventually([&] { return prediction.text().contains(QRegularExpression("^\\W*yes")); }));
        answerFor("150");
        QVERIFY(eventually([&] { return prediction.text().contains(QRegularExpression("^\\W*no")); }));
    }

    void aPortIsProfiledBeforeAnyRunAndSqlCompletesItsColumns()
    {
        const Workbench bench(R"(steps:
  load: {uses: table.read, with: {path: rows.csv}}
  derive: {uses: table.derive, inputs: {table: load.table}, with: {columns: {one: 1}}}
  query: {uses: table.sql, inputs: {rows: load.table}, with: {query: FROM rows}}
  train: {uses: train.trees, inputs: {train: derive.table}, with: {target: ill}})");
        std::string rows = "body heat,coin,ill\n";
        for (int row = 0; row < 200; ++row)
            rows += phrase("%1,%2,%3\n", 36 + row % 4,
                           row < 20           ? ""
                           : row / 4 % 2 == 0 ? "head"
                                              : "tail",
                           row % 4 == 3 ? "yes" : "no");
        bench.box.write("rows.csv", rows);
        bench.tab().session().replan();
        bench.click(bench.titleOf("derive"));
        bench.click("Profile");
        const auto& profile = bench.get<QTreeWidget>("Profiles of the columns");
        QVERIFY(eventually([&] { return profile.topLevelItemCount() == 4; }));
        const auto cell = [&](int row, int part) {
            return profile.topLevelItem(row)->text(part).toStdString();
        };
        CHECK_EQUAL(Strings({cell(0, 0), cell(0, 4), cell(1, 2), cell(1, 4)}),
                    Strings{"body heat", "100%", "20 · 10%", "0.0%"});

        bench.get<CodeEditor>("columns").setFocus();
        QMenu* formulas = nullptr;
        QVERIFY(eventually([&] {
            bench.press("Alt+Down");
            auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            formulas = menu ? menu->actions().first()->menu() : nullptr;
            if (formulas)
                formulas->actions().at(1)->trigger();
            return menu && menu->close() && formulas;
        }));
        CHECK_EQUAL(bench.valueAt({"steps", "derive", "with", "columns", "body heat_missing"}),
                    R"("body heat" IS NULL)");

        bench.click(bench.titleOf("query"));
        auto& query = bench.get<CodeEditor>("query");
        // The list needs a screen under it, and the window is wider than the one of the tests.
        bench.window().move(-query.mapTo(&bench.window(), QPoint()).x(), 0);
        query.setFocus();
        bench.press("Ctrl+A");
        bench.type("SELECT bod\n FROM rows");
        CHECK_EQUAL(query.text().toStdString(), R"(SELECT "body heat" FROM rows)");
    }

    void theInspectorShowsFewFieldsAndFindsTheRest()
    {
        const Workbench bench("steps: {train: {uses: train.network, with: {target: y, momentum: 0.5}}}");
        bench.click(bench.titleOf("train"));
        QVERIFY(bench.find("epochs") && bench.find("momentum") && !bench.find("dropout") &&
                !bench.find("gpus"));
        bench.get<QLineEdit>("Search the fields").setText("nvidia");
        QVERIFY(bench.find("gpus") && !bench.find("epochs"));
        bench.get<QLineEdit>("Search the fields").clear();
        bench.click("MORE OPTIONS");
        QVERIFY(bench.find("dropout"));
        bench.click("MORE OPTIONS");
        QVERIFY(!bench.find("dropout"));
    }
};

QTEST_MAIN(PreparingTest)
#include "test_preparing.moc"
