#include "features/comparison/line_difference.h"
#include "support/sandbox.h"

#include <random>
#include <set>

using namespace trainyard;

namespace {

constexpr auto kPipeline = R"(
version: 1
name: made
params: {rate: 1, least: 0}
steps:
  load: {uses: table.read, with: {path: rows.csv}}
  pick:
    uses: table.sql
    inputs: {rows: load.table}
    with:
      query: |
        SELECT *
        FROM rows
        WHERE x >= ${{ params.least }}
  fit:
    uses: command
    code: [fit.sh]
    inputs: {rows: pick.table}
    outputs: {model: model}
    run: [sh, fit.sh, "${{ inputs.rows }}", "${{ outputs.model }}", --rate, "${{ params.rate }}"]
  register: {uses: model.register, inputs: {model: fit.model}, with: {name: made}}
)";

constexpr auto kScript = R"(# Fits.
mkdir -p "$2"
cat "$1" "$0" > "$2/weights"
echo "$4" >> "$2/weights"
echo '{"step": 1, "loss": 0.5}' >> "$TRAINYARD_METRICS"
)";

// Makes made@1.
void start(const Sandbox& box)
{
    box.write("rows.csv", "x\n1\n2\n3\n");
    box.write("fit.sh", kScript);
    CHECK_EQUAL(box.runText(kPipeline)["state"], "succeeded");
}

Json differenceAfterRun(const Sandbox& box, const Strings& arguments = {})
{
    box.run(arguments);
    return box.json({"models", "diff", "made@1", "made@latest"});
}

Json byStep(const Json& difference, const char* field)
{
    Json found;
    for (const auto& step : member(difference, "steps"))
        found[plainText(step.at("step"))] = member(step, field);
    return found;
}

} // namespace

class DifferenceTest : public QObject {
    Q_OBJECT

private slots:
    void dataCodeAndParametersAreToldApartFromWhatFollows()
    {
        const Sandbox box;
        start(box);
        Json difference = differenceAfterRun(box, {"-p", "rate=2"});
        CHECK_EQUAL(byStep(difference, "state"),
                    {{"load", "same"}, {"pick", "same"}, {"fit", "changed"}, {"register", "affected"}});
        CHECK_EQUAL(
            byStep(difference, "changes")["fit"],
            Json::array({{{"kind", "parameter"}, {"name", "--rate"}, {"before", "1"}, {"after", "2"}}}));
        CHECK_EQUAL(byStep(difference, "shapes_model"),
                    {{"load", true}, {"pick", true}, {"fit", true}, {"register", false}});
        CHECK_EQUAL(difference["summary"], "Other parameters in fit.");
        CHECK_EQUAL(difference["candidate"]["training"]["metrics"], Json::array({"loss"}));

        box.write("rows.csv", "x\n1\n2\n3\n4\n");
        box.replaceIn("fit.sh", "# Fits.", "# Fits well.");
        difference = differenceAfterRun(box);
        CHECK_EQUAL(byStep(difference, "state")["pick"], "affected");
        CHECK_EQUAL(difference["summary"], "Other data in load. Other code in fit.");
        CHECK_CONTAINS(plainText(byStep(difference, "changes")["load"][0]["after"]), "4 rows");
        CHECK_EQUAL(byStep(difference, "changes")["fit"][0]["lines"],
                    Strings{"- # Fits.", "+ # Fits well.", "  mkdir -p \"$2\""});
        CHECK_CONTAINS(box.trainyard({"models", "diff", "made@1", "made@3"}).out,
                       "fit (command): changed\n  code fit.sh\n    - # Fits.\n    + # Fits well.\n");

        CHECK_CONTAINS(plainText(box.json({"models", "diff", "made@1", "made@1"})["summary"]),
                       "the same data");
        const Finished missing = box.trainyard({"models", "diff", "made@1", "made@9"});
        QCOMPARE(missing.exitCode, 2);
        CHECK_CONTAINS(missing.err, "9");
    }

    void aQueryChangesAsCodeAndItsValuesAsParameters()
    {
        const Sandbox box;
        start(box);
        box.replaceIn("pipeline.yaml", "SELECT *", "SELECT x, 2 * x AS y");
        Json changes = byStep(differenceAfterRun(box, {"-p", "least=2"}), "changes")["pick"];
        CHECK_EQUAL(changes[0]["lines"], Strings{"- SELECT *", "+ SELECT x, 2 * x AS y", "  FROM rows"});
        CHECK_EQUAL(changes[1], {{"kind", "parameter"}, {"name", "query"}, {"before", {0}}, {"after", {2}}});
    }

    void renamedStepsAreMatchedAndOthersAreAddedOrRemoved()
    {
        const Sandbox box;
        start(box);
        box.replaceIn("pipeline.yaml", "  fit:", "  learn:");
        box.replaceIn("pipeline.yaml", "fit.model", "learn.model");
        box.replaceIn("pipeline.yaml", "  pick:",
                      "  part: {uses: table.split, inputs: {table: load.table}, with: {train: 0.4, "
                      "validation: 0.3, test: 0.3}}\n  pick:");
        box.replaceIn("pipeline.yaml", "rows: pick.table", "rows: part.train");
        Json difference = differenceAfterRun(box);
        CHECK_EQUAL(byStep(difference, "state"), {{"load", "same"},
                                                  {"part", "added"},
                                                  {"pick", "removed"},
                                                  {"learn", "changed"},
                                                  {"register", "affected"}});
        CHECK_EQUAL(byStep(difference, "baseline_step")["learn"], "fit");
        CHECK_EQUAL(
            byStep(difference, "changes")["learn"],
            Json::array(
                {{{"kind", "wiring"}, {"name", "rows"}, {"before", "pick.table"}, {"after", "part.train"}}}));
        Json links;
        for (const auto& link : difference["links"])
            links[phrase("%1>%2", plainText(link["from"]), plainText(link["to"]))] = link["in"];
        CHECK_EQUAL(links, {{"load>pick", "baseline"},
                            {"pick>learn", "baseline"},
                            {"load>part", "candidate"},
                            {"part>learn", "candidate"},
                            {"learn>register", "both"}});
    }

    void anotherResultFromTheSameInputsIsCalledChance()
    {
        const Sandbox box;
        box.write("rows.csv", "x\n1\n");
        box.write("fit.sh", std::string(kScript) + "od -N16 /dev/urandom >> \"$2/weights\"\n");
        box.runText(kPipeline);
        CHECK_EQUAL(differenceAfterRun(box, {"--no-cache"})["summary"],
                    "Another result from the same inputs in fit.");
    }

    void theMarkedLinesTurnOneTextIntoTheOther()
    {
        std::mt19937 random(6);
        for (int round = 0; round < 300; ++round) {
            Strings before;
            Strings after;
            std::size_t edits = 0;
            for (auto line = random() % 30; line > 0; --line) {
                const std::string text = phrase("line %1", random() % 8);
                const auto fate = random() % 10;
                if (fate != 0)
                    before.push_back(text);
                if (fate != 1)
                    after.push_back(text);
                edits += fate < 2 ? 1 : 0;
            }
            std::multiset<std::string> lines(before.begin(), before.end());
            std::size_t marked = 0;
            for (const auto& line : lineDifference(join(before, "\n"), join(after, "\n"))) {
                if (line[0] == '+')
                    lines.insert(line.substr(2));
                else if (line[0] == '-')
                    QVERIFY(lines.extract(line.substr(2)));
                marked += line[0] == '+' || line[0] == '-' ? 1 : 0;
            }
            QVERIFY(lines == std::multiset<std::string>(after.begin(), after.end()));
            QVERIFY(marked <= edits);
        }
        const Strings many = lineDifference(std::string(100'000, '\n'), join(Strings(100'000, "x"), "\n"));
        QCOMPARE(many.size(), 201U);
        CHECK_EQUAL(many.back(), "…");
    }
};

QTEST_GUILESS_MAIN(DifferenceTest)
#include "test_difference.moc"
