#include "pipeline/editing/components.h"
#include "pipeline/editing/pipeline_editor.h"
#include "pipeline/importers/importers.h"
#include "support/sandbox.h"

#include <random>

using namespace trainyard;

namespace {

constexpr auto kFile = "/project/pipeline.yaml";
constexpr auto kChain = R"(version: 1
params: {rows: 2}
steps:
  count:
    uses: command
    outputs: {rows: value}
    run: [sh, -c, 'echo 3 > "$0"', "${{ outputs.rows }}"]
  # Doubles it.
  double:
    uses: command   # in a shell
    if: steps.count.rows > params.rows
    outputs: {rows: value}
    run:
      - sh
      - -c
      - |
        # twice

        echo $(($0 * 2)) > "$1"
      - ${{ steps.count.rows }}
      - ${{ outputs.rows }}
  show: {uses: command, after: count, inputs: {n: double.rows}, run: [echo, "${{ inputs.n }} ${{ steps.double.rows }}"]}
)";

std::string problemsOf(const std::string& text)
{
    return problemsText(readPipeline({text, kFile}).problems, text);
}

// Steps that write what they were given, wired at random through ports, values and `after`.
std::string randomPipeline(std::mt19937& random, int count)
{
    std::string text = "steps:\n";
    for (int step = 0; step < count; ++step) {
        const auto earlier = [&] { return phrase("s%1", random() % static_cast<unsigned>(step)); };
        text += phrase("  s%1:\n    uses: command\n    outputs: {out: value}\n", step);
        std::string words = toText(step);
        if (step > 0 && random() % 3 > 0) {
            text += phrase("    inputs: {in: %1.out}\n", earlier());
            words += " ${{ inputs.in }}";
        }
        if (step > 0 && random() % 2 > 0)
            words += phrase(" ${{ steps.%1.out }}", earlier());
        if (step > 0 && random() % 3 == 0)
            text += phrase("    after: [%1]\n", earlier());
        text += phrase("    run: [sh, -c, 'echo $0 > \"$1\"', 'w%1', '${{ outputs.out }}']\n", words);
    }
    return text;
}

bool isAllCached(const Json& plan)
{
    return std::ranges::all_of(plan.at("steps"), [](const Json& step) { return step.at("cached") == true; });
}

} // namespace

class FoldingTest : public QObject {
    Q_OBJECT

private slots:
    void foldingKeepsCommentsAndUnfoldingBringsTheStepsBack()
    {
        for (const auto* lineEnd : {"\n", "\r\n"}) {
            PipelineEditor editor(replaced(kChain, "\n", lineEnd), kFile);
            CHECK_EQUAL(editor.fold({"double"}, {}), "group");
            CHECK_EQUAL(problemsOf(editor.text()), "");
            CHECK_CONTAINS(
                editor.text(),
                replaced("      # Doubles it.\n      double:\n        uses: command   # in a shell\n", "\n",
                         lineEnd));
            // The pipeline's own `rows` must stay in sight.
            CHECK_CONTAINS(editor.text(), "if: params.rows_2 > params.rows");
            CHECK_CONTAINS(editor.text(), "${{ steps.group.rows }}");

            CHECK_EQUAL(editor.unfold("group"), Strings{"double"});
            CHECK_CONTAINS(editor.text(), replaced("\n  # Doubles it.\n  double:\n", "\n", lineEnd));
            CHECK_EQUAL(readPipeline({editor.text(), kFile}).tree.value_or(YamlNode())["steps"].toJson(),
                        readPipeline({kChain, kFile}).tree.value_or(YamlNode())["steps"].toJson());
        }
    }

    void foldingChangesNoCacheKey()
    {
        std::mt19937 random(11);
        const Sandbox box;
        int folds = 0;
        for (int round = 0; round < 4; ++round) {
            PipelineEditor editor(randomPipeline(random, 7), box.path("pipeline.yaml"));
            CHECK_EQUAL(box.runText(editor.text())["state"], "succeeded");
            for (int change = 0; change < 8; ++change) {
                Strings ids = keysOf(editor.pipeline().indices);
                std::ranges::shuffle(ids, random);
                ids.resize(std::min<std::size_t>(ids.size(), 1 + random() % 3));
                if (editor.pipeline().find(ids[0])->group && random() % 2 == 0)
                    editor.unfold(ids[0]);
                else if (const std::string refusal = errorOf([&] { editor.fold(ids, {}); }); !refusal.empty())
                    CHECK_CONTAINS(refusal, "lies between");
                else
                    ++folds;
                CHECK_EQUAL(problemsOf(editor.text()), "");
                box.write("pipeline.yaml", editor.text());
                QVERIFY2(isAllCached(box.plan()), editor.text().c_str());
            }
        }
        QVERIFY(folds > 10);
    }

    void editsInsideAGroupStayInIt()
    {
        PipelineEditor outer(kChain, kFile);
        outer.fold({"double"}, {});
        PipelineEditor editor(outer.text(), kFile, {}, {"group"});
        editor.renameStep("double", "twice");
        CHECK_CONTAINS(editor.text(), "outputs: {rows: twice.rows}");
        const Strings copies = editor.paste(editor.copy({"twice"}), {});
        editor.connect({copies.at(0), "rows", true}, {kGroupOutputs});
        CHECK_EQUAL(problemsOf(editor.text()), "");
        CHECK_EQUAL(portNames(readPipeline({editor.text(), kFile}).pipeline.find("group")->outputs),
                    {"rows", "rows_2"});
        editor.removeSteps({copies.at(0), kGroupOutputs});
        CHECK_CONTAINS(editor.text(), "outputs: {rows: twice.rows}");
        CHECK_CONTAINS(errorOf([&] { editor.renameStep(kGroupOutputs, "x"); }), "cannot be renamed");
    }

    void renamingFollowsConditionsAndPlaceholders()
    {
        PipelineEditor editor(kChain, kFile);
        editor.renameStep("count", "tally");
        CHECK_EQUAL(editor.text().find("count"), std::string::npos);
        CHECK_EQUAL(problemsOf(editor.text()), "");
    }

    void aComponentTakesItsCodeToAnotherProject()
    {
        const Sandbox box;
        box.write("first/tools/greet.sh", "echo \"$1 $(cat \"$2\")\"");
        const PipelineEditor first(R"(
params: {word: hello, unused: 1}
steps:
  name: {uses: file, with: {path: name.txt}}
  greet: {uses: command, code: tools/greet.sh, after: name, inputs: {name: name.file},
          run: [sh, tools/greet.sh, "${{ params.word }}", "${{ inputs.name }}"]})",
                                   box.path("first/pipeline.yaml"));
        const ComponentLibrary library(box.path("components"));
        library.save(first.component("greet"), box.path("first/pipeline.yaml"));
        CHECK_CONTAINS(errorOf([&] { first.component("name"); }), "command or group");
        CHECK_EQUAL(library.list().at(0).name, "greet");
        removeTree(box.path("first"));

        box.write("other.txt", "world");
        PipelineEditor second("steps:\n  other: {uses: file, with: {path: other.txt}}\n",
                              box.path("pipeline.yaml"));
        second.paste(library.take("greet", box.path("pipeline.yaml")), {});
        CHECK_CONTAINS(problemsOf(second.text()), "The input 'name'");
        second.connect({"other", "file", true}, {"greet", "name"});
        CHECK_EQUAL(box.trainyard({"runs", "logs", box.runText(second.text())["id"], "greet"}).out,
                    "hello world\n");

        box.write("tools/greet.sh", "echo mine");
        CHECK_CONTAINS(errorOf([&] { library.take("greet", box.path("pipeline.yaml")); }), "a different one");
        CHECK_EQUAL(readFile(box.path("tools/greet.sh")), "echo mine");
        library.remove("greet");
        QVERIFY(library.list().empty());
    }
};

QTEST_GUILESS_MAIN(FoldingTest)
#include "test_folding.moc"
