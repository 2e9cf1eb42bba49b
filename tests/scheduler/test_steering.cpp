#include "base/process_table.h"
#include "support/tracking.h"
#include "workers/training/checkpoint_history.h"

#include <csignal>
#include <future>
#include <random>

using namespace trainyard;

namespace {

// Counts to 6 with a checkpoint at each number, and waits at 3 for the file $GO.
constexpr auto kCountingScript = R"sh(
n=$(cat "$AIP_CHECKPOINT_DIR"/ckpt-* 2>/dev/null | tail -1); n=${n:-0}
trap 'echo terminated; exit 0' TERM
while [ "$n" -lt 6 ]; do
    n=$((n + 1))
    echo "{\"step\": $n, \"loss\": $RATE}" >> "$TRAINYARD_METRICS"
    echo "$n" >> trail; echo "$n" >> "$1"; echo "$n" > "$AIP_CHECKPOINT_DIR/ckpt-$n"
    [ "$n" != 3 ] || until [ -e "$GO" ]; do echo waiting; sleep 0.05; done
done
cat trail
)sh";

constexpr auto kCounting = R"(
params: {rate: 1}
steps:
  count: {uses: command, code: count.sh, run: [sh, count.sh, "${{ outputs.numbers }}"], outputs: {numbers: file},
          env: {RATE: "${{ params.rate }}"}, compute: {cpus: 2}, retry_delay: 1h}
  after: {uses: command, inputs: {numbers: count.numbers}, run: [cat, "${{ inputs.numbers }}"]}
)";

struct SteeredBox : Sandbox {
    SteeredBox()
    {
        environment["GO"] = path("go");
        write("count.sh", kCountingScript);
    }

    std::string start(const std::string& pipeline) const { return runText(pipeline, {"--detach"}).at("id"); }
    Json show(const std::string& run) const { return json({"runs", "show", run}); }
    Json wait(const std::string& run) const { return json({"runs", "wait", run}); }
    std::string log(const std::string& run, const std::string& step) const
    {
        return trainyard({"runs", "logs", run, step}).out;
    }
    bool logs(const std::string& run, const std::string& step, const std::string& text) const
    {
        return eventually([&] { return log(run, step).find(text) != std::string::npos; });
    }
    bool trains(const std::string& run) const
    {
        return eventually([&] { return show(run).at("steps").at("train").contains("progress"); });
    }
    Json checkpointsOf(const std::string& run) const
    {
        Json numbers = Json::array();
        for (const auto& step : json({"runs", "checkpoints", run})) {
            for (const auto& checkpoint : step.at("checkpoints"))
                numbers.push_back(checkpoint.at("number"));
        }
        return numbers;
    }
    void writeRows() const
    {
        std::string rows = "x,z,y\n";
        for (int row = 0; row < 200; ++row)
            rows += phrase("%1.5,%2.25,%3\n", row % 17, row * 7 % 23,
                           row % 17 + row * 7 % 23 > 18 ? "yes" : "no");
        write("rows.csv", rows);
    }
};

std::string training(const std::string& options, const std::string& uses = "train.network",
                     const std::string& more = {})
{
    return phrase(R"(steps:
  load: {uses: table.read, with: {path: rows.csv}}
  train: {uses: %2, inputs: {train: load.table, validation: load.table}, with: {target: y, %1}, %3}
  score: {uses: model.evaluate, inputs: {model: train.model, table: load.table}}
)",
                  options, uses, more);
}

Json modelOf(const Json& run)
{
    return run.at("steps").at("train").at("outputs").at("model").at("digest");
}

} // namespace

class SteeringTest : public QObject {
    Q_OBJECT

private slots:
    void aPausedScriptFreesItsCpusAndGetsItsFilesBack()
    {
        const SteeredBox box;
        const std::string id = box.start(kCounting);
        QVERIFY(box.logs(id, "count", "waiting"));
        const std::string other = box.start("steps: {quick: {uses: command, run: ['true']}}");
        QVERIFY(eventually([&] { return box.show(other).contains("waiting_since"); }));
        CHECK_CONTAINS(box.trainyard({"runs", "list", "--limit", "1"}).out, "queued");

        const Finished paused = box.trainyard({"runs", "pause", id, "--json"});
        CHECK_EQUAL(paused.err, "");
        CHECK_EQUAL(paused.json().at("state"), "paused");
        CHECK_EQUAL(fieldOfSteps(paused.json()), {{"count", "paused"}, {"after", "pending"}});
        CHECK_CONTAINS(box.log(id, "count"), "terminated");
        QVERIFY(box.wait(other).at("waited") > 0);
        CHECK_EQUAL(box.json({"engine", "status"}).at("active_runs"), 0);
        CHECK_EQUAL(box.json({"runs", "pause", id}).at("state"), "paused");
        CHECK_CONTAINS(box.trainyard({"runs", "delete", id}).err, "Cancel it first");
        CHECK_EQUAL(box.json({"gc", "--older-than", "0", "--yes"}).at("checkpoints").at("count"), 0);

        box.killEngine();
        CHECK_EQUAL(box.show(id).at("state"), "paused");
        box.write("go", "");
        CHECK_EQUAL(box.json({"runs", "resume", id}).at("id"), id);
        const Json ended = box.wait(id);
        CHECK_EQUAL(ended.at("state"), "succeeded");
        QVERIFY(ended.at("waited") > 0);
        QVERIFY(box.log(id, "count").ends_with("1\n2\n3\n4\n5\n6\n"));
        CHECK_EQUAL(box.log(id, "after"), "1\n2\n3\n4\n5\n6\n");
        CHECK_EQUAL(pointsOf(box, id, "count", "loss").size(), 6);
        CHECK_CONTAINS(box.trainyard({"runs", "resume", id}).err, "has ended");
    }

    void aPauseWarnsWithoutACheckpointAndUsesUpNoRetry()
    {
        const SteeredBox box;
        const std::string id = box.start(R"(steps:
  work: {uses: command, retries: 1, run: [sh, -c, 'echo "attempt $TRAINYARD_ATTEMPT"; [ $TRAINYARD_ATTEMPT != 1 ] || sleep 600; [ $TRAINYARD_ATTEMPT = 3 ]']})");
        QVERIFY(box.logs(id, "work", "attempt 1"));
        CHECK_CONTAINS(box.trainyard({"runs", "pause", id}).err, "work has saved no checkpoint");
        box.json({"runs", "resume", id});
        const Json ended = box.wait(id);
        CHECK_EQUAL(ended.at("state"), "succeeded");
        CHECK_EQUAL(fieldOfSteps(ended, "attempts").at("work"), 3);
    }

    void loopsAndStudiesPauseAndCanBeCancelledThen()
    {
        const SteeredBox box;
        box.write(
            "wait.sh",
            R"(echo waiting; until [ -e "$GO" ]; do sleep 0.05; done; echo '{"loss": 1}' > "$TRAINYARD_METRICS")");
        const std::string pipeline = R"(steps:
  each: {uses: group, for_each: [1, 2, 3], steps: {work: {uses: command, code: wait.sh, run: [sh, wait.sh]}}}
  search: {uses: command, code: wait.sh, run: [sh, wait.sh], tune: {metric: loss, goal: minimise, trials: 3, space: {x: [1, 2, 3]}}}
)";
        Strings ids;
        for (int run = 0; run < 2; ++run) {
            const std::string id = ids.emplace_back(box.start(pipeline));
            QVERIFY(eventually([&] {
                return std::ranges::any_of(
                    Strings{"each[0]/work", "each[1]/work", "each[2]/work", "search[1]"},
                    [&](const std::string& step) { return box.log(id, step).starts_with("waiting"); });
            }));
            for (const auto& state : fieldOfSteps(box.json({"runs", "pause", id})))
                QVERIFY2(state == "paused" || state == "pending", jsonText(state).c_str());
        }
        const Json cancelled = box.json({"runs", "cancel", ids[0]});
        CHECK_EQUAL(cancelled.at("state"), "cancelled");
        for (const auto& state : fieldOfSteps(cancelled))
            CHECK_EQUAL(state, "cancelled");
        box.write("go", "");
        box.json({"runs", "resume", ids[1]});
        const Json ended = box.wait(ids[1]);
        CHECK_EQUAL(ended.at("state"), "succeeded");
        CHECK_EQUAL(ended.at("steps").at("search").at("trials"), {{"ended", 3}, {"total", 3}});
    }

    void aPauseSurvivesAnEngineThatIsKilledMeanwhile()
    {
        const SteeredBox box;
        const std::string id = box.start(R"(steps:
  work: {uses: command, grace: 10m, run: [sh, -c, 'trap "echo stopping" TERM; echo ready; until [ -e "$GO" ]; do sleep 0.05; done']})");
        QVERIFY(box.logs(id, "work", "ready"));
        auto pausing = std::async(std::launch::async, [&] { return box.trainyard({"runs", "pause", id}); });
        QVERIFY(box.logs(id, "work", "stopping"));
        CHECK_CONTAINS(box.trainyard({"runs", "resume", id}).err, "still stopping");
        box.killEngine();
        box.write("go", "");
        pausing.wait();
        QVERIFY(eventually([&] { return box.show(id).at("state") == "paused"; }));
    }

    void aPausedTrainingEndsWithTheSameBytes()
    {
        const SteeredBox box;
        box.writeRows();
        const std::string id =
            box.start(training("epochs: 300, batch_size: 4, dropout: 0.2, schedule: cosine"));
        // It is held in the middle of its training, until the pause's signals reach it.
        const ProcessFiles files = Workspace::locate(box.workspace).processFiles(id, "train", 1, 0);
        QVERIFY(eventually([&] { return sizeOrZero(files.metrics()) > 0; }));
        ::kill(descendantsOf(readAgentRecord(files).start.value_or(AgentStart{INT_MAX}).pid).at(0), SIGSTOP);
        const Json paused = box.json({"runs", "pause", id});
        CHECK_EQUAL(fieldOfSteps(paused).at("train"), "paused");
        box.killEngine();
        box.json({"runs", "resume", id});
        const Json resumed = box.wait(id);
        CHECK_CONTAINS(box.log(id, "train"), "Resuming after step");
        const Json whole = box.run({"--force", "train"});
        CHECK_EQUAL(modelOf(resumed), modelOf(whole));
        QVERIFY(pointsOf(box, id, "train", "loss") == pointsOf(box, whole.at("id"), "train", "loss"));
    }

    void aForkContinuesItsParentAndIsNeverMistakenForARunFromScratch()
    {
        const SteeredBox box;
        box.writeRows();
        const Json parent = box.runText(training("epochs: 16, batch_size: 20"));
        const std::string id = parent.at("id");
        CHECK_EQUAL(box.checkpointsOf(id), {10, 20, 40, 60, 80, 100, 120, 140, 160});
        CHECK_EQUAL(modelOf(box.json({"runs", "fork", id, "train", "--at", "40"})), modelOf(parent));

        const Json fork =
            box.json({"runs", "fork", id, "train", "--at", "75", "--set", "learning_rate=0.05"});
        CHECK_EQUAL(fork.at("fork_of"), {{"run", id}, {"step", "train"}, {"at", 60}});
        CHECK_EQUAL(fieldOfSteps(fork), {{"load", "cached"}, {"train", "succeeded"}, {"score", "succeeded"}});
        const Json before = pointsOf(box, id, "train", "loss");
        CHECK_EQUAL(box.trainyard({"runs", "delete", id}).exitCode, 0);
        const Json after = pointsOf(box, fork.at("id"), "train", "loss");
        CHECK_EQUAL(after.size(), 160);
        QVERIFY(std::equal(before.begin(), before.begin() + 61, after.begin()));
        QVERIFY(before.at(61) != after.at(61));
        CHECK_EQUAL(modelOf(box.json({"runs", "retry", fork.at("id")})), modelOf(fork));

        const Json scratch = box.runText(training("epochs: 16, batch_size: 20, learning_rate: 0.05"));
        CHECK_EQUAL(fieldOfSteps(scratch).at("train"), "succeeded");
        QVERIFY(modelOf(scratch) != modelOf(fork));
    }

    void aForkThatCannotWorkIsRefusedAndGcFreesTheHistory()
    {
        const SteeredBox box;
        box.writeRows();
        const Json run =
            box.runText(training("epochs: 8, batch_size: 20") +
                        "  keep: {uses: model.register, inputs: {model: train.model}, with: {name: m}}\n");
        const std::string id = run.at("id");
        for (const auto& [arguments, refusal] : std::vector<std::pair<Strings, std::string>>{
                 {{"train", "--at", "3"}, "no checkpoint at or before 3. It has: 10, 20"},
                 {{"train", "--set", "batch_size=5"}, "cannot change `batch_size`"},
                 {{"train", "--set", "learning_rat=1"}, "Did you mean 'learning_rate'?"},
                 {{"train", "--set", "epochs=many"}, "epochs"},
                 {{"load"}, "load has no checkpoints"}}) {
            Strings command{"runs", "fork", id};
            command.insert(command.end(), arguments.begin(), arguments.end());
            const Finished refused = box.trainyard(command);
            CHECK_CONTAINS(refused.err, refusal);
            CHECK_EQUAL(refused.exitCode, 2);
        }
        CHECK_EQUAL(box.json({"runs", "list"}).size(), 1);

        for (const std::string name : {"layers/grad_norm/00.layers.0", "layers/weight_norm/02.layers.2"}) {
            const Json norms = pointsOf(box, id, "train", name);
            CHECK_EQUAL(norms.size(), 9);
            QVERIFY(norms.back().at(1) > 0);
        }
        QVERIFY(jsonText(run).find("layers/") == std::string::npos);

        CHECK_EQUAL(box.json({"gc", "--older-than", "0", "--yes"}).at("checkpoints").at("count"), 1);
        CHECK_CONTAINS(box.trainyard({"runs", "fork", id, "train"}).err, "has no checkpoint to start from");
        CHECK_EQUAL(box.trainyard({"verify"}).exitCode, 0);
    }

    void aScriptIsForkedFromANumberedCheckpoint()
    {
        const SteeredBox box;
        box.write("go", "");
        const std::string id = box.runText(kCounting).at("id");
        const Json fork = box.json({"runs", "fork", id, "count", "--at", "4", "--set", "rate=2"});
        CHECK_EQUAL(box.log(fork.at("id"), "after"), "5\n6\n");
        CHECK_EQUAL(pointsOf(box, fork.at("id"), "count", "loss"),
                    {{1, 1}, {2, 1}, {3, 1}, {4, 1}, {5, 2}, {6, 2}});
        CHECK_EQUAL(fieldOfSteps(box.run({"-p", "rate=2"})).at("count"), "succeeded");

        box.write(
            "train.sh",
            R"sh(echo "$* from $(ls runs 2>/dev/null)"; mkdir -p runs; touch runs/epoch=1-step=50.ckpt runs/last.ckpt)sh");
        const std::string command =
            box.trainyard({"run", "--detach", "--", "sh", "train.sh", "--lr", "0.1"}).out;
        box.wait(std::string(trimmed(command)));
        const Json again =
            box.json({"runs", "fork", "latest", "main", "--at", "50", "--set", "lr=0.5", "--set", "seed=2"});
        CHECK_EQUAL(box.log(again.at("id"), "main"), "--lr 0.5 --seed=2 from epoch=1-step=50.ckpt\n");
        CHECK_EQUAL(again.at("params"), {{"lr", 0.5}, {"seed", 2}});
    }

    void aTrainingThatIsFinishedEarlyLetsThePipelineGoOnAndIsNotCached()
    {
        const SteeredBox box;
        box.writeRows();
        for (const auto& pipeline :
             {training("epochs: 10000000"), training("rounds: 1000000", "train.trees")}) {
            const std::string id = box.start(pipeline);
            QVERIFY(box.trains(id));
            CHECK_EQUAL(box.trainyard({"runs", "finish", id}).err, "");
            const Json ended = box.wait(id);
            CHECK_EQUAL(fieldOfSteps(ended, "reason").at("train"), "stopped early, with the best so far");
            CHECK_EQUAL(fieldOfSteps(ended).at("score"), "succeeded");
            QVERIFY(ended.at("steps").at("train").at("metrics").contains("loss"));
            CHECK_EQUAL(fieldOfSteps(box.plan(), "reason").at("train"), "it was stopped early last time");
        }
    }

    void aScriptOrAStudyIsFinishedEarlyWithWhatItHas()
    {
        const SteeredBox box;
        const std::string id = box.start(kCounting);
        QVERIFY(box.logs(id, "count", "waiting"));
        CHECK_CONTAINS(box.trainyard({"runs", "finish", id, "after"}).err, "after is not running");
        box.json({"runs", "finish", id, "count"});
        CHECK_EQUAL(box.wait(id).at("state"), "succeeded");
        CHECK_EQUAL(box.log(id, "after"), "1\n2\n3\n");
        CHECK_EQUAL(fieldOfSteps(box.plan(), "cached").at("count"), false);

        const std::string empty = box.start("steps: {work: {uses: command, retries: 3, outputs: {model: "
                                            "file}, run: [sh, -c, 'echo ready; sleep 600']}}");
        QVERIFY(box.logs(empty, "work", "ready"));
        CHECK_CONTAINS(box.trainyard({"runs", "finish", empty}).err, "have not been seen yet: model");
        CHECK_CONTAINS(box.wait(empty).at("reason"), "without writing its output");

        box.write("try.sh", R"(mkdir "$GO" || sleep 600; echo '{"loss": 1}' > "$TRAINYARD_METRICS")");
        const std::string study = box.start(R"(steps:
  search: {uses: command, code: try.sh, run: [sh, try.sh], tune: {metric: loss, goal: minimise, trials: 3, space: {x: [1, 2, 3]}}})");
        QVERIFY(eventually([&] { return box.show(study).at("steps").at("search").contains("best_trial"); }));
        box.json({"runs", "finish", study});
        CHECK_EQUAL(box.wait(study).at("state"), "succeeded");
        CHECK_EQUAL(fieldOfSteps(box.plan(), "cached").at("search"), false);
    }

    void theHistoryStaysSmallAndEven()
    {
        std::mt19937 random(20);
        for (int round = 0; round < 50; ++round) {
            std::vector<std::int64_t> kept;
            std::int64_t step = 0;
            for (int saves = 0; saves < 300; ++saves) {
                const std::int64_t before =
                    std::exchange(step, step + std::uniform_int_distribution<std::int64_t>(50, 100)(random));
                kept.push_back(step);
                kept = thinnedSteps(kept, 16);
                QVERIFY(kept.size() <= 16 && kept.back() == step &&
                        (saves == 0 || kept[kept.size() - 2] == before));
            }
            std::adjacent_difference(kept.begin(), kept.end(), kept.begin());
            QVERIFY(std::ranges::max(kept) < step / 6);
        }
    }
};

QTEST_GUILESS_MAIN(SteeringTest)
#include "test_steering.moc"
