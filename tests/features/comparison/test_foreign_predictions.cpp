#include "features/comparison/customers.h"
#include "support/tracking.h"
#include "workers/training/reference.h"

using namespace trainyard;

namespace {

constexpr auto kFit = R"(
import json, pickle, sys
import numpy as np, pyarrow as pa, pyarrow.parquet as pq
from sklearn import linear_model, metrics
train, test = (pq.ParquetFile(path).read().to_pydict() for path in sys.argv[1:3])
inputs = lambda rows: np.array([rows['usage'], rows['calls']]).T
model = linear_model.LogisticRegression().fit(inputs(train), train['churn'])
pickle.dump(model, open(sys.argv[3] + '/model.bin', 'wb'))
scores = model.predict_proba(inputs(test))[:, 1]
pq.write_table(pa.table({'probability': scores}), open(sys.argv[4], 'wb'))
print(json.dumps({'roc_auc': metrics.roc_auc_score(test['churn'], scores), 'log_loss': metrics.log_loss(test['churn'], scores),
                  'f1': metrics.f1_score(test['churn'], model.predict(inputs(test)), pos_label='yes')}), file=open(sys.argv[5], 'w'))
)";

constexpr auto kPipeline = R"(
steps:
  load: {uses: table.read, with: {path: customers.csv}}
  split: {uses: table.split, inputs: {table: load.table}, with: {train: 0.6, validation: 0.1, seed: 1}}
  fit:
    uses: command
    code: [fit.py]
    inputs: {rows: split.train, held_out: split.test}
    outputs: {model: model, scores: table, own: value}
    run: [%1, fit.py, "${{ inputs.rows }}", "${{ inputs.held_out }}", "${{ outputs.model }}", "${{ outputs.scores }}", "${{ outputs.own }}"]
  evaluate:
    uses: predictions.evaluate
    inputs: {predictions: fit.scores, table: split.test, model: fit.model}
    with: {label: churn}
  gate: {uses: model.gate, inputs: {evaluation: evaluate.evaluation}, with: {beat: churn@champion}}
  register:
    uses: model.register
    inputs: {model: fit.model, evaluation: gate.evaluation}
    with: {name: churn, aliases: [champion]}
)";

} // namespace

// churn@1 is a poor built-in model, and churn@2 is scikit-learn's, in a file that no runtime takes.
class ForeignPredictionsTest : public QObject {
    Q_OBJECT

    Json attach(const std::string& csv, const Strings& options = {}) const
    {
        m_box.write("predictions.csv", csv);
        return m_box.json(Strings{"models", "evaluate", "churn@2", "--predictions", "predictions.csv"} +
                          options);
    }

    Sandbox m_box;
    Json m_run;

private slots:
    void initTestCase()
    {
        m_box.write("customers.csv", customersCsv(0, 1000));
        m_box.write("fit.py", kFit);
        m_box.trainyard({"engine", "start", "--stay"});
        m_box.runText(customersPipeline(), kWestern);
        m_run = m_box.runText(phrase(kPipeline, jsonText(m_box.testPython().native())));
        QVERIFY2(m_run["state"] == "succeeded", jsonText(fieldOfSteps(m_run, "reason")).c_str());
    }

    void theyAreScoredAsTheirFrameworkScoresThem()
    {
        const Json metrics = m_box.json({"models", "show", "churn@champion"})["metrics"];
        CHECK_EQUAL(
            firstDifference(
                {{"roc_auc", metrics["roc_auc"]}, {"log_loss", metrics["log_loss"]}, {"f1", metrics["f1"]}},
                m_run["steps"]["fit"]["outputs"]["own"]["value"]),
            "");
    }

    void theyAreComparedLikeABuiltInModel()
    {
        const Strings compare{"models", "compare", "churn@2", "churn@1"};
        const Json comparison = m_box.json(compare);
        CHECK_EQUAL(Json({comparison["verdict"], comparison["rows"]}), Json::array({"better", 300}));
        CHECK_EQUAL(fieldOfEach(comparison["versions"], "trained_on"), {0, 0});
        CHECK_EQUAL(m_box.json(compare + Strings{"--show", "slices"})["slices"][0]["label"], "west");
        const Json versions = m_box.json(compare + Strings{"--show", "importance"})["versions"];
        QVERIFY(versions[0].contains("mean") && versions[1].contains("unavailable"));
    }

    void attachedPredictionsAreMatchedToRowsByContent()
    {
        const std::string rows = customersCsv(990, 110);
        m_box.write("later.csv", rows);
        const Strings compare{"models", "compare", "churn@2", "churn@1", "--on", "later.csv"};
        m_box.write("unseen.csv", customersCsv(7000, 50));
        CHECK_CONTAINS(m_box.json({"models", "compare", "churn@2", "churn@1", "--on", "unseen.csv"})["error"],
                       "churn@2 cannot be scored on these rows");

        // Perfect answers for the rows from the last to the eleventh.
        Strings lines = split(trimmed(rows), '\n');
        std::string csv = lines[0] + ",prediction\n";
        for (std::size_t line = lines.size() - 1; line > 10; --line)
            csv += phrase("%1,%2\n", lines[line], split(lines[line], ',').back());
        CHECK_EQUAL(attach(csv, {"--label", "churn"})["metrics"],
                    {{"accuracy", 1}, {"f1", 1}, {"precision", 1}, {"recall", 1}});
        const Json comparison = m_box.json(compare);
        CHECK_EQUAL(Json({comparison["metric"], comparison["rows"], comparison["versions"][1]["broken"]}),
                    {"accuracy", 100, 0});
        CHECK_CONTAINS(comparison["notes"][0],
                       "10 rows are left out because not every version has a prediction");
    }

    void aBuiltInVersionIsEvaluatedOnAFile()
    {
        const Json result = m_box.json({"models", "evaluate", "churn@1", "customers.csv"});
        CHECK_EQUAL(result["rows"], 1000);
        // The 700, and four that have the inputs and the label of one of them.
        CHECK_CONTAINS(result["warnings"][0], "704 of the 1000 test rows also occur");
        CHECK_CONTAINS(m_box.json({"models", "evaluate", "churn@2", "customers.csv"})["error"],
                       "Give a table of its predictions");
    }

    void anySpellingOfOneTableGivesOneResult()
    {
        const Json expected = attach("label,probability\n0,0.25\n1,0.75\n1,0.4\n0,0.45\n")["metrics"];
        CHECK_EQUAL(Json({expected["roc_auc"], expected["accuracy"]}), {0.75, 0.75});
        for (const auto& [csv, options] : std::map<std::string, Strings>{
                 {"\xEF\xBB\xBFLabel;Probability\r\n0;0,25\r\n1;0,75\r\n1;0,4\r\n0;0,45\r\n", {}},
                 {"y_true,y_pred\n0.0,0.25\n1.0,0.75\n1.0,0.4\n0.0,0.45\n,0.9\n", {}},
                 {"actual,probability_True,probability_False\nFalse,0.25,0.75\nTrue,0.75,0.25\nTrue,0.4,0."
                  "6\nFalse,0.45,0.55\n",
                  {}},
                 {"actual,probability_fraud\nok,0.25\nfraud,0.75\nfraud,0.4\nok,0.45\n", {}},
                 {"is,p\nok,0.25\nfraud,0.75\nfraud,0.4\nok,0.45\n",
                  {"--label", "is", "--probability", "p", "--positive", "fraud"}}})
            CHECK_EQUAL(firstDifference(member(attach(csv, options), "metrics"), expected), "");
    }

    void theTaskIsFoundFromTheColumns()
    {
        CHECK_EQUAL(attach("label,prediction\n1,1.5\n2,2\n5,4\n")["metrics"]["mae"], 0.5);
        CHECK_EQUAL(attach("label,prediction\n1,1\n2,2\n5,2\n5,5\n")["metrics"]["accuracy"], 0.75);
        CHECK_EQUAL(
            attach("label,prediction\n1,1\n2,2\n5,2\n5,5\n", {"--task", "regression"})["metrics"]["mae"],
            0.75);
        // The given classes stand, whatever threshold they came from.
        const Json tuned = attach("label,prediction,probability\n0,0,0.1\n1,1,0.3\n")["metrics"];
        CHECK_EQUAL(Json({tuned["accuracy"], tuned["roc_auc"]}), {1, 1});
    }

    void faultsNameTheirRowOrColumn()
    {
        for (const auto& [csv, message] : std::map<std::string, std::string>{
                 {"truth,prediction\na,a\nb,b\n", "Set `label`"},
                 {"label,score\n0,0.1\n1,0.2\n", "Set `prediction` or `probability`"},
                 {"label,probability\n0,0.1\n1,2.5\n", "In row 2"},
                 {"label,probability\n0,0.1\n1,\n", "is missing or not finite"},
                 {"label,prediction\ncat,0\ndog,1\n", "no class in common"},
                 {"label,probability_0,probability_1\ncat,0.5,0.5\ndog,0.5,0.5\n", "no class in common"},
                 {"label,probability\na,0.1\nb,0.2\nc,0.3\n", "there are 3"},
                 {"label,probability_a,probability_b\na,0.9,0.9\nb,0.5,0.5\n", "add up to 1.8"}})
            CHECK_CONTAINS(jsonText(attach(csv)), message);
        CHECK_CONTAINS(attach("prediction\nyes\nno\n", {"customers.csv", "--label", "churn"})["error"],
                       "one prediction for each row");
        m_box.write("two.csv", "label,x\na,1\nb,2\n");
        CHECK_CONTAINS(attach("label,prediction\nb,b\na,a\n", {"two.csv"})["error"], "same order");
    }
};

QTEST_GUILESS_MAIN(ForeignPredictionsTest)
#include "test_foreign_predictions.moc"
