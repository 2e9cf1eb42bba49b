#include "features/comparison/customers.h"
#include "support/tracking.h"

#include <set>

using namespace trainyard;

namespace {

class Gated {
public:
    explicit Gated(int customers = 2000)
    {
        box.write("customers.csv", customersCsv(0, customers));
        box.trainyard({"engine", "start", "--stay"});
    }

    // Gives the gate's step.
    Json run(const std::string& gate, const Strings& parameters, const std::string& split = "")
    {
        last = box.runText(
            customersPipeline("beat: churn@champion" + (gate.empty() ? "" : ", " + gate), split), parameters);
        return last["steps"]["gate"];
    }

    Json champion() const { return member(box.json({"models", "show", "churn@champion"}), "version"); }

    Sandbox box;
    Json last;
};

Json verdictOf(const Json& gate)
{
    return parseJson(readFile(plainText(gate.at("outputs").at("evaluation").at("path")) + "/verdict.json"),
                     "The verdict");
}

} // namespace

class GatesTest : public QObject {
    Q_OBJECT

private slots:
    void onlyABetterModelReplacesTheChampion()
    {
        Gated gated;
        CHECK_EQUAL(gated.run("require: [roc_auc > 0.99]", kPoor)["state"], "rejected");
        Json verdict = verdictOf(gated.run("require: [roc_auc > 0.5]", kPoor));
        CHECK_EQUAL(Json({verdict["baseline_version"], verdict["verdict"], gated.champion()}),
                    {nullptr, nullptr, 1});

        verdict = verdictOf(gated.run("metric: log_loss", kGood));
        CHECK_EQUAL(
            Json({verdict["baseline_version"], verdict["verdict"], verdict["rows"], gated.champion()}),
            {1, "better", 600, 2});
        CHECK_EQUAL(verdict["interval"], gated.box.json({"models", "compare", "churn@2", "churn@1",
                                                         "--metric", "log_loss"})["interval"]);

        // It runs again, and that is harmless.
        CHECK_EQUAL(gated.run("metric: log_loss", kGood)["state"], "succeeded");
        CHECK_EQUAL(gated.champion(), 2);

        CHECK_CONTAINS(gated.run("metric: log_loss", kPoor)["reason"],
                       "The candidate is worse than churn@2: log_loss +");
        QCOMPARE(gated.box.trainyard(Strings{"run", "pipeline.yaml"} + kPoor).exitCode, 3);
        CHECK_EQUAL(gated.champion(), 2);
        const Json history = gated.box.json({"models", "history", "churn@champion"});
        CHECK_EQUAL(fieldOfEach(history, "kind"), Strings{"refused", "refused", "moved", "moved", "refused"});
        CHECK_EQUAL(Strings({history[0]["evidence"]["verdict"], history[2]["evidence"]["verdict"]}),
                    Strings{"worse", "better"});
    }

    void aMarginLetsAnEqualModelPass()
    {
        Gated gated;
        const Strings similar{"-p", "features=[usage, calls, id]"};
        gated.run("", kGood);
        CHECK_CONTAINS(gated.run("", similar)["reason"], "not clearly better or worse");
        CHECK_CONTAINS(gated.run("margin: 0.0001", similar)["reason"],
                       "do not rule out that it is worse by more than");
        CHECK_CONTAINS(gated.run("margin: 0.05", kPoor)["reason"], "do not rule out");
        CHECK_EQUAL(verdictOf(gated.run("margin: 0.05", similar))["verdict"], "inconclusive");
        CHECK_EQUAL(gated.champion(), 2);
    }

    void aWorseSliceRefusesABetterModel()
    {
        Gated gated;
        gated.run("", kWestern);
        const std::string reason = gated.run("slices: [region, usage], slice_margin: 0.1", kGood)["reason"];
        CHECK_CONTAINS(reason, "is better than churn@1");
        CHECK_CONTAINS(reason, "Where region is west, roc_auc goes from 0.9");
        CHECK_CONTAINS(gated.run("slices: [regoin]", kGood)["reason"], "Did you mean 'region'?");
        CHECK_EQUAL(verdictOf(gated.run("slices: [region], slice_margin: 0.6", kGood))["slices"]["judged"],
                    4);
    }

    void rowsThatTheChampionTrainedOnAreLeftOut()
    {
        Gated gated;
        const auto testIds = [&] {
            return gated.box.table(gated.last["steps"]["split"]["outputs"]["test"]["path"])["id"]
                .get<std::set<int>>();
        };
        gated.run("", kWestern);
        const auto older = testIds();
        const Json gate = gated.run("", kGood + Strings{"-p", "seed=2"});
        const auto untrained = std::ranges::count_if(testIds(), [&](int id) { return older.contains(id); });
        // A few others have the inputs and the label of a training row, by chance.
        const int fresh = verdictOf(gate)["rows"];
        QVERIFY(fresh <= untrained && fresh > untrained * 9 / 10);
        CHECK_EQUAL(Json({verdictOf(gate)["rows"], verdictOf(gate)["left_out"]}), {fresh, 600 - fresh});
        CHECK_CONTAINS(gate["warnings"][0], phrase("churn@1 trained on %1 of the 600 rows", 600 - fresh));
    }

    void groupsComeFromTheSplitAndTooFewAreInconclusive()
    {
        Gated gated(1000);
        gated.run("", kWestern, "group: household");
        CHECK_CONTAINS(gated.run("group: region, margin: 0.5", kGood, "group: household")["reason"],
                       "needs 20 groups, and there are 4");
        const Json verdict = verdictOf(gated.run("", kGood, "group: household"));
        CHECK_EQUAL(Json({verdict["group"], verdict["groups"]}), {Strings{"household"}, 75});
    }

    void anEvaluationWarnsOfTrainingRows()
    {
        const Sandbox box;
        box.write("train.csv", customersCsv(0, 300));
        // Another export: 40 of its customers are old ones, with new household numbers.
        box.write("later.csv", customersCsv(260, 100));
        box.write("fresh.csv", customersCsv(300, 100));
        const Json steps = box.runText(R"(
steps:
  old: {uses: table.read, with: {path: train.csv}}
  later: {uses: table.read, with: {path: later.csv}}
  fresh: {uses: table.read, with: {path: fresh.csv}}
  renumbered:
    uses: table.sql
    inputs: {rows: later.table}
    with: {query: "SELECT * REPLACE (household + 1000 AS household, usage::FLOAT AS usage) FROM rows ORDER BY id DESC"}
  train: {uses: train.network, inputs: {train: old.table}, with: {target: churn, features: [usage, calls], epochs: 1}}
  coarse: {uses: train.trees, inputs: {train: old.table}, with: {target: churn, features: [region], rounds: 2}}
  leaky: {uses: model.evaluate, inputs: {model: train.model, table: renumbered.table}}
  clean: {uses: model.evaluate, inputs: {model: train.model, table: fresh.table}}
  alike: {uses: model.evaluate, inputs: {model: coarse.model, table: later.table}})")["steps"];
        for (const auto* step : {"leaky", "alike"})
            CHECK_CONTAINS(jsonText(member(steps[step], "warnings")),
                           "40 of the 100 test rows also occur in the model's training");
        QVERIFY(steps["clean"]["state"] == "succeeded" && member(steps["clean"], "warnings").empty());
    }

    void aGateOfRequirementsIsStillCached()
    {
        Gated gated(200);
        gated.box.runText(customersPipeline());
        const Json steps = gated.box.run()["steps"];
        CHECK_EQUAL(steps["gate"]["state"], "cached");
        CHECK_EQUAL(steps["gate"]["outputs"], steps["evaluate"]["outputs"]);
    }

    void mistakesAreFoundBeforeTheRun()
    {
        const Sandbox box;
        box.write("customers.csv", customersCsv(0, 1));
        for (const auto& [gate, message] : std::map<std::string, std::string>{
                 {"", "at least one requirement"},
                 {"beat: churn", "as in churn@champion"},
                 {"beat: churn@3", "cannot be an alias"},
                 {"require: [f1 > 0], margin: 0.1", "`margin` is for a gate that has an alias"},
                 {"beat: churn@champion, slice_margin: 0.1", "needs `slices`"},
                 {"beat: churn@champion, metric: rocauc", "roc_auc"},
                 {"beat: churn@champion, level: 95", "0.999"}}) {
            box.write("pipeline.yaml", customersPipeline(gate));
            const Finished result = box.trainyard({"validate", "pipeline.yaml"});
            CHECK_CONTAINS(result.out + result.err, message);
            QCOMPARE(result.exitCode, 2);
        }
    }
};

QTEST_GUILESS_MAIN(GatesTest)
#include "test_gates.moc"

#include <set>
