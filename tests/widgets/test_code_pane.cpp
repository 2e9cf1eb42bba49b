#include "editor/source_editor.h"
#include "editor/step_picker.h"
#include "support/workbench.h"

#include <QMimeData>

using namespace trainyard;

namespace {

constexpr auto kPipeline = R"(steps:
  load: {uses: table.read, with: {path: rows.csv}}
  pick:
    uses: table.sql
    inputs: {t: load.table}
    with: {query: select * from t}
  fit: {uses: command, code: fit.py, run: [python3, fit.py]}
layout:
  load: [0, 0]
  pick: [224, 0]
  fit: [0, 192]
)";

int lineOf(const CodeEditor& editor)
{
    int line = 0;
    int column = 0;
    editor.getCursorPosition(&line, &column);
    return line + 1;
}

} // namespace

class CodePaneTest : public QObject {
    Q_OBJECT

private slots:
    void theTextAndTheCanvasFollowEachOther()
    {
        const Workbench bench(kPipeline);
        bench.press("Ctrl+E");
        auto& text = bench.get<SourceEditor>("Pipeline text");
        QCOMPARE(text.text(), kPipeline);
        text.goToLine(5);
        QVERIFY(eventually([&] { return bench.graph().selectedStep() == "pick"; }));
        text.goToLine(7);
        bench.type("re");
        QVERIFY(eventually([&] { return bench.graph().node("refit") != nullptr; }));
        bench.press("Ctrl+Z");
        QCOMPARE(text.text(), kPipeline);
        QVERIFY(bench.graph().node("fit"));

        bench.click(bench.titleOf("load"));
        QCOMPARE(lineOf(text), 2);
        bench.press("Del");
        QVERIFY(!text.text().contains("load"));
    }

    void brokenTextLeavesTheCanvasButIsSaved()
    {
        const Workbench bench(kPipeline);
        bench.press("Ctrl+E");
        auto& text = bench.get<SourceEditor>("Pipeline text");
        text.goToLine(4);
        bench.type("\t]");
        QVERIFY(eventually([&] { return text.annotation(3).contains("YAML"); }));
        CHECK_EQUAL(bench.graph().nodes().size(), 3);
        bench.press("Ctrl+S");
        CHECK_CONTAINS(readFile(bench.box.path("pipeline.yaml")), "]uses");

        bench.press("Ctrl+E");
        text.goToLine(1);
        bench.press("F8");
        QVERIFY(text.isVisible());
        QCOMPARE(lineOf(text), 4);
    }

    void aQueryIsEditedAndItsColumnsAreCompleted()
    {
        Workbench bench;
        bench.box.write("rows.csv", "net pay,n\n1,2\n");
        bench.box.write("pipeline.yaml", kPipeline);
        bench.open();
        bench.click(bench.titleOf("pick"));
        bench.press("Ctrl+E");
        auto& query = bench.get<SourceEditor>("Step code");
        QVERIFY(eventually([&] {
            bench.press("Ctrl+A");
            bench.type("select ne");
            return query.isListActive();
        }));
        bench.press("Tab");
        bench.type(" from t");
        QVERIFY(eventually([&] {
            return bench.valueAt({"steps", "pick", "with", "query"}) == R"(select "net pay" from t)";
        }));
    }

    void aFileChangedElsewhereIsFollowedAndNeverOverwritten()
    {
        const Workbench bench(kPipeline);
        bench.box.write("fit.py", "one\n");
        bench.click(bench.titleOf("fit"));
        bench.click("Open the code");
        auto& code = bench.get<SourceEditor>("Step code");
        bench.box.write("fit.py", "two\n");
        QVERIFY(eventually([&] { return code.text() == "two\n"; }));
        code.goToLine(1);
        bench.type("mine ");
        bench.box.write("fit.py", "theirs\n");
        bench.press("Ctrl+S");
        CHECK_EQUAL(readFile(bench.box.path("fit.py")), "theirs\n");
        const QString kept = bench.tab().banner().text().section(' ', -1).chopped(1);
        CHECK_EQUAL(readFile(bench.box.path(kept.toStdString())), "mine two\n");
    }

    void aStepDroppedOnAShortWireGetsRoom()
    {
        const Workbench bench(kPipeline);
        QMimeData step;
        step.setData(kStepMimeType, "table.python");
        bench.drop(step, bench.at(QPointF(200, 56)));
        CHECK_EQUAL(
            bench.valueAt({"layout"}),
            Json::parse(R"({"load": [0, 0], "python": [224, 0], "pick": [448, 0], "fit": [0, 192]})"));
        bench.fillIn("script", "table = table.dropna()");
        CHECK_EQUAL(bench.valueAt({"steps", "python", "script"}), "table = table.dropna()");
    }
};

QTEST_MAIN(CodePaneTest)
#include "test_code_pane.moc"
