#include "editor/component_shelf.h"
#include "support/workbench.h"

using namespace trainyard;

namespace {

constexpr auto kChain = R"(name: chain
steps:
  list: {uses: command, outputs: {items: value}, run: [sh, -c, 'echo [4,0,2] > "$0"', "${{ outputs.items }}"]}
  divide: {uses: command, outputs: {part: value}, run: [sh, -c, 'expr 8 / $N > "$0"', "${{ outputs.part }}"], env: {N: 1}}
  show: {uses: command, inputs: {part: divide.part}, run: [echo, "${{ inputs.part }}"]}
)";

} // namespace

class GroupingTest : public QObject {
    Q_OBJECT

private slots:
    void aStepIsFoldedLoopedAndInspectedByIteration()
    {
        const Workbench bench(kChain);
        bench.click(bench.titleOf("divide"));
        bench.press("Ctrl+K");
        CHECK_EQUAL(keysOf(bench.graph().nodes()), {"group", "list", "show"});
        bench.fillIn("for_each", "${{ steps.list.items }}");
        CHECK_EQUAL(bench.graph().node("list")->wires.size(), 1);

        bench.doubleClick(bench.titleOf("group"));
        CHECK_EQUAL(keysOf(bench.graph().nodes()), {"divide", "outputs"});
        bench.click(bench.titleOf("divide"));
        bench.fillIn("env", "N: ${{ item }}");
        CHECK_EQUAL(bench.valueAt({"steps", "divide", "env", "N"}), "${{ item }}");
        bench.click(bench.titleOf("divide"));
        bench.press("Backspace");
        CHECK_EQUAL(bench.graph().selectedStep(), "group");

        // The failure leads to its iteration.
        bench.press("Ctrl+R");
        QVERIFY(bench.shows("divide", "Failed"));
        CHECK_EQUAL(bench.graph().selectedName(), "group[1]/divide");
        auto& iterations = bench.get<QComboBox>("Iteration of group");
        QVERIFY(eventually([&] { return iterations.itemText(2) == "[2] 2 · Succeeded"; }));
        iterations.setFocus();
        bench.press("Down");
        QVERIFY(bench.shows("divide", "Succeeded"));
        CHECK_EQUAL(bench.graph().node("divide")->status().detail.toStdString(), "4");

        bench.click("chain");
        CHECK_CONTAINS(bench.graph().node("group")->status().detail.toStdString(), "iteration 1");
        bench.doubleClick(bench.titleOf("group"));
        while (bench.document().history().canUndo())
            bench.press("Ctrl+Z");
        CHECK_EQUAL(bench.document().text(), kChain);
        CHECK_EQUAL(keysOf(bench.graph().nodes()), {"divide", "list", "show"});
    }

    void aProblemInsideAGroupShowsOnItAndLeadsThere()
    {
        const Workbench bench(
            "steps:\n  outer: {uses: group, steps: {inner: {uses: command, run: [x], retries: many}}}\n");
        QVERIFY(bench.shows("outer", "Needs attention"));
        bench.press("F8");
        CHECK_EQUAL(bench.graph().selectedName(), "outer/inner");
        bench.fillIn("retries", "2");
        CHECK_EQUAL(bench.document().reading().problems.size(), 0);
    }

    void aSavedComponentComesFromThePalette()
    {
        const Workbench bench(kChain);
        bench.click(bench.titleOf("list"));
        bench.canvas().saveComponent();
        QVERIFY(eventually([] { return ComponentShelf::instance().has("list"); }));
        bench.click("Search steps");
        bench.type("list\n");
        QVERIFY(eventually([&] { return bench.graph().node("list_2") != nullptr; }));
        CHECK_EQUAL(bench.valueAt({"steps", "list_2"}), bench.valueAt({"steps", "list"}));
    }
};

QTEST_MAIN(GroupingTest)
#include "test_grouping.moc"
