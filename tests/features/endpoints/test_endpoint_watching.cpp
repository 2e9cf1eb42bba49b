#include "features/endpoints/serving_box.h"

using namespace trainyard;

class EndpointWatchingTest : public QObject {
    Q_OBJECT

    Sandbox m_box;

    Json statesAt(const std::string& endpoint, const char* kind) const
    {
        Json states = Json::object();
        for (const Json report = m_box.json({"endpoints", "monitor", endpoint});
             const auto& feature : report.at("features"))
            states[plainText(feature.at(kind).at("state"))].push_back(feature.at("name"));
        return states;
    }

private slots:
    void initTestCase() { trainChurnVersions(m_box); }

    void aShiftedFeatureAlertsOnceAndStartsAPipeline()
    {
        const Json endpoint = deployed(m_box, {"skewed", "churn@1", "--window", "24s"});
        m_box.write("retrain.yaml", "steps: {note: {uses: command, run: ['true']}}");
        m_box.trainyard({"triggers", "add", "retrain", "retrain.yaml", "--drift", "skewed"});
        callWith(m_box, endpoint, "show(predict(rows()[:8]))");
        CHECK_EQUAL(keysOf(statesAt("skewed", "skew").get<Json::object_t>()), Strings{"not enough data"});
        callWith(m_box, endpoint, "show(predict(rows()[::5]))");
        CHECK_EQUAL(keysOf(statesAt("skewed", "skew").get<Json::object_t>()), Strings{"quiet"});

        callWith(m_box, endpoint, R"py(
show(predict([{**row, "account_length": float(row["account_length"]) + 40, "state": "Atlantis" if n % 2 else None}
              for n, row in enumerate(rows())])))py");
        // Nobody asks: the engine looks by itself.
        QVERIFY(eventually([&] { return m_box.json({"runs", "list"}).at(0).at("pipeline") == "retrain"; }));
        const Json report = m_box.json({"endpoints", "monitor", "skewed"});
        CHECK_EQUAL(report.at("alerts").size(), 1);
        CHECK_CONTAINS(plainText(report.at("alerts").at(0).at("text")), "skew of account_length");
        const Json& state = report.at("features").at(0);
        CHECK_EQUAL(Json::array({state["live"]["missing"], state["live"]["unseen"], state["skew"]["state"]}),
                    {2500, 2500, "alert"});
    }

    void driftIsAgainstTheWindowBefore()
    {
        const Json endpoint = deployed(m_box, {"drifting", "churn@1", "--window", "1h"});
        callWith(m_box, endpoint, "show(predict([{**row, 'total_eve_calls': 150} for row in rows()[:500]]))");
        Json entry = m_box.json({"endpoints", "requests", "drifting"}).at(0);
        entry["time"] = entry.at("time").get<double>() - 5000;
        writeFile(m_box.workspace / "endpoints/drifting/requests.jsonl", jsonText(entry) + "\n");
        callWith(m_box, endpoint, "show(predict(rows()[500:1000]))");
        CHECK_EQUAL(statesAt("drifting", "drift").at("alert"), Strings{"total_eve_calls"});
        QVERIFY(!statesAt("drifting", "skew").contains("alert"));
    }

    void labelsGiveLiveAccuracyAndAReplayCountsTheChanges()
    {
        const Json expected = callWith(m_box, deployed(m_box, {"labelled", "churn@1"}), R"py(
import subprocess
some = rows()[:100]
answers = [predict([row], id=f"{n:04}")["predictions"][0]["prediction"] for n, row in enumerate(some)]
open("labels.csv", "w").write("Outcomes\n\nID;Label\n" + "".join(f"{n:04};{row['churn']}\n" for n, row in enumerate(some)))
subprocess.run([sys.argv[3], "predict", "churn@2", "churn.csv", "-o", "trees.csv"], check=True, capture_output=True)
show([sum(a == row["churn"] for a, row in zip(answers, some)) / 100, sum(a != row["prediction"] for a, row in zip(answers, rows("trees.csv")))]))py");
        CHECK_EQUAL(m_box.json({"endpoints", "label", "labelled", "labels.csv"}).at("labels"), 100);
        CHECK_EQUAL(
            m_box.json({"endpoints", "monitor", "labelled"}).at("scores").at(0).at("metrics").at("accuracy"),
            expected[0]);
        const Json replay = m_box.json({"endpoints", "replay", "labelled", "churn@2"});
        QVERIFY(expected[1] > 0);
        CHECK_EQUAL(Json::array({replay["requests"], replay["changed"], replay["errors"]}),
                    {100, expected[1], 0});
        CHECK_EQUAL(m_box.json({"endpoints", "replay", "labelled", "churn@1"}).at("changed"), 0);
        CHECK_EQUAL(m_box.json({"endpoints", "load-test", "labelled", "--seconds", "0.1"}).at(5).at("errors"),
                    0);
        CHECK_EQUAL(m_box.json({"endpoints", "replay", "labelled", "churn@1"}).at("requests"), 100);
    }

    void theLogIsSampledAndKeepsToItsSize()
    {
        const std::string send = "row = rows()[:1]\nshow([predict(row) for _ in range(400)][0])";
        callWith(m_box, deployed(m_box, {"small", "churn@1", "--log-sample", "0.1"}), send);
        const std::size_t sampled = m_box.json({"endpoints", "requests", "small"}).size();
        QVERIFY(sampled >= 10 && sampled <= 80);
        callWith(m_box, deployed(m_box, {"small", "--log-sample", "1", "--log-megabytes", "0.1"}), send);
        QVERIFY(m_box.json({"endpoints", "requests", "small"}).size() > 50);
        const fs::path log = m_box.workspace / "endpoints/small/requests.jsonl";
        QVERIFY(sizeOrZero(log) + sizeOrZero(log.native() + ".1") <= 100'000);
    }
};

QTEST_GUILESS_MAIN(EndpointWatchingTest)
#include "test_endpoint_watching.moc"
