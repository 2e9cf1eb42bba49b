#include "support/sandbox.h"

#include <QProcess>

#include <csignal>

using namespace trainyard;

namespace {

// Steps reach the test's folder through $HERE, which they inherit.
struct Project : Sandbox {
    Project() { environment["HERE"] = path(""); }
};

} // namespace

class RunsTest : public QObject {
    Q_OBJECT

private slots:
    void aCommandGetsItsCodeInputsAndOutputs()
    {
        Project box;
        box.write("notes.txt", "a\nb\n");
        box.write("helpers/count.sh", "count() { wc -l < \"$1\"; }");
        box.write("unlisted.sh", "");
        box.write(
            "main.sh",
            R"(. helpers/count.sh; count "$1" > "$2"; ls > "$3/seen"; printf '%s|%s' "$4" "$MODE" > "$3/text")");
        const Json run = box.runText(R"(
params: {text: "$(touch x); 'a' *"}
steps:
  notes: {uses: file, with: {path: notes.txt}}
  count:
    uses: command
    code: [main.sh, helpers/]
    inputs: {text: notes.file}
    outputs: {lines: value, report: folder}
    run: [sh, main.sh, "${{ inputs.text }}", "${{ outputs.lines }}", "${{ outputs.report }}", "${{ params.text }}"]
    env: {MODE: strict}
  show: {uses: command, inputs: {n: count.lines}, run: [echo, "n=${{ inputs.n }}"]})");
        CHECK_EQUAL(run["state"], "succeeded");
        const Json& outputs = run["steps"]["count"]["outputs"];
        CHECK_EQUAL(outputs["lines"]["value"], 2);
        CHECK_EQUAL(readFile(plainText(outputs["report"]["path"]) + "/seen"), "helpers\nmain.sh\n");
        CHECK_EQUAL(readFile(plainText(outputs["report"]["path"]) + "/text"), "$(touch x); 'a' *|strict");
        CHECK_EQUAL(box.trainyard({"runs", "logs", run["id"], "show"}).out, "n=2\n");
        CHECK_EQUAL(box.json({"runs", "wait", plainText(run["id"]).substr(0, 6)}), run);

        const Json lineage = box.json({"lineage", outputs["report"]["digest"]});
        CHECK_EQUAL(Json({lineage[0]["run"], lineage[0]["step"], lineage[1]["step"]}),
                    {run["id"], "count", "notes"});
        CHECK_EQUAL(lineage[0]["inputs"]["text"]["digest"],
                    run["steps"]["notes"]["outputs"]["file"]["digest"]);
        CHECK_EQUAL(keysOf(lineage[0]["code"].get<Json::object_t>()), Strings{"helpers/count.sh", "main.sh"});
        CHECK_EQUAL(lineage[0]["command"].back(), "$(touch x); 'a' *");
    }

    void independentStepsRunTogetherWithinTheCpus()
    {
        Project box;
        std::string pipeline = "steps:\n";
        for (const auto* name : {"a", "b", "c"})
            pipeline +=
                phrase(
                    R"(  %1: {uses: command, run: [sh, -c, 'echo $$ > "$HERE/%1"; until [ -e "$HERE/go" ]; do sleep 0.02; done']})",
                    name) +
                "\n";
        const std::string id = box.runText(pipeline, {"--detach"})["id"];
        QVERIFY(eventually([&] {
            const Json states = fieldOfSteps(box.json({"runs", "show", id}));
            return std::ranges::count(states, "running") == 2 && std::ranges::count(states, "queued") == 1;
        }));
        CHECK_EQUAL(box.json({"engine", "status"})["cpus_in_use"], 2);
        box.write("go", "");
        CHECK_EQUAL(box.json({"runs", "wait", id})["state"], "succeeded");
    }

    void aFailureShowsItsCauseAndSparesOtherBranches()
    {
        Project box;
        box.write("pipeline.yaml", R"(steps:
  exits: {uses: command, outputs: {o: file}, run: [sh, -c, 'seq 100; echo broken >&2; exit 3']}
  after: {uses: command, inputs: {i: exits.o}, run: ['true']}
  crashes: {uses: command, run: [sh, -c, 'kill -USR2 $$']}
  hangs: {uses: command, timeout: 200ms, run: [sleep, 600]}
  forgets: {uses: command, outputs: {result: file}, run: ['true']}
  absent: {uses: command, run: [no-such-program]}
  csv: {uses: command, outputs: {t: table}, run: [sh, -c, 'echo a,b > "$0"', "${{ outputs.t }}"]}
  greedy: {uses: command, compute: {gpus: 64, workers: 2}, run: ['true']}
  fine: {uses: command, run: ['true']})");
        const Finished result = box.trainyard({"run", "pipeline.yaml"});
        QCOMPARE(result.exitCode, 1);
        for (const auto* part : {"exits: exited with code 3", "| 100\n  | broken", "signal 12 (SIGUSR2)",
                                 "timed out after 200 ms", "without writing its output 'result'",
                                 "Cannot start 'no-such-program'", "not a Parquet file", "needs 128 GPUs"})
            CHECK_CONTAINS(result.out, part);
        const Json steps = box.json({"runs", "show", "latest"})["steps"];
        CHECK_EQUAL(Json({steps["exits"]["exit_code"], steps["crashes"]["signal"],
                          steps["exits"]["log_tail"].size()}),
                    {3, 12, 20});
        CHECK_EQUAL(Json({steps["after"]["state"], steps["after"]["reason"], steps["fine"]["state"]}),
                    {"skipped", "exits failed", "succeeded"});
    }

    void retriesKeepALogPerAttempt()
    {
        Project box;
        const Json run = box.runText(R"(steps:
  flaky: {uses: command, retries: 5, run: [sh, -c, 'echo try $TRAINYARD_ATTEMPT $(ls); touch litter; [ $TRAINYARD_ATTEMPT = 3 ]']}
  doomed: {uses: command, retries: 1, run: ['false']})");
        CHECK_EQUAL(fieldOfSteps(run), {{"flaky", "succeeded"}, {"doomed", "failed"}});
        CHECK_EQUAL(fieldOfSteps(run, "attempts"), {{"flaky", 3}, {"doomed", 2}});
        CHECK_EQUAL(box.trainyard({"runs", "logs", "latest", "flaky", "--attempt", "2"}).out,
                    "try 2 litter\n");
        CHECK_EQUAL(box.json({"runs", "logs", "latest", "flaky"}).size(), 3);
        QCOMPARE(box.trainyard({"runs", "logs", "latest", "flaky", "--attempt", "4"}).exitCode, 2);
    }

    void whenOneRankFailsTheOthersAreStoppedAndItIsNamed()
    {
        Project box;
        const Json step = box.runText(R"(steps:
  group:
    uses: command
    compute: {workers: 3}
    run: [sh, -c, 'if [ $RANK = 1 ]; then echo $WORLD_SIZE $MASTER_ADDR; exit 5; fi; sleep 600'])")["steps"]
                                                                                                   ["group"];
        CHECK_EQUAL(step["reason"], "rank 1 exited with code 5");
        CHECK_EQUAL(step["log_tail"], {"3 127.0.0.1"});
    }

    void cancelAsksThenKillsAndCachesNothing()
    {
        Project box;
        const std::string id = box.runText(R"(steps:
  polite: {uses: command, outputs: {o: file}, run: [sh, -c, 'trap "echo bye; exit 0" TERM; touch "$0"; echo $$ > "$HERE/polite"; sleep 600 & wait', "${{ outputs.o }}"]}
  stubborn: {uses: command, grace: 200ms, run: [sh, -c, 'trap "" TERM; setsid sleep 600 & echo $! > "$HERE/stubborn"; wait']}
  after: {uses: command, inputs: {i: polite.o}, run: ['true']})",
                                           {"--detach"})["id"];
        const std::array pids = {awaitPid(box.path("polite")), awaitPid(box.path("stubborn"))};
        const Finished cancelled = box.trainyard({"runs", "cancel", id, "--json"});
        QCOMPARE(cancelled.exitCode, 0);
        CHECK_EQUAL(fieldOfSteps(cancelled.json()),
                    {{"polite", "cancelled"}, {"stubborn", "cancelled"}, {"after", "cancelled"}});
        QVERIFY(std::ranges::none_of(pids, isAlive));
        CHECK_CONTAINS(box.trainyard({"runs", "logs", id, "polite"}).out, "bye");
        QCOMPARE(box.trainyard({"runs", "wait", id}).exitCode, 1);
        CHECK_EQUAL(box.plan()["steps"]["polite"]["cached"], false);
    }

    void progressShowsLiveAndCtrlCCancels()
    {
        Project box;
        box.write("pipeline.yaml", R"(steps: {slow: {uses: command, run: [sh, -c,
            'while :; do echo "{\"loss\": 0.25, \"_progress\": 0.5}" >> "$TRAINYARD_METRICS"; sleep 0.1; done']}})");
        QProcess client;
        client.start(siblingProgram("trainyard").c_str(),
                     {"--workspace", box.workspace.c_str(), "run", box.path("pipeline.yaml").c_str()});
        QByteArray shown;
        QVERIFY(
            eventually([&] { return (shown += client.readAllStandardOutput()).contains("50%  loss 0.25"); }));
        ::kill(static_cast<pid_t>(client.processId()), SIGINT);
        QVERIFY(client.waitForFinished());
        QCOMPARE(client.exitCode(), 1);
        CHECK_EQUAL(box.json({"runs", "show", "latest"})["state"], "cancelled");
    }

    void metricsKeepNonFiniteValuesAndSkipBrokenLines()
    {
        Project box;
        box.write("lines", "{\"step\": 1, \"loss\": 0.5}\nnonsense\n{\"step\": 2, \"loss\": "
                           "NaN}\r\n\n{\"loss\": -Infinity}\n{\"step\": 9, \"loss\": Infinity}");
        const Json run = box.runText(
            R"(steps: {s: {uses: command, code: lines, run: [sh, -c, 'cat lines >> "$TRAINYARD_METRICS"']}})");
        CHECK_EQUAL(run["steps"]["s"]["metrics"], {{"loss", "Infinity"}});
        // The second run is cached, and shows the first one's metrics.
        Json points = box.json({"metrics", box.run()["id"], "s", "loss"});
        for (auto& point : points)
            point = {point["step"], point["value"]};
        CHECK_EQUAL(points, Json::parse(R"([[1, 0.5], [2, "NaN"], [3, "-Infinity"], [9, "Infinity"]])"));
        CHECK_EQUAL(box.json({"metrics", "latest", "s", "loss", "--buckets", "1"}),
                    Json::parse(R"([{"step": 1, "min": "-Infinity", "max": "Infinity", "nan": 1}])"));
        CHECK_CONTAINS(box.trainyard({"runs", "logs", "latest", "s"}).out, "metrics line nonsense");
        CHECK_CONTAINS(box.trainyard({"metrics", "latest", "s", "los"}).err, "Did you mean 'loss'?");
    }

    void aStepSeesItsOwnCallersEnvironmentWhichIsNotStored()
    {
        Project box;
        box.environment["ONLY_FIRST"] = "1";
        box.trainyard({"engine", "start"});
        box.environment.erase("ONLY_FIRST");
        box.environment["SECRET"] = "hunter2-hunter2";
        CHECK_EQUAL(
            box.runText(
                R"(steps: {s: {uses: command, run: [sh, -c, '[ ${#SECRET} = 15 ] && [ -z "$ONLY_FIRST" ]']}})")
                ["state"],
            "succeeded");
        // A living engine may still be removing the step's folders.
        box.trainyard({"engine", "stop"});
        for (const auto& entry : fs::recursive_directory_iterator(box.workspace))
            QVERIFY2(readRange(entry, 0, std::string::npos).find("hunter2") == std::string::npos,
                     entry.path().c_str());
    }

    void badCommandLinesExitWithTwo()
    {
        const Project box;
        box.write("pipeline.yaml", "steps: {s: {uses: command, run: ['true']}}");
        for (const Strings& arguments : std::vector<Strings>{{"run"},
                                                             {"run", "absent.yaml"},
                                                             {"run", "absent.yaml", "pipeline.yaml"},
                                                             {"run", "pipeline.yaml", "-p", "x"},
                                                             {"run", "pipeline.yaml", "--until", "t"},
                                                             {"runs", "show", "nope"},
                                                             {"models", "show", "a/b"},
                                                             {"runs"},
                                                             {"pipeline.yaml"},
                                                             {"rnu"}}) {
            Strings withJson = arguments;
            withJson.emplace_back("--json");
            const Finished result = box.trainyard(withJson);
            QVERIFY2(result.exitCode == 2 && result.json().contains("error") && !result.err.empty(),
                     join(arguments, " ").c_str());
        }
    }
};

QTEST_GUILESS_MAIN(RunsTest)
#include "test_runs.moc"
