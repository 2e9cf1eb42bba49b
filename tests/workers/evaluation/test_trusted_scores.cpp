#include "support/sandbox.h"

using namespace trainyard;

namespace {

constexpr auto kPromoting = R"(
params: {target: y, ignore: [unused], seed: 0}
steps:
  load: {uses: table.read, with: {path: d.csv}}
  split: {uses: table.split, inputs: {table: load.table}, with: {seed: "${{ params.seed }}"}}
  train:
    uses: train.trees
    inputs: {train: split.train, validation: split.validation}
    with: {target: "${{ params.target }}", ignore: "${{ params.ignore }}", rounds: 20}
  evaluate: {uses: model.evaluate, inputs: {model: train.model, table: split.test}}
  keep: {uses: model.register, inputs: {model: train.model, evaluation: evaluate.evaluation}, with: {name: m, aliases: [champion]}}
)";

// `columns` is a Python dictionary of the row number `i` and the random `r`, `x` and `fraud`.
void writeTable(const Sandbox& box, const std::string& columns, int rows = 1000)
{
    box.python(phrase(R"(
import csv, math, random
r = random.Random(1)
def row(i):
    x = r.random()
    fraud = x + r.gauss(0, 0.05) > 0.85
    return {'unused': 0, %1}
rows = [row(i) for i in range(%2)]
with open('d.csv', 'w') as file:
    writer = csv.DictWriter(file, rows[0])
    writer.writeheader()
    writer.writerows(rows)
print(0))",
                      columns, rows));
}

Json inputsOf(const Json& run)
{
    const Json& train = run.at("steps").at("train");
    if (train.at("outputs").empty())
        return train.at("reason");
    Strings names;
    for (const Json manifest = Json::parse(
             readFile(fs::path(plainText(train.at("outputs").at("model").at("path"))) / "model.json"));
         const auto& input : manifest.at("inputs"))
        names.push_back(input.at("name"));
    return names;
}

} // namespace

class TrustedScoresTest : public QObject {
    Q_OBJECT

private slots:
    void theRareClassIsPositiveAndIsNamedBesideItsScores()
    {
        const Sandbox box;
        writeTable(box, "'x': r.random(), 'y': 'fraud' if fraud else 'normal'");
        const Json run = box.runText(std::string(kPromoting) +
                                     "  gate: {uses: model.gate, after: keep, inputs: {evaluation: "
                                     "evaluate.evaluation}, with: {require: [recall >= 0.9]}}");
        CHECK_EQUAL(run["steps"]["gate"]["state"], "rejected");
        CHECK_CONTAINS(run["steps"]["gate"]["reason"], "(positive class 'fraud')");
        for (const Strings& command : {Strings{"models", "list"},
                                       {"models", "show", "m@1"},
                                       {"models", "evaluate", "m@1", "d.csv"},
                                       {"runs", "logs", "latest", "train"},
                                       {"runs", "logs", "latest", "evaluate"},
                                       {"runs", "show", "latest"}})
            QVERIFY2(QRegularExpression("positive class.* '?fraud")
                         .match(box.trainyard(command).out.c_str())
                         .hasMatch(),
                     join(command).c_str());
    }

    void anOutsideModelKeepsItsPositiveClassAndItsProbabilityFindsItsClass()
    {
        const Sandbox box;
        box.write("model/weights", "1");
        box.json({"models", "register", "outside", box.path("model")});
        // Of fraud; of the class that sorts last; and on rows where fraud is the commoner class.
        for (const auto* columns : {"'label': 'fraud' if x > 0.8 else 'normal', 'probability': x",
                                    "'label': 'fraud' if x > 0.8 else 'normal', 'probability': 1 - x, "
                                    "'prediction': 'FRAUD' if x > 0.8 else 'Normal'",
                                    "'label': 'fraud' if x > 0.2 else 'normal', 'probability': x"}) {
            writeTable(box, columns);
            const Json result = box.json({"models", "evaluate", "outside@1", "--predictions", "d.csv"});
            CHECK_EQUAL(Json::array({result["positive"], result["metrics"]["roc_auc"]}),
                        Json::array({"fraud", 1}));
        }
    }

    void leaksAreLeftOutUnlessListed()
    {
        const Sandbox box;
        writeTable(box,
                   "'__index_level_0__': i, 'n': i + 1, 'CustomerID': r.randrange(10 ** 6), 'code': f'c{i}', "
                   "'note': 'call back' if i % 9 == 0 else ' '.join(r.choices('abcdefgh', k=8)), 'verdict': "
                   "int(fraud), "
                   "'store_id': i % 10, 'income': r.randrange(10 ** 8), 'x': x, 'y': 'fraud' if fraud else "
                   "'normal'");
        CHECK_EQUAL(inputsOf(box.runText(kPromoting)), Strings{"store_id", "income", "x"});
        const std::string shown = box.trainyard({"runs", "show", "latest"}).out;
        for (const auto* told :
             {"'__index_level_0__' holds row numbers", "'CustomerID' looks like an identifier",
              "'note' is free text", "'verdict' is a copy of the target"})
            CHECK_CONTAINS(shown, told);
        box.replaceIn("pipeline.yaml", "rounds: 20", "rounds: 20, features: [n, verdict]");
        CHECK_EQUAL(inputsOf(box.run()), Strings{"n", "verdict"});

        writeTable(box, "'x': x, 'cents': x * 100 + 700, 'log': math.log(x + 7), 'y': x + 7");
        CHECK_CONTAINS(inputsOf(box.runText(kPromoting)), "No column is left to learn from. 'x' is a copy");
        writeTable(box, "'age': 18 + i, 'weight': 45 + i * 37 % 61, 'y': x", 60);
        CHECK_EQUAL(inputsOf(box.run()), Strings{"age", "weight"});
    }

    void onlyAModelThatCanReplaceTheHolderTakesItsAlias()
    {
        const Sandbox box;
        const auto champion = [&] { return box.json({"models", "show", "m@champion"})["version"]; };
        const auto refusal = [&](const std::string& columns, const Strings& arguments = {}) {
            writeTable(box, columns);
            const Json run = box.runText(kPromoting, arguments);
            return run["state"] == "succeeded" ? box.trainyard({"runs", "logs", "latest", "keep"}).out
                                               : plainText(run["reason"]);
        };
        refusal("'x': x, 'y': 'yes' if fraud else 'no'");
        CHECK_CONTAINS(refusal("'x': r.random(), 'y': 'yes' if fraud else 'no'"),
                       "no better than always guessing the commonest class");
        CHECK_CONTAINS(refusal("'x': x, 'y': x + r.random()"), "its task is regression");
        CHECK_CONTAINS(refusal("'x': x, 'y': 'bad' if fraud else 'good'"), "its classes are");
        CHECK_CONTAINS(refusal("'x': x, 'z': 'yes' if fraud else 'no'", {"-p", "target=z"}),
                       "it predicts 'z'");
        CHECK_EQUAL(Json::array({champion(), box.json({"models", "list", "m"}).size()}), Json::array({1, 5}));
        CHECK_CONTAINS(box.trainyard({"models", "history", "m"}).out, "stays with m@1");

        refusal("'x': x, 'y': 'YES' if fraud else 'No'", {"-p", "seed=1"});
        CHECK_EQUAL(champion(), 6);
        QCOMPARE(box.trainyard({"models", "alias", "m@3", "champion"}).exitCode, 0);
        CHECK_CONTAINS(refusal("'x': x, 'y': r.random()"), "no better than always guessing the mean");
        CHECK_EQUAL(champion(), 3);
    }

    void versionsRankOnlyAmongThoseWithTheSameTestRows()
    {
        const Sandbox box;
        writeTable(box, "'x': x, 'rough': x + r.random(), 'y': x + r.gauss(0, 0.05)");
        box.write("pipeline.yaml", kPromoting);
        for (const auto* seed : {"seed=0", "seed=1"}) {
            for (const auto* ignored : {"ignore=[x]", "ignore=[rough]"})
                box.run({"-p", seed, "-p", ignored});
        }
        std::vector<int> order;
        for (const auto& version : box.json({"models", "list", "m", "--sort", "metric:r2", "--descending"}))
            order.push_back(version.at("version"));
        CHECK_EQUAL(order, std::vector{4, 3, 2, 1});
    }
};

QTEST_GUILESS_MAIN(TrustedScoresTest)
#include "test_trusted_scores.moc"
