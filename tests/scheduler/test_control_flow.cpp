#include "support/sandbox.h"

#include <numeric>

using namespace trainyard;

namespace {

// `give TEXT` as a step that writes its argument to the value `out`.
constexpr auto kGive = R"(
x-give: &give
  uses: command
  outputs: {out: value}
  run: [sh, -c, 'printf %s "$VALUE" > "$0"', "${{ outputs.out }}"]
)";

// Steps reach the test's folder through $HERE, which they inherit.
struct Project : Sandbox {
    Project()
    {
        environment["HERE"] = path("");
        environment["TRAINYARD_CPUS"] = "8";
    }

    Json runWith(const std::string& text, const Strings& arguments = {}) const
    {
        return runText(kGive + text, arguments);
    }
    Json awaitState(const Json& id, const std::string& step, const std::string& state) const
    {
        Json run;
        const bool reached = eventually([&] {
            run = json({"runs", "show", id});
            return member(member(run["steps"], step), "state") == state;
        });
        return reached ? run : Json();
    }
};

const Json& valueOf(const Json& run, const std::string& step, const std::string& port = "out")
{
    return member(member(member(member(member(run, "steps"), step), "outputs"), port), "value");
}

} // namespace

class ControlFlowTest : public QObject {
    Q_OBJECT

private slots:
    void aConditionSkipsItsBranchAndOneOfTakesTheOther()
    {
        const Project box;
        const Json run = box.runWith(R"(
params: {rows: 5}
steps:
  count: {<<: *give, env: {VALUE: "${{ params.rows }}"}}
  large: {<<: *give, if: steps.count.out > 10, env: {VALUE: large}}
  larger: {<<: *give, env: {VALUE: "${{ steps.large.out }}r"}}
  small: {<<: *give, if: "!(steps.count.out > 10) && params.rows != 0", env: {VALUE: small}}
  pick: {uses: one_of, inputs: {a: larger.out, b: small.out}}
  later: {<<: *give, after: [large], env: {VALUE: "${{ steps.pick.chosen }} ${{ status.large.state }}"}})");
        CHECK_EQUAL(run["state"], "succeeded");
        CHECK_EQUAL(valueOf(run, "later"), "small skipped");
        CHECK_EQUAL(run["steps"]["large"]["reason"], "its condition is false: steps.count.out > 10");
        CHECK_EQUAL(run["steps"]["larger"]["reason"], "large was skipped");

        const Json plan = box.plan()["steps"];
        CHECK_EQUAL(plan["large"]["skipped"], true);
        CHECK_EQUAL(plan["later"]["cached"], true);
        CHECK_EQUAL(box.plan({"-p", "rows=50"})["steps"]["large"]["reason"], "depends on what count gives");
        CHECK_EQUAL(valueOf(box.run({"-p", "rows=50"}), "later"), "larger succeeded");
        CHECK_EQUAL(fieldOfSteps(box.run({"-p", "rows=0"}))["pick"], "skipped");
    }

    void aConditionThatCannotBeEvaluatedFailsTheRun()
    {
        const Project box;
        const Json run = box.runWith(R"(
steps:
  count: {<<: *give, env: {VALUE: many}}
  other: {<<: *give, env: {VALUE: few}}
  large: {<<: *give, if: steps.count.out > 10}
  both: {uses: one_of, inputs: {a: count.out, b: other.out}})");
        CHECK_EQUAL(run["state"], "failed");
        CHECK_CONTAINS(run["steps"]["large"]["reason"],
                       R"(cannot be evaluated: "many" and 10 cannot be compared)");
        CHECK_CONTAINS(run["steps"]["both"]["reason"], "these were made: a, b");
    }

    void aLoopCollectsValuesAndFilesInItemOrder()
    {
        const Project box;
        const Json run = box.runWith(R"(
steps:
  list: {<<: *give, env: {VALUE: '[{"n": 3}, {"n": 1}, {"n": 0}, {"n": 2}]'}}
  each:
    uses: group
    for_each: ${{ steps.list.out }}
    with: {factor: 10}
    steps:
      scale:
        uses: command
        if: item.n > 0
        outputs: {out: value, note: file}
        run: [sh, -c, 'echo $(($0 * $1)) | tee "$2" > "$3"; echo "at $2"', "${{ item.n }}", "${{ params.factor }}",
              "${{ outputs.out }}", "${{ outputs.note }}"]
    outputs: {scaled: scale.out, notes: scale.note}
  again:
    uses: group
    inputs: {notes: each.notes}
    for_each: ${{ inputs.notes }}
    steps:
      read: {uses: command, inputs: {note: inputs.item}, outputs: {out: value}, run: [cp, "${{ inputs.note }}", "${{ outputs.out }}"]}
    outputs: {out: read.out}
  sum:
    uses: command
    inputs: {notes: each.notes}
    outputs: {out: value}
    run: [sh, -c, 'cd "$0"; echo * $(cat *) > "$1"', "${{ inputs.notes }}", "${{ outputs.out }}"])");
        CHECK_EQUAL(run["state"], "succeeded");
        CHECK_EQUAL(valueOf(run, "each", "scaled"), {30, 10, 20});
        CHECK_EQUAL(valueOf(run, "again"), {30, 10, 20});
        CHECK_EQUAL(valueOf(run, "sum"), "0 1 2 30 10 20");
        CHECK_EQUAL(run["steps"]["each"]["iterations"], {{"total", 4}, {"ended", 4}, {"failed", 0}});
        CHECK_EQUAL(run["steps"]["each[1]"]["item"], {{"n", 1}});
        CHECK_EQUAL(run["steps"]["each[2]/scale"]["state"], "skipped");
        CHECK_CONTAINS(box.trainyard({"runs", "logs", run["id"], "each[3]/scale"}).out, "/each@3/scale.1/");

        const Json lineage = box.json({"lineage", run["steps"]["sum"]["outputs"]["out"]["digest"]});
        CHECK_CONTAINS(jsonText(lineage), R"("step":"each[3]/scale")");
        const Json plan = box.plan();
        for (const auto& [name, step] : plan["steps"].items())
            CHECK_EQUAL(step["cached"], name != "each[2]/scale");
        CHECK_EQUAL(fieldOfSteps(box.run())["each"], "cached");
        const Json forced = fieldOfSteps(box.run({"--force", "each[1]"}));
        CHECK_EQUAL(Json({forced["each[0]/scale"], forced["each[1]/scale"], forced["sum"]}),
                    {"cached", "succeeded", "cached"});
    }

    void loopsNestAndTakePathsFromItemsThatAreKnown()
    {
        const Project box;
        box.write("a.txt", "A");
        box.write("b.txt", "B");
        const Json run = box.runWith(R"(
params: {files: [a.txt, b.txt], none: []}
steps:
  outer:
    uses: group
    for_each: ${{ params.files }}
    steps:
      file: {uses: file, with: {path: "${{ item }}"}}
      inner:
        uses: group
        for_each: [1.10, x]
        with: {name: "${{ item }}"}
        inputs: {file: file.file}
        steps:
          join:
            uses: command
            inputs: {file: inputs.file}
            outputs: {out: value}
            run: [sh, -c, 'echo $0:$(cat "$1") > "$2"', "${{ params.name }}:${{ item }}", "${{ inputs.file }}", "${{ outputs.out }}"]
        outputs: {out: join.out}
    outputs: {out: inner.out}
  never:
    uses: group
    for_each: ${{ params.none }}
    steps: {file: {uses: file, with: {path: "${{ item }}"}}, give: *give}
    outputs: {out: give.out, files: file.file})");
        CHECK_EQUAL(jsonText(valueOf(run, "outer")),
                    R"([["a.txt:1.10:A","a.txt:x:A"],["b.txt:1.10:B","b.txt:x:B"]])");
        CHECK_EQUAL(valueOf(run, "never"), Json::array());
        CHECK_EQUAL(run["steps"]["never"]["outputs"]["files"]["count"], 0);
        CHECK_CONTAINS(box.trainyard({"validate", "pipeline.yaml", "-p", "files=a.txt,c.txt"}).err, "c.txt");
    }

    void aLoopKeepsItsLimitAndSurvivesAKilledEngine()
    {
        const Project box;
        const Json started = box.runWith(R"(
steps:
  each:
    uses: group
    for_each: [0, 1, 2, 3, 4]
    parallelism: 2
    steps:
      work:
        uses: command
        outputs: {out: value}
        run: [sh, -c, 'echo $0 >> "$HERE/started"; until [ $0 = 0 -o -e "$HERE/go" ]; do sleep 0.02; done; echo $0 > "$1"',
              "${{ item }}", "${{ outputs.out }}"]
    outputs: {out: work.out})",
                                         {"--detach"});
        const Json midway = box.awaitState(started["id"], "each[2]/work", "running");
        CHECK_EQUAL(midway["steps"]["each"]["iterations"], {{"total", 5}, {"ended", 1}, {"failed", 0}});
        QVERIFY(!midway["steps"].contains("each[3]"));
        box.killEngine();
        box.write("go", "");
        const Json run = box.json({"runs", "wait", started["id"]});
        CHECK_EQUAL(valueOf(run, "each"), {0, 1, 2, 3, 4});
        CHECK_EQUAL(readFile(box.path("started")).size(), 10);
    }

    void nestedLoopsShareOneLimitAndLetOtherRunsIn()
    {
        Project box;
        box.environment["TRAINYARD_CPUS"] = "1";
        std::vector<int> items(120);
        std::iota(items.begin(), items.end(), 0);
        const Json id = box.runWith(phrase(R"(
steps:
  outer:
    uses: group
    for_each: %1
    steps:
      inner:
        uses: group
        for_each: %1
        steps:
          work: {uses: command, run: [sh, -c, 'echo >> "$HERE/started"; until [ -e "$HERE/go" ]; do sleep 0.02; done']})",
                                           jsonText(items)),
                                    {"--detach"})["id"];
        const auto count = [&](const std::string& state) {
            return std::ranges::count_if(box.json({"runs", "show", id})["steps"], [&](const Json& step) {
                return step["uses"] == "command" && step["state"] == state;
            });
        };
        QVERIFY(eventually(
            [&] { return count("running") == 1 && count("pending") == 0 && count("queued") >= 120; }));
        QVERIFY(count("queued") < 256);

        // The step that runs is found again, so it keeps the only CPU.
        box.killEngine();
        const Json other =
            box.runWith(R"(steps: {look: {uses: command, run: [sh, -c, 'cp "$HERE/started" "$HERE/seen"']}})",
                        {"--detach"})["id"];
        QVERIFY(!box.awaitState(other, "look", "queued").is_null());
        box.write("go", "");
        CHECK_EQUAL(box.json({"runs", "wait", other})["state"], "succeeded");
        QVERIFY2(readFile(box.path("seen")).size() <= 3, "It waited behind the sweep.");
        box.trainyard({"runs", "cancel", id});
        CHECK_EQUAL(box.json({"runs", "wait", id})["state"], "cancelled");
    }

    void nestedLoopsBeyondTheLimitGiveEveryResultInOrder()
    {
        const Project box;
        std::vector<int> items(150);
        std::iota(items.begin(), items.end(), 0);
        const Json run = box.runWith(phrase(R"(
steps:
  outer:
    uses: group
    for_each: [0, 1, 2]
    steps:
      inner:
        uses: group
        for_each: %1
        steps: {work: {<<: *give, env: {VALUE: "${{ item }}"}}}
        outputs: {out: work.out}
    outputs: {out: inner.out})",
                                            jsonText(items)));
        CHECK_EQUAL(valueOf(run, "outer"), {items, items, items});
    }

    void aFinalStepSeesTheFailureAndTheRunStillFails()
    {
        const Project box;
        const Json run = box.runWith(R"(
steps:
  report: {<<: *give, always: true, env: {VALUE: "${{ run.state }}"}}
  each:
    uses: group
    for_each: [0, 3, 0]
    steps: {work: {uses: command, cache: false, run: [sh, -c, "exit ${{ item }}"]}}
  next: {<<: *give, after: each, env: {VALUE: 1}}
  explain: {<<: *give, always: true, env: {VALUE: "${{ status.each.reason }}|${{ steps.next.out }}"}})");
        CHECK_EQUAL(run["state"], "failed");
        CHECK_EQUAL(valueOf(run, "report"), "failed");
        CHECK_EQUAL(valueOf(run, "explain"), "iteration 1: work: exited with code 3|");
        CHECK_EQUAL(run["steps"]["next"]["reason"], "each failed");
        CHECK_EQUAL(run["steps"]["each[2]"]["state"], "succeeded");
        QVERIFY(run["steps"]["report"]["started"] >= run["steps"]["explain"]["ended"]);
        CHECK_EQUAL(fieldOfSteps(box.run())["report"], "succeeded");
    }

    void cancellingStopsALoopAndStartsNoFinalStep()
    {
        const Project box;
        const Json started = box.runWith(R"(
steps:
  each: {uses: group, for_each: [1, 2, 3], parallelism: 1, steps: {work: {uses: command, run: [sleep, "60${{ item }}"]}}}
  report: {<<: *give, always: true})",
                                         {"--detach"});
        QVERIFY(!box.awaitState(started["id"], "each[0]/work", "running").is_null());
        const Json run = box.json({"runs", "cancel", started["id"]});
        CHECK_EQUAL(run["state"], "cancelled");
        CHECK_EQUAL(fieldOfSteps(run), {{"each", "cancelled"},
                                        {"each[0]", "cancelled"},
                                        {"each[0]/work", "cancelled"},
                                        {"report", "cancelled"}});
    }

    void aValueReachesABuiltInStepWithItsType()
    {
        const Project box;
        box.write("t.csv", "x\n1\n2\n3\n");
        const std::string text = R"(
params: {least: 2}
steps:
  least: {<<: *give, env: {VALUE: "${{ params.least }}"}}
  load: {uses: table.read, with: {path: t.csv}}
  keep: {uses: table.sql, inputs: {t: load.table}, with: {query: "SELECT * FROM t WHERE x >= ${{ steps.least.out }}"}}
  check: {uses: table.validate, inputs: {table: keep.table}, with: {min_rows: "${{ steps.least.out }}"}})";
        const Json run = box.runWith(text);
        CHECK_EQUAL(run["state"], "succeeded");
        CHECK_EQUAL(run["steps"]["keep"]["metrics"]["rows"], 2);
        CHECK_CONTAINS(box.run({"-p", "least=1.5"})["steps"]["check"]["reason"],
                       "`min_rows` must be a whole number");
    }

    void retriesWaitLongerEachTime()
    {
        const Project box;
        const Json run = box.runWith("steps: {fail: {uses: command, run: [\"false\"], retries: 2, "
                                     "retry_delay: 200ms, retry_factor: 3}}");
        CHECK_EQUAL(run["steps"]["fail"]["attempts"], 3);
        QVERIFY(run["ended"].get<double>() - run["started"].get<double>() >= 0.8);
    }

    void aValueKeepsItsSpellingAndItsType()
    {
        const Sandbox box;
        box.runText(R"(
steps:
  make:
    uses: command
    outputs: {version: value, commit: value, card: value, all: value}
    run: [sh, -c, 'echo 3.10 > "$0"; echo 48151e6 > "$1"; echo 89440000000000000001 > "$2"; echo [3.10] > "$3"',
          "${{ outputs.version }}", "${{ outputs.commit }}", "${{ outputs.card }}", "${{ outputs.all }}"]
  say:
    uses: command
    if: steps.make.version > 3
    run: [echo, "python${{ steps.make.version }}", "${{ steps.make.commit }}", "${{ steps.make.card }}"]
  each:
    uses: group
    for_each: ${{ steps.make.all }}
    outputs: {same: copy.same}
    steps:
      copy: {uses: command, outputs: {same: value}, run: [sh, -c, 'echo $0 > "$1"', "${{ item }}", "${{ outputs.same }}"]}
  gather: {uses: command, run: [echo, "${{ steps.each.same }}"]}
)");
        CHECK_EQUAL(box.trainyard({"runs", "logs", "latest", "say"}).out,
                    "python3.10 48151e6 89440000000000000001\n");
        CHECK_EQUAL(box.trainyard({"runs", "logs", "latest", "gather"}).out, "3.10\n");
    }
};

QTEST_GUILESS_MAIN(ControlFlowTest)
#include "test_control_flow.moc"
