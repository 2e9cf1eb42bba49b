#include "support/sandbox.h"

using namespace trainyard;

namespace {

// Trains trees on the column `y` of that file, and registers them as `m`.
Json train(const Sandbox& box, const std::string& file, const std::string& reading = {},
           const std::string& training = {})
{
    return box.runText(phrase(R"(steps:
  load: {uses: table.read, with: {path: %1, %2}}
  train: {uses: train.trees, inputs: {train: load.table}, with: {target: y, rounds: 20, %3}}
  keep: {uses: model.register, inputs: {model: train.model}, with: {name: m}})",
                              file, reading, training));
}

std::string rowsOf(const std::string& header, const std::function<std::string(int)>& row, int count = 200)
{
    std::string text = header + "\n";
    for (int number = 0; number < count; ++number)
        text += row(number) + "\n";
    return text;
}

// The column `prediction`, or the error.
Json predicted(const Sandbox& box, const std::string& rows, Strings options = {})
{
    options.insert(options.begin(), {"predict", "m@latest", box.write("asked", rows)});
    const Finished done = box.trainyard(options);
    if (done.exitCode != 0)
        return done.err;
    return box.python("import csv, io, json, sys\nprint(json.dumps([row['prediction'] for row in "
                      "csv.DictReader(io.StringIO(sys.argv[1]))]))",
                      {done.out});
}

Json ask(const Sandbox& box, const Json& endpoint, const std::string& instances)
{
    return box.python(R"(
import json, sys, urllib.error, urllib.request
request = urllib.request.Request(sys.argv[1], b'{"instances": %s}' % sys.argv[3].encode(), {'Authorization': 'Bearer ' + sys.argv[2]})
try:
    print(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).read().decode())
except urllib.error.HTTPError as refusal:
    print(json.dumps({'status': refusal.code, 'error': refusal.read().decode()})))",
                      {endpoint.at("url"), endpoint.at("token"), instances});
}

} // namespace

class MeaningsTest : public QObject {
    Q_OBJECT

private slots:
    void everyFormatAndSpellingGivesTheSamePredictions()
    {
        const Sandbox box;
        for (int seed = 0; seed < parseInteger(environmentValue("TRAINYARD_TEST_SEEDS")).value_or(4);
             ++seed) {
            const Finished done =
                box.execute(box.testPython(), {sourceFolder() / "tests/model_format/spelt_tables.py",
                                               siblingProgram("trainyard"), toText(seed)});
            QVERIFY2(done.exitCode == 0, done.err.c_str());
            const Json result = done.json();
            QVERIFY2(result["spread"] > 0.5 && result["apart"].size() == 10 &&
                         std::ranges::all_of(result["apart"], [](double apart) { return apart < 1e-9; }),
                     phrase("seed %1: %2", seed, done.out).c_str());
        }
    }

    void labelsAreKnownInAnySpellingAndStrangeOnesAreRefused()
    {
        const Sandbox box;
        const auto write = [&](const char* no, const char* yes) {
            box.write("d.csv", rowsOf("x,y", [&](int row) {
                          return phrase("%1.5,%2", row % 20, row % 20 > 9 ? yes : no);
                      }));
        };
        write("0.0", "1.0");
        CHECK_EQUAL(train(box, "d.csv", {}, "positive: '1.0', class_weights: {'True': 2}")["state"],
                    "succeeded");
        for (const auto& [no, yes] : {std::pair("0.0", "1.0"), {"False", "TRUE"}, {" 0", "1 "}}) {
            write(no, yes);
            CHECK_EQUAL(box.json({"models", "evaluate", "m@1", "d.csv"})["metrics"]["accuracy"], 1);
        }
        write("cat", "dog");
        const Finished refused = box.trainyard({"models", "evaluate", "m@1", "d.csv"});
        CHECK_CONTAINS(refused.err, "no class in common");
        CHECK_EQUAL(refused.exitCode, 2);
    }

    void whatTrainingToldApartStaysApart()
    {
        const Sandbox box;
        box.python("import pyarrow as pa, pyarrow.parquet as pq\njobs = ['a', 'A', ' a', 'b'] * 50\n"
                   "pq.write_table(pa.table({'job': jobs, 'y': ['small', 'large', 'padded', 'small'] * 50}), "
                   "'d')\nprint(0)");
        CHECK_EQUAL(train(box, "d")["state"], "succeeded");
        CHECK_EQUAL(predicted(box, "n,job\n1,a\n2,A\n3, a\n4,\" a\"\n5,B\n"),
                    Strings{"small", "large", "padded", "padded", "small"});
    }

    void theModelRemembersHowItsTableWasRead()
    {
        const Sandbox box;
        box.write("d.csv", rowsOf("day;rate;price;y", [](int row) {
                      return phrase("0%1/0%2/2024;%3%;%4;%5", 1 + row % 9, 1 + row % 4, row % 7,
                                    row % 5 == 0 ? "?!" : "950", row % 4 < 2 ? "early" : "late");
                  }));
        const Json run =
            train(box, "d.csv", "date_format: '%d/%m/%Y', missing: ['?!'], types: {rate: number}");
        const Json inputs = Json::parse(readFile(
            fs::path(plainText(run["steps"]["train"]["outputs"]["model"]["path"])) / "model.json"))["inputs"];
        CHECK_EQUAL(Json::array({inputs[0]["notation"]["date_format"], inputs[1]["notation"]["percent"],
                                 inputs[1]["fill"]}),
                    Json::array({"%d/%m/%Y", "points", 3}));
        CHECK_EQUAL(predicted(box, "day,rate,price\n04/01/2024,1%,?!\n01/04/2024,2,1\n"),
                    Strings{"early", "late"});
        // These rows show that they have the month first.
        CHECK_EQUAL(predicted(box, "day,rate,price\n04/01/2024,1,1\n01/25/2024,2,1\n"),
                    Strings{"late", "early"});
        CHECK_CONTAINS(predicted(box, "day,rate,price\n2024-01-01,1,1.200 €\n"), "`decimal: comma`");
        CHECK_CONTAINS(predicted(box, "day,rate,price\n2024-01-01,1,5%\n"), "has a percent sign");
    }

    void unseenValuesAreReportedAndAFeatureThatWasNeverMissingIsRequired()
    {
        const Sandbox box;
        box.write("d.csv", rowsOf("job,x,gap,y", [](int row) {
                      return phrase("%1,%2,%3,%4", row % 3 == 0 ? "cook" : "100% clerk", row % 7,
                                    row % 5 == 0 ? "" : "1", row % 2);
                  }));
        train(box, "d.csv");
        box.write("q.csv", "job,x,gap,y\ncook,1,,0\n%41 pilót,,,1\nCOOK,2,1,1\n");
        const Finished scored = box.trainyard({"predict", "m@1", "q.csv"});
        CHECK_CONTAINS(scored.err,
                       "warning: Column 'job' has an unseen value in 1 of 3 rows, such as '%41 pilót'.");
        CHECK_CONTAINS(scored.err, "Column 'x' is missing in 1 of 3 rows, and never was in training.");
        CHECK_CONTAINS(jsonText(box.json({"models", "evaluate", "m@1", "q.csv"})["warnings"]),
                       "unseen value in 1 of 3");

        const Json endpoint = box.json({"endpoints", "deploy", "e", "m@1"});
        QVERIFY(!ask(box, endpoint, R"([{"job": "Cook", "x": 1}])").contains("warnings"));
        CHECK_CONTAINS(ask(box, endpoint, R"([{"job": "pilot", "x": 1}])")["warnings"][0],
                       "unseen value in 1 of 1");
        const Json refused = ask(box, endpoint, R"([{"job": "cook", "gap": 1}])");
        CHECK_EQUAL(refused["status"], 400);
        CHECK_CONTAINS(refused["error"], "lacks 'x', which the model requires");
        box.json({"endpoints", "delete", "e"});
    }

    void treesTellLargeNearNumbersApart()
    {
        const Sandbox box;
        box.write("d.csv", rowsOf("code,at,y", [](int row) {
                      return phrase("%1,2024-05-01 10:00:%2,%3%4", row % 5 == 0 ? 0 : 20240110 + row % 4,
                                    10 + row % 7 * 5, row % 5 != 0 && row % 4 > 1 ? "after" : "before",
                                    row % 7 > 3 ? " late" : "");
                  }));
        train(box, "d.csv");
        CHECK_EQUAL(box.json({"models", "evaluate", "m@1", "d.csv"})["metrics"]["accuracy"], 1);
    }

    void thousandsOfCategoriesPredictAsAFewDo()
    {
        const Sandbox box;
        box.write("d.csv",
                  rowsOf(
                      "shop,y",
                      [](int row) { return phrase("s%1,%2", row % 300, row % 300 < 5 ? "yes" : "no"); },
                      6000));
        train(box, "d.csv", {}, "max_categories: 5000, learning_rate: 0.5, min_child_weight: 0.1");
        CHECK_EQUAL(predicted(box, "shop\ns3\ns200\nnew\n"), Strings{"yes", "no", "no"});
    }
};

QTEST_GUILESS_MAIN(MeaningsTest)
#include "test_meanings.moc"
