#include "support/stand_in_gpus.h"
#include "workers/kfp/kubeflow.h"

#include <QDateTime>

using namespace trainyard;

class KfpFlowTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithKfpLocal_data()
    {
        QTest::addColumn<QString>("pipeline");
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("last");
        QTest::newRow("nested") << "nested" << "{}" << "report";
        QTest::newRow("loops") << "loops" << "{}" << "report-2";
        QTest::newRow("if") << "branches" << "{}" << "report";
        QTest::newRow("elif") << "branches" << R"({"n": 2, "name": "it's \\ \"odd\""})" << "report";
        QTest::newRow("else") << "branches" << R"({"n": 2})" << "report";
    }

    void agreesWithKfpLocal()
    {
        QFETCH(QString, pipeline);
        QFETCH(QString, arguments);
        QFETCH(QString, last);
        const Kubeflow box;
        const Json given = Json::parse(arguments.toStdString());
        CHECK_EQUAL(valueOf(box.runPipeline(pipeline.toStdString(), given), last.toStdString()),
                    box.reference(pipeline.toStdString(), given));
    }

    void collectsThroughLoopsAndConditions()
    {
        const Kubeflow box;
        const Json run = box.runPipeline("nested_loops");
        CHECK_EQUAL(valueOf(run, "report"), R"(["<10>:4 <200>:5 <400>:5", [[10, 200], [20, 400]], {}])");
        CHECK_EQUAL(valueOf(run, "for-loop-2[1]/for-loop-4[1]/times"), 400);
        for (const auto& state : fieldOfSteps(box.run()))
            QVERIFY(state == "cached" || state == "skipped");
        CHECK_EQUAL(Json::parse(plainText(valueOf(box.runPipeline("loops", {{"n", 0}}), "report-2"))).at(1),
                    Json::array());
    }

    // kfp.local has no OneOf for artifacts.
    void choosesOneOfSeveralArtifacts()
    {
        const Kubeflow box;
        CHECK_EQUAL(valueOf(box.runPipeline("chosen_artifact"), "read"), "low:3");
        CHECK_EQUAL(valueOf(box.run({"-p", "rate=1"}), "read"), "high:4");
    }

    void aTaskGetsTheGpusThatANumberAParameterOrAnotherTaskAsksFor()
    {
        Kubeflow box;
        setStandInGpus(box, {standInGpu(0), standInGpu(1), standInGpu(2), standInGpu(3)});
        const Json run = box.runPipeline("on_gpus", {{"n", 2}});
        Json counts;
        for (const char* step : {"visible-gpus", "visible-gpus-2", "visible-gpus-3"})
            counts.push_back(split(valueOf(run, step, "uuids").get<std::string>(), ',').size());
        CHECK_EQUAL(counts, {1, 2, 4});
    }

    void passesArtifactsAndTextDown()
    {
        CHECK_EQUAL(valueOf(Kubeflow().runPipeline("passed_down"), "report"),
                    R"(["$4 for 2 abc:3", [], {}])");
    }

    void loopsOverArtifacts()
    {
        CHECK_EQUAL(valueOf(Kubeflow().runPipeline("artifact_loop"), "report"),
                    R"(["-", ["rows.csv=a:1", "rows.csv=bb:2"], {}])");
    }

    void takesFieldsOfItems()
    {
        const Json run = Kubeflow().runPipeline("fields");
        CHECK_EQUAL(valueOf(run, "for-loop-1[0]/condition-2/for-loop-3[1]/say"), "size 2");
        CHECK_EQUAL(fieldOfSteps(run).at("for-loop-1[1]/condition-2"), "skipped");
    }

    void exitHandlerSeesTheOutcome()
    {
        const Kubeflow box;
        CHECK_EQUAL(valueOf(box.runPipeline("handled"), "tell", "told"),
                    Json{"SUCCEEDED", "exit-handler-1", nullptr});
        CHECK_EQUAL(fieldOfSteps(box.run()).at("tell"), "succeeded");
        const Json failed = box.run({"-p", "breaks=true"});
        CHECK_EQUAL(failed.at("state"), "failed");
        CHECK_EQUAL(valueOf(failed, "tell", "told")[0], "FAILED");
        CHECK_CONTAINS(plainText(valueOf(failed, "tell", "told")[2]), "fail");
    }

    void ignoredFailureGivesDefaults()
    {
        const Json run = Kubeflow().runPipeline("tolerant");
        CHECK_EQUAL(valueOf(run, "salvage"), "fallback");
        CHECK_EQUAL(fieldOfSteps(run),
                    Json{{"fail", "failed"}, {"salvage", "succeeded"}, {"say", "skipped"}});
        CHECK_EQUAL(run.at("state"), "failed");
    }

    void eachRunHasItsOwnWorkspace()
    {
        const Kubeflow box;
        for (int round = 0; round < 2; ++round) {
            const Json run = box.runPipeline("shared_folder");
            CHECK_EQUAL(valueOf(run, "get"), run.at("id"));
            QVERIFY(QDateTime::fromString(plainText(valueOf(run, "say")).c_str(), Qt::ISODate).isValid());
        }
    }

    void readsJsonAndAVertexJob()
    {
        const Kubeflow box;
        CHECK_EQUAL(valueOf(box.runPipeline("as_json.json"), "report"), R"(["large", [], {}])");
        const Json job = {{"pipelineSpec", Json::parse(readFile(box.path("pipeline.yaml")))},
                          {"runtimeConfig", {{"parameterValues", {{"n", 1}}}}}};
        CHECK_EQUAL(valueOf(box.runText(jsonText(job)), "report"), R"(["small", [], {}])");
    }

    void conditionThatCannotBeEvaluatedFailsTheRun()
    {
        const Kubeflow box;
        box.choose("branches");
        box.replaceIn("pipeline.yaml", "< 3", "< \"three\"");
        const Json run = box.run();
        CHECK_EQUAL(run.at("state"), "failed");
        CHECK_CONTAINS(jsonText(fieldOfSteps(run, "reason")), "cannot be compared");
    }
};

QTEST_GUILESS_MAIN(KfpFlowTest)
#include "test_kfp_flow.moc"
