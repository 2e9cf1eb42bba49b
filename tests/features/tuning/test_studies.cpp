#include "features/tuning/tuned_project.h"

using namespace trainyard;

class StudiesTest : public QObject {
    Q_OBJECT

private slots:
    void theBestTrialFlowsOnAndASecondRunIsCached()
    {
        const TunedProject box;
        const Json steps = box.run()["steps"];
        CHECK_EQUAL(steps["use"]["outputs"]["x"]["value"], 3);
        CHECK_EQUAL(steps["fit"]["best_trial"]["step"], "fit[3]");
        CHECK_EQUAL(steps["fit"]["metrics"]["loss"], 0);
        CHECK_EQUAL(box.ofTrials("value"), Json{4, 1, 0, 1, 4, 9});
        CHECK_EQUAL(box.trainyard({"runs", "logs", "latest", "fit[5]"}).out, "trying 5\n");
        CHECK_EQUAL(box.trainyard({"studies", "best", "latest"}).out, "x: 3\n");
        CHECK_CONTAINS(box.trainyard({"studies", "show", "latest", "fit"}).out, "trial 3 of 6 was best");
        CHECK_CONTAINS(box.trainyard({"studies", "show", "latest", "fat"}).err, "Did you mean 'fit'?");
        box.trainyard({"studies", "show", "latest", "-o", "trials.csv"});
        CHECK_CONTAINS(readFile(box.path("trials.csv")), "\r\n6,\"succeeded\",9.0,6,");

        CHECK_EQUAL(box.plan()["steps"]["fit"]["cached"], true);
        const Json again = box.run();
        CHECK_EQUAL(fieldOfSteps(again), Json{{"fit", "cached"}, {"use", "cached"}});
        CHECK_EQUAL(again["steps"]["fit"]["metrics"]["loss"], 0);
        CHECK_EQUAL(box.study()["best"]["values"], Json{{"x", 3}});
        CHECK_EQUAL(box.json({"studies", "list"}).size(), 2);
        CHECK_EQUAL(box.starts(), Json{1, 2, 3, 4, 5, 6});

        box.run({"--force", "fit"});
        CHECK_EQUAL(box.starts().size(), 12);
    }

    void aStudyEndsWhenItsSpaceIsUsedUp()
    {
        for (const char* search : {"search=random", "search=tpe"}) {
            const TunedProject box;
            CHECK_EQUAL(box.run({"-p", search, "-p", "trials=50", "-p", "most=7"})["state"], "succeeded");
            CHECK_EQUAL(box.starts(), Json{1, 2, 3, 4, 5, 6, 7});
        }
    }

    void moreTrialsGoOnFromTheEarlierOnes()
    {
        const TunedProject box;
        box.run({"-p", "search=tpe", "-p", "most=1000"});
        const Json before = box.ofTrials("values");
        box.run({"-p", "search=tpe", "-p", "most=1000", "-p", "trials=9"});
        const Json after = box.ofTrials("values");
        CHECK_EQUAL(Json(after.begin(), after.begin() + 6), before);
        CHECK_EQUAL(box.ofTrials("attempts"), Json{0, 0, 0, 0, 0, 0, 1, 1, 1});
        CHECK_EQUAL(box.starts().size(), 9);
    }

    void trialsRunTogetherAsFarAsTheQueueAllows()
    {
        const TunedProject box;
        for (const char* file : {"hold-1", "hold-2", "hold-3"})
            box.write(file, "");
        box.run({"--detach", "-p", "parallel=3"});
        QVERIFY(eventually([&] {
            Json states = box.ofTrials("state");
            std::ranges::sort(states.get_ref<Json::array_t&>());
            return states == Json{"queued", "running", "running"} && box.starts().size() == 2;
        }));
        CHECK_EQUAL(box.json({"runs", "cancel", "latest"})["state"], "cancelled");
        CHECK_EQUAL(box.ofTrials("state"), Json{"cancelled", "cancelled", "cancelled"});
    }

    void aStudySurvivesTheEnginesDeath()
    {
        const TunedProject box;
        box.write("hold-3", "");
        box.write("linger-4", "");
        box.run({"--detach"});
        QVERIFY(eventually([&] { return box.ofTrials("reports") == Json{3, 3, 0, 2}; }));
        box.killEngine();
        // One goes on while there is no engine, and the other under the next.
        fs::remove(box.path("hold-3"));
        QVERIFY(eventually([&] { return box.ofTrials("reports") == Json{3, 3, 3, 2, 3, 3}; }));
        box.killEngine();
        fs::remove(box.path("linger-4"));
        CHECK_EQUAL(box.json({"runs", "wait", "latest"})["steps"]["use"]["outputs"]["x"]["value"], 3);
        CHECK_EQUAL(box.starts(), Json{1, 2, 3, 4, 5, 6});
        CHECK_EQUAL(box.ofTrials("reports"), Json{3, 3, 3, 3, 3, 3});
    }

    void onlyFailedTrialsAreRetried()
    {
        const TunedProject box;
        box.replaceIn("pipeline.yaml", "    tune:\n", "    retries: 1\n    tune:\n      max_failed: 0\n");
        box.write("fail-3", "");
        const Json failed = box.run({"-p", "parallel=1"});
        CHECK_EQUAL(failed["state"], "failed");
        CHECK_CONTAINS(failed["reason"], "1 of 3 trials failed; trial 3: ");
        CHECK_EQUAL(box.starts(), Json{1, 2, 3, 3});

        fs::remove(box.path("fail-3"));
        CHECK_EQUAL(box.json({"runs", "retry", "latest"})["steps"]["use"]["outputs"]["x"]["value"], 3);
        CHECK_EQUAL(box.starts(), Json{1, 2, 3, 3, 3, 4, 5, 6});
    }

    void aFewFailuresOnlyWarn()
    {
        const TunedProject box;
        box.write("fail-3", "");
        const Json run = box.run();
        CHECK_EQUAL(run["state"], "succeeded");
        CHECK_EQUAL(run["steps"]["use"]["outputs"]["x"]["value"], 2);
        CHECK_CONTAINS(run["steps"]["fit"]["warnings"][0], "1 of 6 trials failed");
    }

    void aMisspelledMetricEndsTheStudyAtOnce()
    {
        const TunedProject box;
        box.replaceIn("pipeline.yaml", "metric: loss", "metric: los");
        CHECK_CONTAINS(box.run({"-p", "parallel=1"})["reason"], "trial 1 did not report los, but loss");
        CHECK_EQUAL(box.starts(), Json::array({1}));
    }

    void aPoorTrialIsStoppedAndStaysSo()
    {
        const TunedProject box;
        box.replaceIn("pipeline.yaml", "    tune:\n", "    tune:\n      max_failed: 0\n");
        box.write("linger-5", "");
        box.write("fail-6", "");
        box.run({"-p", "parallel=1", "-p", "stopping=median"});
        CHECK_EQUAL(box.ofTrials("state"),
                    Json{"succeeded", "succeeded", "succeeded", "succeeded", "stopped", "failed"});
        CHECK_CONTAINS(box.ofTrials("reason")[4], "after 2 reports");

        fs::remove(box.path("fail-6"));
        CHECK_EQUAL(box.json({"runs", "retry", "latest"})["state"], "succeeded");
        CHECK_EQUAL(box.ofTrials("state")[4], "stopped");
        CHECK_EQUAL(box.starts(), Json{1, 2, 3, 4, 5, 6, 6});
    }

    void eachIterationOfALoopIsAStudy()
    {
        const Sandbox box;
        const Json run = box.runText(R"(steps:
  size: {uses: command, outputs: {n: value}, run: [sh, -c, 'echo 3 > "$0"', "${{ outputs.n }}"]}
  each:
    uses: group
    for_each: [minimise, maximise]
    with: {most: "${{ steps.size.n }}"}
    steps:
      fit:
        uses: command
        outputs: {x: value}
        env: {OUT: "${{ outputs.x }}"}
        run: [sh, -c, 'echo "$TRAINYARD_TRIAL" > "$TRAINYARD_METRICS"; echo "${1#--x=}" > "$OUT"']
        tune: {metric: x, goal: "${{ item }}", space: {x: {type: integer, min: 1, max: "${{ params.most }}"}}}
    outputs: {x: fit.x}
)");
        CHECK_EQUAL(run["steps"]["each"]["outputs"]["x"]["value"], Json{1, 3});
        CHECK_CONTAINS(box.trainyard({"studies", "best", "latest"}).err, "each[0]/fit, each[1]/fit");
        CHECK_EQUAL(box.trainyard({"studies", "best", "latest", "each[1]/fit"}).out, "x: 3\n");
    }
};

QTEST_GUILESS_MAIN(StudiesTest)
#include "test_studies.moc"
