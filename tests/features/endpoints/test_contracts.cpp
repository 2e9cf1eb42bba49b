#include "features/endpoints/loop_box.h"

#include <random>

using namespace trainyard;

class ContractsTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    Json m_endpoint;

    // y is the first class where income is above debt.
    Json train(const Strings& columns, const Strings& classes = {"good", "bad"}) const
    {
        std::mt19937 random(static_cast<unsigned>(join(columns).size()));
        std::string text = join(columns, ",") + ",y\n";
        for (int row = 0; row < 600; ++row) {
            std::map<std::string, unsigned> values;
            for (const auto* name : {"income", "debt", "age", "rent"})
                values[name] = random() % 100;
            for (const auto& name : columns)
                text += toText(values[name]) + ",";
            text += classes[values["income"] > values["debt"] ? 0 : 1 + row % (classes.size() - 1)] + "\n";
        }
        m_box.write("data.csv", text);
        return m_box.runText(R"(
steps:
  load: {uses: table.read, with: {path: data.csv}}
  train: {uses: train.trees, inputs: {train: load.table}, with: {target: y, rounds: 20}}
  register: {uses: model.register, inputs: {model: train.model}, with: {name: m, aliases: [champion]}}
)");
    }

    Json answerTo(const std::string& instance) const
    {
        return callWith(
            m_box, m_endpoint,
            phrase("answer = predict([%1])\nshow([answer['modelVersionId'], answer['predictions'][0]"
                   "['prediction'], list(answer['predictions'][0]['probabilities'])])",
                   instance));
    }

private slots:
    void initTestCase()
    {
        train({"income", "debt", "age"});
        m_endpoint = deployed(m_box, {"e", "m@champion"});
    }

    void aListMeansTheSameWhateverOrderAndSpellingALaterVersionHas()
    {
        const Json first = answerTo("[90, 10, 40]");
        CHECK_EQUAL(first[1], "good");
        train({"debt", "income"}, {"GOOD", "Bad"});
        QVERIFY(eventually([&] { return answerTo("[90, 10, 40]")[0] == "2"; }));
        CHECK_EQUAL(answerTo("[90, 10, 40]"), {"2", "good", first[2]});
        CHECK_EQUAL(callWith(m_box, m_endpoint,
                             "show([one['name'] for one in call(path='/v2/models/e')[1]['inputs']])"),
                    Strings{"income", "debt", "age"});
    }

    void pythonsBareNanIsAMissingValue()
    {
        CHECK_EQUAL(callWith(m_box, m_endpoint, R"py(
ask = lambda debt: predict([{"income": 50, "debt": debt, "note": "NaN \" NaN"}])["predictions"]
show([ask(float("nan")) == ask(None), call({"instances": [{"income": "x", "debt": float("nan")}]})[0]]))py"),
                    {true, 400});
        CHECK_EQUAL(m_box.json({"endpoints", "requests", "e"}).at(1)["request"]["instances"].at(0),
                    {{"debt", nullptr}, {"income", 50}});
    }

    void aVersionThatCallersCannotUseGetsNeitherAliasNorTraffic()
    {
        CHECK_CONTAINS(jsonText(train({"income", "debt", "rent"})["steps"]["register"]),
                       "it needs the field 'rent'");
        CHECK_EQUAL(m_box.json({"models", "show", "m@champion"})["version"], 2);
        train({"income", "debt"}, {"good", "bad", "ugly"});
        CHECK_CONTAINS(m_box.trainyard({"endpoints", "deploy", "e", "m@3", "--percent", "10"}).err,
                       "it needs the field 'rent'");
        CHECK_CONTAINS(m_box.trainyard({"endpoints", "deploy", "e", "m@4"}).err,
                       "it answers bad, good, ugly");
        CHECK_EQUAL(answerTo("[90, 10, 40]")[0], "2");
        CHECK_EQUAL(m_box.json({"endpoints", "show", "e"})["rollout"], nullptr);

        deployed(m_box, {"e", "m@4", "--new-contract"});
        CHECK_EQUAL(answerTo("[90, 10]"), {"4", "good", Strings{"bad", "good", "ugly"}});
    }
};

QTEST_GUILESS_MAIN(ContractsTest)
#include "test_contracts.moc"
