#include "pipeline/importers/importers.h"
#include "pipeline/requirement.h"
#include "support/sandbox.h"

#include <random>

using namespace trainyard;

namespace {

PipelineReading read(const std::string& text, const Overrides& overrides = {})
{
    return readPipeline({text, "/project/pipeline.yaml", "/caller", overrides});
}

std::string churnText()
{
    return readFile(sourceFolder() / "resources/samples/churn/pipeline.yaml");
}

Step stepOf(const std::string& text, const Overrides& overrides = {})
{
    return requireValid(read(text, overrides), "pipeline.yaml").steps.back();
}

Strings argumentsOf(const Step& step)
{
    Strings arguments;
    for (const auto& argument : step.run)
        arguments.push_back(
            expandTemplate(argument, [](const TemplatePart& part) { return "<" + part.text + ">"; }));
    return arguments;
}

} // namespace

class ValidationTest : public QObject {
    Q_OBJECT

private slots:
    void oneMistakeGivesOneProblemOnItsLine_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* from, const char* to, const char* message) {
            QTest::newRow(to) << from << to << message;
        };
        row("train.network", "train.netwrok", "Did you mean 'train.network'?");
        row("epochs: 30", "epoch: 30", "no parameter 'epoch'. Did you mean 'epochs'?");
        row("target: churn", "traget: churn", "Did you mean 'target'?");
        row("epochs: 30", "epochs: many", "must be a whole number");
        row("epochs: 30", "epochs: 2.5", "must be a whole number");
        row("epochs: 30", "epochs: '30'", "Remove the quotes");
        row("epochs: 30", "epochs: 0", "from 1 to");
        row("epochs: 30", "epochs: 30, epochs: 40", "Duplicate key 'epochs'");
        row("hidden: [64, 32]", "hidden: [64, wide]", "list of whole numbers");
        row("table: load.table", "table: lod.table", "Unknown step 'lod'. Did you mean 'load'?");
        row("table: load.table", "table: load.tabel", "no output 'tabel'. Did you mean 'table'?");
        row("table: load.table", "tabel: load.table", "no input 'tabel'. Did you mean 'table'?");
        row("table: load.table", "table: load", "load.table");
        row("table: split.test", "table: train.model", "takes a table, but train.model is a model");
        row("table: load.table", "table: split.test", "cycle: check → split → check");
        row("table: load.table", "table: check.table", "cycle: check → check");
        row("params.min_auc", "params.minauc", "Did you mean 'min_auc'?");
        row("${{ params.data }}", "${{ params.data", "not closed");
        row("${{ params.data }}", "${{ inputs.data }}", "only in a command");
        row("compute: {workers: 2}", "workers: 2", "belongs under `compute`");
        row("compute: {workers: 2}", "timeout: soon", "a duration");
        row("compute: {workers: 2}", "compute: {target: [mars]}", "must be text");
        row("test: 0.15", "test: 0.5", "add up to 1");
        row("stratify: churn", "stratify: churn, time: state", "Choose one way");
        row("roc_auc >=", "roc_auc =>", "is not a requirement");
        row("aliases: [champion]", "aliases: [v2]", "already names a version");
        row("uses: table.split", "uses: table.split:\u00A0 a: b", "no-break space");
        row("version: 1", "version: 2", "version 1");
        row("    uses: table.split", "\tuses: table.split", "tab");
        row("min_rows: 1000", "min_rows: ${{ params.min_auc }}", "put quotes around");
        row("name: churn\n", "name: caf\xE9\n", "UTF-8");
    }

    void oneMistakeGivesOneProblemOnItsLine()
    {
        QFETCH(QString, from);
        QFETCH(QString, message);
        std::string text = churnText();
        const auto at = text.find(from.toStdString());
        QVERIFY(at != std::string::npos);
        text.replace(at, from.toStdString().size(), QTest::currentDataTag());

        const Problems problems = read(text).problems;
        QVERIFY2(problems.size() == 1, problemsText(problems, "").c_str());
        CHECK_CONTAINS(problems[0].message, message.toStdString());
        CHECK_EQUAL(problems[0].line, std::ranges::count(text.substr(0, at), '\n') + 1);
    }

    void allMistakesAreReportedAtOnceAndNothingRuns()
    {
        const Sandbox box;
        box.write("pipeline.yaml", R"(version: 1
steps:
  touch: {uses: command, run: [touch, /dev/null]}
  a: {uses: table.red}
  b: {uses: table.validate, inputs: {table: c.table}, with: {min_row: 1}}
  c: {uses: table.validate, inputs: {table: b.table}}
  d: {uses: file, with: {path: pipelin.yaml}}
  d: {uses: file}
)");
        for (const auto* command : {"validate", "plan", "run"}) {
            const Finished result = box.trainyard({command, "pipeline.yaml"});
            QCOMPARE(result.exitCode, 2);
            for (const auto* part :
                 {"pipeline.yaml:4:", "'table.read'?", "pipeline.yaml:5:", "'min_rows'?", "cycle",
                  "pipeline.yaml:7:", "'pipeline.yaml'?", "pipeline.yaml:8:3: Duplicate key 'd'"})
                CHECK_CONTAINS(result.err, part);
        }
        CHECK_EQUAL(box.json({"validate", "pipeline.yaml"})["problems"].size(), 5);
        CHECK_EQUAL(box.json({"runs", "list"}), Json::array());
    }

    void misspelledMetricIsCaughtBeforeTraining()
    {
        CHECK_CONTAINS(problemsText(read(replaced(churnText(), "roc_auc >=", "roc_aux >=")).problems, ""),
                       "Did you mean 'roc_auc'?");
    }

    void filesAsEditorsSaveThemReadAlike()
    {
        const Json expected = stepOf(churnText()).with;
        Problems none;
        const std::string asJson = jsonText(parseYaml(churnText(), none).value_or(YamlNode()).toJson(), 1);
        for (const auto& text : {"\xEF\xBB\xBF" + churnText(), replaced(churnText(), "\n", "\r\n"),
                                 "---\n" + churnText() + "---\n", asJson}) {
            const Pipeline pipeline = requireValid(read(text), "pipeline.yaml");
            CHECK_EQUAL(pipeline.find("register")->with, expected);
        }
    }

    void scalarsKeepTheirMeaning()
    {
        const Step step = stepOf(R"(
x-shared: &shared {learning_rate: 1e-3, hidden: 8}
steps:
  load: {uses: table.read, with: {path: a.csv}}
  train:
    uses: train.network
    inputs: {train: load.table}
    timeout: 1h30m
    with: {<<: *shared, target: 007, positive: no, epochs: 1e2, weight_decay: 1}
)");
        for (const auto& [name, value] :
             Json::object_t{{"learning_rate", 0.001}, {"hidden", {8}}, {"target", "007"}, {"positive", "no"}})
            CHECK_EQUAL(step.with.at(name), value);
        CHECK_EQUAL(jsonText(step.with.at("epochs")) + " " + jsonText(step.with.at("weight_decay")),
                    "100 1.0");
        CHECK_EQUAL(step.timeout, 5400);
    }

    void placeholdersKeepTypesAndAreNotExpandedTwice()
    {
        const std::string text = R"(
params: {rate: 1.10, name: a, sizes: [1, 2]}
steps:
  s:
    uses: command
    outputs: {out: file}
    run: [x, "${{ params.rate }}", "n=${{params.name}}", "${{ params.sizes }}", "$${{ params.name }}", "${{ outputs.out }}"]
)";
        CHECK_EQUAL(argumentsOf(stepOf(text)), {"x", "1.10", "n=a", "1", "2", "${{ params.name }}", "<out>"});
        CHECK_EQUAL(
            argumentsOf(stepOf(text, {{"name", "${{ outputs.out }}; b"}, {"sizes", "3"}, {"rate", "2"}})),
            {"x", "2", "n=${{ outputs.out }}; b", "3", "${{ params.name }}", "<out>"});
        CHECK_CONTAINS(errorOf([&] { stepOf(text, {{"rate", "fast"}}); }), "must be a number");
        CHECK_CONTAINS(errorOf([&] { stepOf(text, {{"nmae", "b"}}); }), "Did you mean 'name'?");
    }

    void sqlParametersAreBound()
    {
        const auto queryOf = [](const std::string& sql) {
            return stepOf("params: {n: 3, who: O'Neil}\nsteps:\n s:\n  uses: table.sql\n  with:\n   query: "
                          ">-\n    " +
                          sql)
                .with.at("query");
        };
        CHECK_EQUAL(queryOf("SELECT ${{ params.n }}, '${{ params.who }}'"),
                    {{"text", "SELECT $1, $2"}, {"values", {3, "O'Neil"}}});
        CHECK_CONTAINS(errorOf([&] { queryOf("SELECT 'Mr ${{ params.who }}'"); }), "bound as a value");
        CHECK_CONTAINS(errorOf([&] { queryOf("SELECT 1; /* and */ SELECT 2"); }), "one SELECT");
        CHECK_EQUAL(errorOf([&] { queryOf("SELECT ';' /* ; */ AS a; -- the end; really"); }), "");
    }

    void relativePathsStartAtTheFileOrTheCaller()
    {
        const std::string text =
            "params: {data: a.csv}\nsteps: {s: {uses: file, with: {path: '${{ params.data }}'}}}";
        CHECK_EQUAL(stepOf(text).files.at("path").path.native(), "/project/a.csv");
        CHECK_EQUAL(stepOf(text, {{"data", "b.csv"}}).files.at("path").path.native(), "/caller/b.csv");
    }

    void omittedFractionsShareWhatIsLeft()
    {
        const auto fractions = [](const std::string& with) {
            const Json all = stepOf("steps:\n a: {uses: table.read, with: {path: a}}\n b: {uses: "
                                    "table.split, inputs: {table: a.table}, with: " +
                                    with + "}")
                                 .with;
            return Json{all.at("train"), all.at("validation"), all.at("test")};
        };
        CHECK_EQUAL(fractions("{}"), {0.7, 0.15, 0.15});
        CHECK_EQUAL(fractions("{test: 0.2}"), {0.8, 0, 0.2});
        CHECK_EQUAL(fractions("{train: 0.8}"), {0.8, 0.1, 0.1});
        CHECK_EQUAL(fractions("{train: 0.8, test: 0.2}"), {0.8, 0, 0.2});
    }

    void inputPastALimitIsRefused()
    {
        std::string bomb = "x-0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1]\n";
        for (int level = 1; level < 12; ++level)
            bomb += phrase("x-%1: &a%1 [*a%2, *a%2, *a%2, *a%2, *a%2, *a%2, *a%2, *a%2, *a%2]\n", level,
                           level - 1);
        CHECK_CONTAINS(read(bomb).problems.at(0).message, "aliases expanded");
        CHECK_CONTAINS(read("a: " + std::string(100'000, '[')).problems.at(0).message, "nested");
        CHECK_CONTAINS(read(std::string(kMaxPipelineBytes + 1, ' ')).problems.at(0).message, "16 MB");
        CHECK_CONTAINS(read("").problems.at(0).message, "`steps`");
    }

    void damagedFilesGiveProblemsNotExceptions()
    {
        std::mt19937 random(7);
        const std::string original = churnText();
        const std::string_view symbols = "{}[]:,-\n \"'$&*#.0a";
        int refused = 0;
        for (int round = 0; round < 2000; ++round) {
            std::string text = original;
            for (int edit = 0; edit < 3; ++edit)
                text.replace(random() % text.size(), random() % 12, random() % 2,
                             symbols[random() % symbols.size()]);
            CHECK_EQUAL(errorOf([&] { refused += read(text).problems.empty() ? 0 : 1; }), "");
        }
        QVERIFY(refused > 1500);
    }

    void nonFiniteMetricsMeetNoRequirement()
    {
        for (const std::string comparison : {">=", "<=", ">", "<", "==", "!="}) {
            const Requirement requirement = Requirement::parse("m" + comparison + "1");
            for (const double value : {NAN, INFINITY, -INFINITY})
                QVERIFY(!requirement.isMetBy(value));
            QCOMPARE(requirement.isMetBy(1), comparison.ends_with('=') && comparison != "!=");
            QCOMPARE(requirement.isMetBy(2), comparison.starts_with('>') || comparison == "!=");
            QCOMPARE(requirement.isMetBy(0), comparison.starts_with('<') || comparison == "!=");
        }
    }

    void referencePageIsCurrent()
    {
        QVERIFY2(readFile(sourceFolder() / "docs/steps.md") == stepReference(),
                 "Run: trainyard steps > docs/steps.md");
    }

    void noHeadingOfThePaletteComesTwice()
    {
        QStringList headings;
        for (const auto& type : stepTypes()) {
            const QString group = QString::fromStdString(type.group);
            if (!group.isEmpty() && (headings.isEmpty() || headings.last() != group))
                headings << group;
        }
        QVERIFY(headings.size() > 1);
        QCOMPARE(headings.removeDuplicates(), 0);
    }
};

QTEST_GUILESS_MAIN(ValidationTest)
#include "test_validation.moc"
