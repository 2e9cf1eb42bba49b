#include "pipeline/editing/pipeline_editor.h"
#include "pipeline/importers/importers.h"
#include "support/checks.h"

#include <random>

using namespace trainyard;

namespace {

const std::string kHandWritten = R"(# Für Zoë
version: 1
params:
  data: a.csv   # the export
steps:
  # First, read.
  load:
    uses: table.read
    with:
      path: ${{ params.data }}

  sql:
    uses: table.sql
    inputs: {t: load.table}   # só this
    with:
      query: |
        SELECT 1

  future: {uses: plugin.unknown, inputs: {x: load.table}, odd: [1, {a: b}]}
# The end.
)";

std::string edited(const std::string& text, const std::function<void(PipelineEditor&)>& change)
{
    PipelineEditor editor(text, "/project/pipeline.yaml");
    change(editor);
    return editor.text();
}

Json meaningOf(const std::string& text)
{
    return YamlDocument(text).at({}).toJson();
}

std::string randomText(std::mt19937& random)
{
    const Strings pieces = {"a", "é", " ", "\n", ": ", " #",   "-",  "'", "\"", "\\", "{",   "]",     ",",
                            "*", "&", "1", "e5", "no", "null", "\t", "|", "?",  "%",  "---", "\u2028"};
    std::string text;
    for (auto count = random() % 5; count > 0; --count)
        text += pieces[random() % pieces.size()];
    return text;
}

Json randomValue(std::mt19937& random, int depth)
{
    const auto kind = random() % (depth > 0 ? 6 : 4);
    if (kind < 4)
        return kind == 0 ? Json(random() % 100) : Json(randomText(random));
    Json value = kind == 4 ? Json::array() : Json::object();
    for (auto count = random() % 3; count > 0; --count) {
        if (kind == 4)
            value.push_back(randomValue(random, depth - 1));
        else
            value[randomText(random)] = randomValue(random, depth - 1);
    }
    return value;
}

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

private slots:
    void anEditTouchesOnlyItsOwnBytes()
    {
        const auto expect = [](const std::function<void(PipelineEditor&)>& change, const std::string& from,
                               const std::string& to) {
            CHECK_EQUAL(edited(kHandWritten, change), replaced(kHandWritten, from, to));
            CHECK_EQUAL(edited(replaced(kHandWritten, "\n", "\r\n"), change),
                        replaced(replaced(kHandWritten, from, to), "\n", "\r\n"));
        };
        expect([](auto& editor) { editor.setValue({"params", "data"}, yamlPlain("1e-5")); }, "a.csv", "1e-5");
        expect(
            [](auto& editor) {
                editor.setValue({"steps", "sql", "with", "query"}, yamlText("SELECT\n  2\n"));
            },
            "SELECT 1", "SELECT\n          2");
        expect([](auto& editor) { editor.setValue({"steps", "load", "compute", "cpus"}, yamlPlain("2")); },
               "data }}\n", "data }}\n    compute:\n      cpus: 2\n");
        expect([](auto& editor) { editor.connect({"load", "table", true}, {"sql"}); }, "{t: load.table}",
               "{t: load.table, load: load.table}");
        expect([](auto& editor) { editor.disconnect({"future", "x"}); }, "inputs: {x: load.table}, ", "");
        expect([](auto& editor) { editor.renameStep("load", "source"); }, "load", "source");
        expect([](auto& editor) { editor.removeSteps({"future"}); },
               "  future: {uses: plugin.unknown, inputs: {x: load.table}, odd: [1, {a: b}]}\n", "");
    }

    void deletingAStepTakesItsWiresAndPlace()
    {
        const Json after = meaningOf(edited(kHandWritten, [](auto& editor) {
            editor.place({{"load", {1, 2}}, {"sql", {3, 4}}});
            editor.removeSteps({"load"});
        }));
        CHECK_EQUAL(after["layout"], {{"sql", {3, 4}}});
        QVERIFY(!after["steps"]["sql"].contains("inputs") && !after["steps"]["future"].contains("inputs"));
    }

    void anyValueSurvivesAnyMixOfSetsAndRemovals()
    {
        std::mt19937 random(4);
        for (const auto& start : {kHandWritten, jsonText(meaningOf(kHandWritten), 2),
                                  kHandWritten.substr(0, kHandWritten.find("\n# The end"))}) {
            YamlDocument document(start);
            Json expected = meaningOf(start);
            const std::vector<Strings> maps = {
                {"params"}, {"steps", "sql", "with"}, {"steps", "sql", "inputs"}, {"x-new", "deep"}};
            for (int round = 0; round < 1500; ++round) {
                const Strings& path = maps[random() % maps.size()];
                Json& map = expected[Json::json_pointer("/" + join(path, "/"))];
                const std::string key =
                    map.empty() || random() % 2 == 0
                        ? randomText(random)
                        : std::next(map.begin(), static_cast<long>(random() % map.size())).key();
                if (map.size() > 1 && (map.size() > 5 || random() % 3 == 0)) {
                    map.erase(key);
                    document.remove(path, {key});
                } else {
                    YamlNode value = yamlFrom(map[key] = randomValue(random, 2));
                    value.flow = random() % 2 == 0;
                    CHECK_EQUAL(errorOf([&] { document.set(path, {{key, value}}); }), "");
                }
                QVERIFY2(document.at(path).toJson() == map, (jsonText(map) + "\n" + document.text()).c_str());
            }
            CHECK_EQUAL(Json::accept(document.text()), Json::accept(start));
            for (const auto* comment : {"# Für Zoë", "# First, read.", "# só this"})
                QVERIFY(Json::accept(start) || document.text().find(comment) != std::string::npos);
        }
    }

    void editingThroughAnAliasLeavesTheAnchorAlone()
    {
        const std::string text = "steps:\n  a: &base\n    uses: file\n    with: &with {path: x}\n  b: "
                                 "*base\n  c:\n    <<: *base\n";
        const Json after = meaningOf(edited(text, [](auto& editor) {
            editor.setValue({"steps", "b", "with", "path"}, yamlText("y"));
            editor.setValue({"steps", "c", "with", "path"}, yamlText("z"));
        }))["steps"];
        CHECK_EQUAL(
            Json({after["a"]["with"]["path"], after["b"]["with"]["path"], after["c"]["with"]["path"]}),
            {"x", "y", "z"});
        CHECK_CONTAINS(errorOf([&] { edited(text, [](auto& editor) { editor.removeSteps({"a"}); }); }),
                       "would break the file");
    }

    void pastedStepsGetNewNamesAndKeepTheirWiresAndParameters()
    {
        const std::string copied =
            PipelineEditor(kHandWritten, "/p.yaml", {{"load", {0, 0}}, {"sql", {200, 16}}})
                .copy({"load", "sql"});
        const Json same =
            meaningOf(edited(kHandWritten, [&](auto& editor) { editor.paste(copied, {32, 320}); }));
        CHECK_EQUAL(same["steps"]["sql_2"]["inputs"]["t"], "load_2.table");
        CHECK_EQUAL(same["layout"]["sql_2"], {232, 336});
        const std::string other =
            edited("version: 1\nsteps:\n", [&](auto& editor) { editor.paste(copied, {}); });
        CHECK_EQUAL(problemsText(readPipeline({other, "/p.yaml"}).problems, ""), "");
        CHECK_CONTAINS(
            errorOf([] { edited(kHandWritten, [](auto& editor) { editor.paste("just: words", {}); }); }),
            "no steps");
    }

    void pathsFollowAMove()
    {
        const std::string text = edited(kHandWritten, [](auto& editor) {
            editor.addStepForFile("/elsewhere/train it.py", {});
            editor.addStepForFile("/elsewhere/data/Rows.CSV.gz", {});
            editor.moveTo("/elsewhere/pipeline.yaml");
        });
        const Json after = meaningOf(text);
        CHECK_EQUAL(after["params"]["data"], "/project/a.csv");
        CHECK_EQUAL(
            after["steps"]["train_it"],
            Json::parse(
                R"({"uses": "command", "code": ["train it.py"], "run": ["python3", "train it.py"]})"));
        CHECK_EQUAL(after["steps"]["Rows"],
                    Json::parse(R"({"uses": "table.read", "with": {"path": "data/Rows.CSV.gz"}})"));
    }

    void theRunnablePartLeavesOutWhatIsBroken()
    {
        const PipelineSource source{kHandWritten, "/p.yaml"};
        const auto stepsOf = [&](const std::string& last) {
            return keysOf(readPipeline({runnablePart(source, readPipeline(source), last)}).pipeline.indices);
        };
        CHECK_EQUAL(stepsOf(""), Strings{"load", "sql"});
        CHECK_EQUAL(stepsOf("load"), Strings{"load"});
        CHECK_EQUAL(stepsOf("future"), Strings());
    }
};

QTEST_GUILESS_MAIN(EditingTest)
#include "test_editing.moc"
