#include "features/comparison/customers.h"
#include "features/endpoints/serving_box.h"

using namespace trainyard;

namespace {

constexpr auto kPipeline = R"(
steps:
  make:
    uses: command
    code: [make_models.py, customers.csv]
    requirements: [joblib, lightgbm, mlflow, pandas, scikit-learn, skl2onnx, xgboost-cpu]
    outputs: {all: folder}
    run: [python, make_models.py, "${{ outputs.all }}"]
  load: {uses: table.read, with: {path: renamed.csv}}
  split: {uses: table.split, inputs: {table: load.table}}
  train: {uses: train.trees, inputs: {train: split.train}, with: {target: churn, features: [noise, tenure], rounds: 5}}
  evaluate: {uses: model.evaluate, inputs: {model: train.model, table: split.test}}
  register: {uses: model.register, inputs: {model: train.model, evaluation: evaluate.evaluation}, with: {name: own}}
)";

constexpr auto kDifference = R"(
import json, sys, pandas
wanted = json.load(open(sys.argv[1]))[sys.argv[2]]
isText = isinstance(wanted['values'][0], str)
found = pandas.read_csv('scored.csv', dtype=str if isText else None)[wanted['column']]
print(float((found != wanted['values']).sum() if isText else (found - wanted['values']).abs().max(skipna=False)))
)";

} // namespace

class OtherFrameworksTest : public QObject {
    Q_OBJECT

    std::string made(const std::string& name) const { return m_made / name; }

    Sandbox m_box;
    fs::path m_made;
    Json m_expected;

private slots:
    void initTestCase()
    {
        fs::copy(sourceFolder() / "tests/workers/runtimes/make_models.py", m_box.path("make_models.py"));
        m_box.write("customers.csv", customersCsv(0, 600));
        m_box.write("renamed.csv", replaced(customersCsv(1000, 1500), ",calls,", ",service calls,"));
        const Json step = m_box.runText(kPipeline).at("steps").at("make");
        QVERIFY2(step.at("state") == "succeeded", jsonText(step).c_str());
        m_made = plainText(step.at("outputs").at("all").at("path"));
        m_expected = Json::parse(readFile(made("expected.json")));
        for (const auto& entry : fs::directory_iterator(m_made)) {
            if (entry.is_directory())
                m_box.json({"models", "register", entry.path().filename(), entry.path()});
        }
    }

    void predictsAsItsFrameworkDoes_data()
    {
        QTest::addColumn<QString>("name");
        for (const auto& entry : m_expected.items())
            QTest::newRow(entry.key().c_str()) << QString::fromStdString(entry.key());
    }

    void predictsAsItsFrameworkDoes()
    {
        QFETCH(const QString, name);
        const std::string model = name.toStdString();
        const Finished scored =
            m_box.trainyard({"predict", model, made(m_expected.at(model).at("file")), "-o", "scored.csv"});
        QVERIFY2(scored.exitCode == 0, scored.err.c_str());
        QCOMPARE_LT(m_box.python(kDifference, {made("expected.json"), model}).get<double>(), 1e-5);
    }

    void anEndpointAnswersTheSame()
    {
        for (const std::string model : {"pipeline", "xgboost", "onnx"}) {
            const Json shown = callWith(m_box, deployed(m_box, {model, model}),
                                        phrase(R"(
row = rows(%1)[0]
row['service_calls'] = row['service calls']
answer = predict([row, {**row, 'region': row['region'] if '%2' == 'onnx' else ' ' + row['region'].upper()}])['predictions']
show([list(one['probabilities'].values())[1] for one in answer])
)",
                                               jsonText(made("test.csv")), model));
            for (const auto& probability : shown)
                QCOMPARE_LT(
                    std::abs(probability.get<double>() - m_expected.at(model).at("values")[0].get<double>()),
                    1e-5);
            CHECK_EQUAL(shown.size(), 2);
        }
        CHECK_EQUAL(callWith(m_box, deployed(m_box, {"words", "words"}),
                             "show(predict(['west heavy user'])['predictions'][0]['prediction'])")
                        .is_string(),
                    true);
        CHECK_EQUAL(callWith(m_box, deployed(m_box, {"classes", "classes"}),
                             "show(predict([[3, 2, 2]])['predictions'])"),
                    Json::parse(R"([{"prediction": "yes"}])"));
    }

    void aRowThatTheModelRefusesFailsOnlyItsOwnRequest()
    {
        const Json statuses = callWith(m_box, deployed(m_box, {"pipeline", "pipeline"}), R"(
import itertools
turn = itertools.count()
def ask():
    region = 'mars' if next(turn) % 5 == 0 else 'west'
    status, answer = call({'instances': [{'usage': 1, 'service calls': None, 'tenure': 0, 'region': region}]})
    return f"{region} {status} {'unknown categories' in str(answer)}"
show(sorted(set(together(40, ask))))
)");
        CHECK_EQUAL(statuses, Strings{"mars 400 True", "west 200 False"});
    }

    void itIsComparedOnTheOtherVersionsTestRows()
    {
        const Json comparison =
            m_box.json({"models", "compare", "pipeline@1", "lightgbm@1", "rule@1", "own@1"});
        CHECK_EQUAL(comparison.at("verdict"), "better");
        CHECK_EQUAL(comparison.at("positive"), "yes");
        CHECK_EQUAL(comparison.at("metric"), "accuracy");
        QVERIFY(comparison.at("versions")[2].at("metrics").at("roc_auc").at("value") > 0.85);
        const Json importance =
            m_box.json({"models", "compare", "own@1", "lightgbm@1", "--show", "importance"});
        CHECK_EQUAL(importance.at("features")[0], "usage");
        QVERIFY(contains(importance.at("features"), "service calls"));
    }

    void anEvaluationFindsTheTargetOrAsksForIt()
    {
        const Json found = m_box.json({"models", "evaluate", "onnx@1", made("test.csv")});
        CHECK_EQUAL(found.at("positive"), "yes");
        QVERIFY(found.at("metrics").at("roc_auc") > 0.8);
        m_box.write("two.csv", "usage,service calls,tenure,spend\n1,2,3,70\n-1,0,0,40\n");
        CHECK_CONTAINS(m_box.trainyard({"models", "evaluate", "unnamed@1", "two.csv"}).err,
                       "does not say which column");
        QVERIFY(m_box.json({"models", "evaluate", "unnamed@1", "two.csv", "--label", "spend"})
                    .at("metrics")
                    .at("mae") < 10);
        CHECK_CONTAINS(m_box.trainyard({"predict", "unnamed", "two.csv", "-o", "scored.csv"}).err,
                       "does not name its 3 inputs");
    }

    void aModelThatContradictsItsEvaluationIsNotScoredOnRawRows()
    {
        m_box.json({"models", "evaluate", "by_hand@1", made("test.csv"), "--predictions", made("by_hand.csv"),
                    "--label", "churn"});
        CHECK_CONTAINS(m_box.trainyard({"models", "compare", "own@1", "by_hand@1", "--on", "own@1"}).err,
                       "prepared outside the model");
    }

    void aPickleRunsOnlyForWhoeverMayRunSteps()
    {
        const fs::path mark = m_box.path("loaded");
        fs::create_directory(m_box.path("marking"));
        m_box.python(R"(
import pickle, sys
class Marking:
    def __reduce__(self): return open, (sys.argv[1], 'w')
pickle.dump(Marking(), open('marking/model.pkl', 'wb'))
print('null')
)",
                     {mark});
        m_box.json({"models", "register", "marking", "marking"});
        CHECK_EQUAL(m_box.json({"models", "show", "marking"}).at("schema").at("kind"), "pickle");
        m_box.trainyard({"models", "export", "marking", "--samples", "5", "-o", "marking.tar.gz"});
        m_box.json({"models", "import", "marking.tar.gz", "--name", "imported"});

        const std::string token = m_box.json({"tokens", "add", "reader", "--role", "viewer"}).at("token");
        const std::string url = m_box.json({"engine", "status"}).at("url");
        const auto viewed = [&](const std::string& query) {
            return m_box
                .execute("/usr/bin/curl", {"-s", "--noproxy", "*", "-H", "Authorization: Bearer " + token,
                                           url + "/api/v1/comparisons?versions=own@1,imported@1" + query})
                .out;
        };
        CHECK_CONTAINS(viewed(""), "takes the role runner");
        CHECK_CONTAINS(viewed("&on=own@1"), "cannot be scored");
        QVERIFY(!fs::exists(mark));

        CHECK_CONTAINS(m_box.trainyard({"predict", "imported", made("test.csv"), "-o", "scored.csv"}).err,
                       "has no predict()");
        QVERIFY(fs::exists(mark));
    }

    void filesThatAreNotOneModelAreRefusedByName()
    {
        const auto refusalOf = [&](const std::map<std::string, std::string>& files) {
            const std::string name = "bad" + randomHex(6);
            for (const auto& [file, content] : files)
                m_box.write(phrase("%1/%2", name, file), content);
            m_box.json({"models", "register", name, name});
            return m_box.trainyard({"endpoints", "deploy", name, name}).err;
        };
        const std::string trees = readFile(made("lightgbm/model.txt"));
        CHECK_CONTAINS(refusalOf({{"model.txt", trees}, {"scaler.pkl", "\x80"}}), "model.txt, scaler.pkl");
        CHECK_CONTAINS(refusalOf({{"model.txt", trees.substr(0, trees.size() / 2)}}), "cut short");
        CHECK_CONTAINS(refusalOf({{"model.onnx", "text"}}), "ONNX Runtime cannot run");
        CHECK_CONTAINS(refusalOf({{"model.json", R"({"learner": {)"}}), "XGBoost cannot read");
        CHECK_CONTAINS(refusalOf({{"weights.pt", "PK"}}), "--command");
    }
};

QTEST_GUILESS_MAIN(OtherFrameworksTest)
#include "test_other_frameworks.moc"
