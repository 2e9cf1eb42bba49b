#include "features/endpoints/loop_box.h"

using namespace trainyard;

class LateLabelsTest : public QObject {
    Q_OBJECT

    Sandbox m_box;

    Json client(const Json& endpoint, const std::string& lines) const
    {
        return callWith(m_box, endpoint, loopClient(lines));
    }

    // As if the requests so far had come that much earlier.
    void age(const std::string& endpoint, double seconds) const
    {
        m_box.json({"endpoints", "show", endpoint});
        for (const auto* name : {"requests.jsonl", "labelled.jsonl"}) {
            const fs::path file = m_box.workspace / "endpoints" / endpoint / name;
            std::string lines;
            for (const auto& line : split(readRange(file, 0, SIZE_MAX), '\n')) {
                if (Json entry = Json::parse(line, nullptr, false); entry.is_object()) {
                    entry["time"] = entry.at("time").get<double>() - seconds;
                    lines += jsonText(entry) + "\n";
                }
            }
            writeFile(file, lines);
        }
    }

private slots:
    void initTestCase()
    {
        m_box.write("data.csv", crossRows(1, 1500));
        m_box.runText(loopPipeline("require: [accuracy > 0]"), {"-p", "depth=4"});
        m_box.run({"-p", "depth=2"});
    }

    void aLabelIsJoinedExactlyOrRefused()
    {
        const Json endpoint = deployed(m_box, {"exact", "m@1"});
        client(endpoint, "show(predict([{'a': 0.1, 'b': 0.1}], id='twice'))");
        age("exact", 3 * 86'400);
        client(endpoint, R"py(
predict([{'a': 0.9, 'b': 0.1}], id='twice'), predict([[0.1, 0.1], [0.9, 0.1]], id='pair')
show([predict([{'a': 0.9, 'b': 0.1}], id=name) for name in ('retried', 'retried', 'odd')]))py");
        m_box.write("labels.csv", "id,label\ntwice,yes\npair,no\nnever,yes\nretried, YES\nodd,perhaps\n");
        const Finished taken = m_box.trainyard({"endpoints", "label", "exact", "labels.csv"});
        CHECK_EQUAL(taken.exitCode, 1);
        CHECK_CONTAINS(taken.out, "Took 1 labels. Refused 4: 1 unknown, 2 ambiguous and 1 invalid.");
        CHECK_CONTAINS(taken.out, "'perhaps' is not one of the classes");

        const Json requests = m_box.json({"endpoints", "requests", "exact"});
        const auto dayOf = [](const Json& request) {
            return QDateTime::fromSecsSinceEpoch(request.at("time").get<qint64>())
                .toUTC()
                .toString("yyyy-MM-dd")
                .toStdString();
        };
        m_box.write("labels.csv",
                    phrase("id,row,time,label\ntwice,,%1,no\ntwice,,%2,yes\npair,0,,no\npair,1,,yes\n",
                           dayOf(requests.back()), dayOf(requests.at(requests.size() - 2))));
        CHECK_EQUAL(m_box.json({"endpoints", "label", "exact", "labels.csv"})["labels"], 4);
        const Json score = m_box.json({"endpoints", "monitor", "exact"})["scores"].at(0);
        CHECK_EQUAL(Json::array({score["rows"], score["metrics"]["accuracy"]}), {5, 1});

        m_box.trainyard({"endpoints", "labelled", "exact", "-o", "back.csv"});
        CHECK_EQUAL(readFile(m_box.path("back.csv")),
                    "a,b,y\n0.1,0.1,no\n0.9,0.1,yes\n0.1,0.1,no\n0.9,0.1,yes\n0.9,0.1,yes\n");
    }

    void versionsAreScoredOverTheTimeThatTheyShared()
    {
        const Json endpoint = deployed(m_box, {"shared", "m@1"});
        client(endpoint, "show(label(ask(400, flipped=0.4)))");
        deployed(m_box, {"shared", "m@2", "--percent", "50"});
        client(endpoint, "show(label(ask(200)))");
        const Json scores = m_box.json({"endpoints", "monitor", "shared"})["scores"];
        CHECK_EQUAL(scores.size(), 2);
        for (const auto& score : scores)
            QVERIFY2(score["metrics"]["accuracy"] > 0.9 && score["rows"] <= 100, jsonText(score).c_str());
    }

    void aFallingScoreAlertsAndTheRowsTrainTheNextModel()
    {
        const Json endpoint = deployed(m_box, {"falling", "m@1"});
        for (int day = 0; day < 2; ++day) {
            client(endpoint, "show(label(ask(300, flipped=0.05)))");
            age("falling", 86'400);
        }
        CHECK_EQUAL(m_box.json({"endpoints", "monitor", "falling"})["trend"]["state"], "quiet");
        client(endpoint, "show(label(ask(300, flipped=0.4)))");
        QVERIFY(eventually([&] {
            return m_box.json({"endpoints", "show", "falling"})["alerting"] == Strings{"worse live score"};
        }));
        const Json history = m_box.json({"endpoints", "monitor", "falling"})["history"];
        QVERIFY(history.size() >= 3 && history.front()["metrics"]["roc_auc"] > 0.85 &&
                history.back()["metrics"]["roc_auc"] < 0.75);
        CHECK_EQUAL(m_box.json({"notify", "history"}).at(0)["kind"], "score");

        const Json run =
            m_box.runText("steps: {rows: {uses: endpoint.labels, with: {endpoint: falling}}, train: {uses: "
                          "train.trees, inputs: {train: rows.table}, with: {target: y, rounds: 5}}}");
        CHECK_EQUAL(run["state"], "succeeded");
        const Json table = m_box.table(run["steps"]["rows"]["outputs"]["table"]["path"]);
        CHECK_EQUAL(Json::array({table.size(), table["y"].size()}), {3, 900});
    }

    void labelsThatWereKeptByIdAloneAreJoinedOnce()
    {
        const Json endpoint = deployed(m_box, {"earlier", "m@1"});
        client(endpoint, "show(predict([{'a': 0.9, 'b': 0.1}], id='first'))");
        writeFile(m_box.workspace / "endpoints/earlier/labels.jsonl",
                  R"({"id":"first","label":"no","row":0,"version":1})"
                  "\n"
                  R"({"id":"first","label":"yes","row":0,"version":1})"
                  "\n");
        for (int look = 0; look < 2; ++look) {
            const Json score = m_box.json({"endpoints", "monitor", "earlier"})["scores"].at(0);
            CHECK_EQUAL(Json::array({score["rows"], score["metrics"]["accuracy"]}), {1, 1});
        }
    }
};

QTEST_GUILESS_MAIN(LateLabelsTest)
#include "test_late_labels.moc"
