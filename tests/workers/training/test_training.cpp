#include "workers/training/reference.h"

#include <random>
#include <set>

using namespace trainyard;

namespace {

constexpr auto kPipeline = R"(
params: {target: kind, workers: 1, epochs: 40, rate: 0.01, batch: 25, least: 0, name: m}
steps:
  rows: {uses: table.read, with: {path: train.csv}}
  held_out: {uses: table.read, with: {path: test.csv}}
  train:
    uses: train.network
    inputs: {train: rows.table, validation: held_out.table}
    compute: {workers: "${{ params.workers }}"}
    with:
      target: ${{ params.target }}
      features: [x, y, code]
      hidden: [16]
      epochs: ${{ params.epochs }}
      batch_size: ${{ params.batch }}
      learning_rate: ${{ params.rate }}
  evaluate: {uses: model.evaluate, inputs: {model: train.model, table: held_out.table}}
  register: {uses: model.register, inputs: {model: train.model, evaluation: evaluate.evaluation}, with: {name: "${{ params.name }}"}}
)";

// Three targets that follow from x, y and code. Some values of y are missing.
std::string examples(int rows, unsigned seed, const Strings& codes)
{
    std::mt19937 random(seed);
    std::string text = "x,y,code,kind,sign,price\n";
    for (int row = 0; row < rows; ++row) {
        const double x = static_cast<double>(random() % 2000) / 10 - 100;
        const std::string& code = codes[random() % codes.size()];
        const std::string kind = code == "007" ? "spy" : x < 0 ? "low" : "high";
        text +=
            phrase("%1,%2,%3,%4,%5,%6\n", roundedText(x), row % 10 == 0 ? "" : toText(random() % 100), code,
                   kind, x < 0 ? -1 : 1, roundedText(50'000 + 100 * x + (code == "007" ? 9000 : 0)));
    }
    return text;
}

} // namespace

class TrainingTest : public QObject {
    Q_OBJECT

    Json run(const Strings& params)
    {
        Strings arguments;
        for (const auto& param : params)
            arguments.insert(arguments.end(), {"-p", param});
        return m_box.runText(kPipeline, arguments)["steps"];
    }

    static fs::path folderOf(const Json& steps, const std::string& step)
    {
        return plainText(steps.at(step).at("outputs").front().at("path"));
    }

    Json weightsOf(const Json& steps)
    {
        return m_box.python("import json, sys, safetensors.numpy as st\n"
                            "print(json.dumps({name: values.tolist() for name, values in "
                            "st.load_file(sys.argv[1]).items()}))",
                            {folderOf(steps, "train") / "weights.safetensors"});
    }

    Sandbox m_box;

private slots:
    void initTestCase()
    {
        m_box.write("train.csv", examples(401, 1, {"007", "A", "B"}));
        m_box.write("test.csv", examples(100, 2, {"007", "A", "B"}) + "500,1,unseen,high,1,\n");
    }

    void learnsAndScoresAsScikitLearnDoes_data()
    {
        QTest::addColumn<QString>("task");
        QTest::addColumn<QString>("metric");
        QTest::newRow("sign") << "binary" << "roc_auc";
        QTest::newRow("kind") << "multiclass" << "accuracy";
        QTest::newRow("price") << "regression" << "r2";
    }

    void learnsAndScoresAsScikitLearnDoes()
    {
        QFETCH(QString, task);
        QFETCH(QString, metric);
        const std::string target = QTest::currentDataTag();
        const Json steps = run({"target=" + target, "name=" + target});
        CHECK_EQUAL(steps["register"]["state"], "succeeded");
        const Json evaluation = Json::parse(readFile(folderOf(steps, "evaluate") / "evaluation.json"));
        CHECK_EQUAL(evaluation["task"], task.toStdString());
        CHECK_EQUAL(evaluation["rows"], target == "price" ? 100 : 101);
        CHECK_EQUAL(evaluation["model"], steps["train"]["outputs"]["model"]["digest"]);
        CHECK_EQUAL(evaluation["metrics"], steps["evaluate"]["metrics"]);
        QVERIFY2(evaluation["metrics"][metric.toStdString()] > 0.95, jsonText(evaluation["metrics"]).c_str());

        const Json expected = withScikitLearn(
            m_box, R"(
import pyarrow.parquet as pq
rows, classes = pq.ParquetFile(sys.argv[1]).read().to_pydict(), json.loads(sys.argv[2])
if classes:
    probabilities = list(zip(*(rows['probability_' + name] for name in classes)))
    print(json.dumps(reference.classification([classes.index(name) for name in rows['actual']], probabilities)))
else:
    print(json.dumps(reference.regression(rows['actual'], rows['prediction']))))",
            {folderOf(steps, "evaluate") / "predictions.parquet", jsonText(member(evaluation, "classes"))});
        CHECK_EQUAL(firstDifference(evaluation["metrics"], expected["metrics"]), "");
        CHECK_EQUAL(member(evaluation, "confusion"), member(expected, "confusion"));
    }

    void preprocessingIsFittedOnTheTrainingRowsOnly()
    {
        const Json inputs =
            Json::parse(readFile(folderOf(run({"name=kind"}), "train") / "model.json"))["inputs"];
        const Json expected = m_box.python(R"(
import csv, json, statistics as s
rows = list(csv.DictReader(open('train.csv')))
columns = [[float(row[name]) for row in rows if row[name]] for name in 'xy']
print(json.dumps([[s.median(values), s.mean(values), s.pstdev(values)] for values in columns])))");
        for (std::size_t i = 0; i < 2; ++i)
            CHECK_EQUAL(
                firstDifference({inputs[i]["fill"], inputs[i]["mean"], inputs[i]["scale"]}, expected[i]), "");
        CHECK_EQUAL(inputs[2]["categories"].get<std::set<std::string>>(), {"007", "A", "B"});
    }

    // 401 rows in batches of 25 end with a batch of one row, which leaves ranks without any.
    void theNumberOfWorkersDoesNotChangeTheResult()
    {
        const Json alone = run({"epochs=2"});
        for (const int workers : {2, 3}) {
            const Json together = run({"epochs=2", phrase("workers=%1", workers)});
            CHECK_EQUAL(firstDifference(weightsOf(together), weightsOf(alone), 1e-4), "");
            for (const auto* name : {"loss", "validation_loss"})
                CHECK_EQUAL(firstDifference(together["train"]["metrics"][name],
                                            alone["train"]["metrics"][name], 1e-4),
                            "");
            std::set<std::string> processes;
            for (const auto& log : m_box.json({"runs", "logs", "latest", "train"})) {
                const std::string text = log["text"];
                CHECK_CONTAINS(text, phrase("Rank %1 of %2, process", plainText(log["rank"]), workers));
                processes.insert(split(text.substr(text.find("process")), ':').front());
            }
            CHECK_EQUAL(processes.size(), workers);
        }
    }

    void predictionsFromRawRowsEqualTheEvaluations()
    {
        const Json evaluated =
            m_box.table((folderOf(run({"name=kind"}), "evaluate") / "predictions.parquet").native());
        QCOMPARE(m_box.trainyard({"predict", "kind@1", "test.csv", "-o", "scored.csv"}).exitCode, 0);
        const Json scored = m_box.python("import csv, json; print(json.dumps([float(row['probability_spy']) "
                                         "for row in csv.DictReader(open('scored.csv'))]))");
        CHECK_EQUAL(firstDifference(scored, evaluated["probability_spy"]), "");

        // Other order, case and separator; a code that looks like a number here; text that looks like a
        // formula.
        m_box.write("few.csv", "CODE;note;y;x\n007;=1+1;;-50,5\n007;;3;60\n");
        const Strings lines = split(m_box.trainyard({"predict", "kind", "few.csv"}).out, '\n');
        CHECK_EQUAL(lines.at(0), "CODE,note,y,x,prediction,probability_high,probability_low,probability_spy");
        CHECK_CONTAINS(lines.at(1), "007,'=1+1,,\"-50,5\",spy,");
        CHECK_CONTAINS(lines.at(2), "007,,3,60,spy,");
    }

    void aRowIsReadAsInTrainingWhateverStandsBesideIt()
    {
        std::string rows = "id,land,x,y\n";
        for (int row = 0; row < 120; ++row)
            rows += phrase("row %1,%2,%3,%4\n", row, row % 2 == 0 ? "NA" : "DE",
                           row % 3 == 0 ? -999 : row % 7, row % 2 == 0 || row % 3 == 0);
        m_box.write("lands.csv", rows);
        const auto probability = [&](const std::string& table) {
            m_box.write("asked.csv", table);
            return split(split(m_box.trainyard({"predict", "lands", "asked.csv"}).out, '\n').at(1), ',')
                .back()
                .substr(0, 10);
        };
        const auto train = [&](const std::string& options) {
            m_box.write("pipeline.yaml", phrase(R"(steps:
  rows: {uses: table.read, with: {path: lands.csv, %1}}
  train: {uses: train.network, inputs: {train: rows.table}, with: {target: y}}
  register: {uses: model.register, inputs: {model: train.model}, with: {name: lands, aliases: default}})",
                                                options));
            return m_box.trainyard({"run", "pipeline.yaml"}).out;
        };
        CHECK_CONTAINS(train(""), "train: warning: Column 'id' looks like an identifier");
        CHECK_EQUAL(probability("land,x,when\nNA,1,01/02/2024\nother,1,\n"),
                    probability("land,x\nNA,1\nDE,1\n"));
        train("missing: -999");
        CHECK_EQUAL(probability("land,x\nDE,-999\n"), probability("land,x\nDE,\n"));
    }

    void rowsThatCannotBeScoredLeaveTheOldOutput()
    {
        m_box.write("kept.csv", "earlier");
        for (const auto& [rows, message] : {std::pair("x,y\n1,2\n", "no column 'code'"),
                                            {"x,y,code\n1,2,A\nten,2,A\n", "Row 3, column 'x': 'ten'"}}) {
            m_box.write("bad.csv", rows);
            const Finished result = m_box.trainyard({"predict", "kind", "bad.csv", "-o", "kept.csv"});
            QCOMPARE(result.exitCode, 2);
            CHECK_CONTAINS(result.err, message);
        }
        CHECK_EQUAL(readFile(m_box.path("kept.csv")), "earlier");
    }

    void trainingThatCannotWorkSaysWhy()
    {
        CHECK_CONTAINS(run({"target=knid"})["train"]["reason"], "Did you mean 'kind'?");
        CHECK_CONTAINS(run({"target=x"})["train"]["reason"], "lists the target");
        CHECK_CONTAINS(run({"target=price", "rate=1e30", "workers=2"})["train"]["reason"],
                       "Lower `learning_rate`");
    }

    void columnsThatSpoilAModelAreNamed()
    {
        std::string rows = "number,x,left,same,digits,price,cents,constant\n";
        for (int row = 0; row < 90; ++row) {
            const int price = row * row % 53;
            rows += phrase("%1,%2,%3,%4,%5,%6,%7,a\n", row, row % 7,
                           row == 5       ? ""
                           : row % 3 == 0 ? "yes"
                                          : "no",
                           row % 3 == 0, row % 4, price, 100 * price + 1);
        }
        m_box.write("spoilt.csv", rows);
        const Json steps = m_box.runText(R"(
steps:
  rows: {uses: table.read, with: {path: spoilt.csv, types: {digits: text}}}
  stayers: {uses: table.sql, inputs: {rows: rows.table}, with: {query: FROM rows WHERE same = 0}}
  classes: {uses: train.trees, inputs: {train: rows.table, validation: stayers.table}, with: {target: left}}
  evaluate: {uses: model.evaluate, inputs: {model: classes.model, table: stayers.table}}
  quantity: {uses: train.network, inputs: {train: rows.table}, with: {target: price, task: regression, features: [x, cents], epochs: 1}}
  sound: {uses: train.trees, inputs: {train: rows.table}, with: {target: same, features: [x, price, digits], categorical: [digits]}}
  one_class: {uses: train.trees, inputs: {train: rows.table}, with: {target: constant}})")["steps"];
        for (const auto* warning :
             {"Column 'number' never repeats", "Column 'same' is a copy of the target",
              "'digits' is text but holds mostly numbers", "1 of the 90 training rows are left out",
              "No validation row has the class 'yes'"})
            CHECK_CONTAINS(jsonText(steps["classes"]["warnings"]), warning);
        CHECK_CONTAINS(jsonText(steps["evaluate"]["warnings"]), "No test row has the class 'yes'");
        CHECK_CONTAINS(jsonText(steps["quantity"]["warnings"]), "Column 'cents' is a copy of the target");
        CHECK_EQUAL(steps["sound"]["state"], "succeeded");
        QVERIFY(member(steps["sound"], "warnings").empty());
        CHECK_CONTAINS(steps["one_class"]["reason"], "fewer than two different values");
    }

    void anEvaluationOfAnotherModelIsRefused()
    {
        const Json steps = m_box.runText(std::string(kPipeline) + R"(
  other: {uses: train.network, inputs: {train: rows.table}, with: {target: sign, epochs: 1}}
  mixed: {uses: model.register, inputs: {model: other.model, evaluation: evaluate.evaluation}, with: {name: mixed}})")
                               ["steps"];
        CHECK_CONTAINS(steps["mixed"]["reason"], "another model");
        QCOMPARE(m_box.trainyard({"models", "show", "mixed"}).exitCode, 2);
    }

    void anUndefinedMetricDoesNotPassAGate()
    {
        m_box.write("one_class.csv", "x,y,code,sign\n5,1,A,1\n6,1,A,1\n");
        const Json run = m_box.runText(std::string(kPipeline) + R"(
  few: {uses: table.read, with: {path: one_class.csv}}
  score: {uses: model.evaluate, inputs: {model: train.model, table: few.table}}
  gate: {uses: model.gate, inputs: {evaluation: score.evaluation}, with: {require: roc_auc <= 2}})",
                                       {"-p", "target=sign", "--until", "gate"});
        CHECK_EQUAL(run["steps"]["score"]["metrics"]["roc_auc"], "NaN");
        CHECK_EQUAL(run["state"], "rejected");
    }
};

QTEST_GUILESS_MAIN(TrainingTest)
#include "test_training.moc"
