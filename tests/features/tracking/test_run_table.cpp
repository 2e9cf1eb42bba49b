#include "features/tracking/metric_direction.h"
#include "support/tracking.h"

using namespace trainyard;

namespace {

constexpr auto kPipeline = R"(version: 1
name: tuned
params: {rate: 1}
steps:
  train:
    uses: command
    run: [sh, -c, 'echo hello; printf "{\"loss\": %s, \"score\": %s}\n" "$0" "$0" 9 0 5 "$0" > "$TRAINYARD_METRICS"', '${{ params.rate }}']
)";

} // namespace

class RunTableTest : public QObject {
    Q_OBJECT

private slots:
    void runsAreFilteredSortedAndExported()
    {
        const Sandbox box;
        std::map<std::string, std::string> ids;
        for (const auto* rate : {"2", "10", "3"})
            ids[rate] = box.runText(kPipeline, {"-p", phrase("rate=%1", rate)}).at("id");
        box.json({"runs", "rename", ids["2"], "=SUM(A1), \"Größe\""});
        box.json({"runs", "tag", ids["3"], "keep", "team=vision", "gone"});
        CHECK_EQUAL(box.json({"runs", "untag", ids["3"], "gone"}).at("tags"),
                    {{"keep", ""}, {"team", "vision"}});
        box.json({"runs", "note", ids["10"], "too fast\nby far"});

        const auto rates = [&](Strings flags) {
            flags.insert(flags.begin(), {"runs", "table", "-c", "param:rate"});
            return fieldOfEach(box.json(flags).at("rows"), "values").flatten();
        };
        const auto only = [](const std::vector<int>& values) {
            Json rows = Json::array();
            for (const int value : values)
                rows.push_back(Json::array({value}));
            return rows.flatten();
        };
        CHECK_EQUAL(rates({}), only({3, 10, 2}));
        CHECK_EQUAL(rates({"--sort", "param:rate"}), only({2, 3, 10}));
        CHECK_EQUAL(rates({"--sort", "best:loss", "--descending", "--limit", "2"}), only({10, 3}));
        const std::map<std::string, std::vector<int>> filters = {{"rate >= 3", {3, 10}},
                                                                 {"rate=3.0", {3}},
                                                                 {"rate!=3", {10, 2}},
                                                                 {"best:loss<3", {2}},
                                                                 {"TAG:Keep", {3}},
                                                                 {"tag:team=vision", {3}},
                                                                 {"team=vision", {3}},
                                                                 {"größe", {2}},
                                                                 {"\"too fast\"", {10}},
                                                                 {"state:failed", {}},
                                                                 {"tuned score>2 score<5", {3}},
                                                                 {"absent<1", {}}};
        for (const auto& [filter, expected] : filters)
            CHECK_EQUAL(Json({filter, rates({"--filter", filter})}), {filter, only(expected)});
        CHECK_CONTAINS(box.trainyard({"runs", "table", "--filter", "loss<0,5"}).err, "needs a number");
        CHECK_CONTAINS(box.trainyard({"runs", "table", "-c", "loss"}).err, "last:NAME");

        box.json({"runs", "table", "-c", "last:loss", "-c", "best:loss", "-c", "best:score", "-c",
                  "last:absent", "-o", "runs.csv"});
        const Json rows = box.python(
            "import csv, json\nprint(json.dumps([r[1:2] + r[6:] for r in csv.reader(open('runs.csv'))]))");
        CHECK_EQUAL(rows[1], {"tuned", "keep, team=vision", "", "5.0", "3.0", "3.0", ""});
        CHECK_EQUAL(rows[2][2], "too fast\nby far");
        CHECK_EQUAL(rows[3][0], "'=SUM(A1), \"Größe\"");
    }

    void bestIsGivenOnlyWhereTheDirectionIsKnown()
    {
        for (const auto& [direction, names] : std::map<Better, std::string>{
                 {Better::Lower,
                  "smape sMAPE mase eer nrmse wape crps ece lpips l1 bpc eval/loss valLoss brier_score "
                  "mlogloss dice_loss neg_log_likelihood"},
                 {Better::Higher,
                  "neg_log_loss test_neg_mean_squared_error val_acc1 mAP50 mIoU f1_macro roc_auc r2_score "
                  "rougeL score samples_per_second"},
                 {Better::Unknown,
                  "wobble lr loss_scale accuracy_std entropy anomaly_score neg_wobble grad_norm"}}) {
            for (const auto& name : split(names, ' '))
                QVERIFY2(builtInDirection(name) == direction, name.c_str());
        }
        const Sandbox box;
        box.runText(R"(steps: {fit: {uses: command, run: [sh, -c, 'for v in 9 1 5; do
            echo "{\"smape\": $v, \"neg_log_loss\": -$v, \"wobble\": $v}"; done > "$TRAINYARD_METRICS"']}})");
        const Finished table = box.trainyard({"--json", "runs", "table", "-c", "best:smape", "-c",
                                              "best:neg_log_loss", "-c", "best:wobble", "-c", "min:wobble"});
        CHECK_EQUAL(table.json()["rows"][0]["values"], {1, -1, nullptr, 1});
        CHECK_CONTAINS(table.err, "min:wobble or max:wobble");
    }

    void aTunedRunShowsItsWinnerByItsLastStep()
    {
        const Sandbox box;
        box.write("fit.sh", R"(x=${1#--x=}
printf '{"step": %s, "wobble": %s}\n' 2 $(((x - 2) * (x - 2) + 1)) 1 $((10 - x)) > "$TRAINYARD_METRICS"
echo "{\"own\": $x}" >> "$TRAINYARD_METRICS")");
        box.runText(R"(steps: {fit: {uses: command, code: fit.sh, run: [sh, fit.sh],
            tune: {metric: wobble, goal: minimise, search: grid, stopping: none, space: {x: [1, 2, 3]}}}})");
        CHECK_EQUAL(box.json({"runs", "table", "-c", "last:own", "-c", "best:wobble", "-c", "param:fit.x",
                              "-c", "last:fit[3].own"})["rows"][0]["values"],
                    {2, 1, 2, 3});
    }

    void deletingKeepsWhatAnotherRunShows()
    {
        const Sandbox box;
        const std::string first = box.runText(kPipeline).at("id");
        const std::string second = box.run().at("id");
        CHECK_EQUAL(box.trainyard({"runs", "delete", first}).exitCode, 0);
        CHECK_EQUAL(fieldOfEach(box.json({"runs", "list"}), "id"), Json::array({second}));
        CHECK_EQUAL(pointsOf(box, second, "train", "loss").size(), 3);
        CHECK_EQUAL(box.trainyard({"runs", "logs", second, "train"}).out, "hello\n");

        box.json({"runs", "delete", second});
        QVERIFY(eventually(
            [&] { return !fs::exists(Workspace::locate(box.workspace).attempt(first, "train", 1)); }));
        CHECK_EQUAL(fieldOfSteps(box.run()), {{"train", "succeeded"}});

        box.runText("version: 1\nname: p\nsteps: {a: {uses: command, run: [sleep, '600']}}", {"--detach"});
        CHECK_CONTAINS(box.trainyard({"runs", "delete", "latest"}).err, "still going");
    }

    void writersKilledInMidLineCostTheOthersNothing()
    {
        const Sandbox box;
        const Json run = box.runText(scriptPipeline(box, "python3", R"py(
import json, os
for writer in range(16):
    if os.fork() == 0:
        file = os.open(os.environ["TRAINYARD_METRICS"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        for step in range(500):
            line = json.dumps({"step": step, f"w{writer}": step}).encode() + b"\n"
            if writer % 3 == 0 and step == 200:
                os.write(file, line[: writer + 3])
                os.kill(os.getpid(), 9)
            os.write(file, line)
        os._exit(0)
for writer in range(16):
    os.wait()
)py"));
        for (int writer = 0; writer < 16; ++writer)
            CHECK_EQUAL(pointsOf(box, run.at("id"), "train", phrase("w%1", writer)).size(),
                        writer % 3 == 0 ? 200 : 500);
    }

    void aMillionLinesAreReadSearchedAndDated()
    {
        const Sandbox box;
        const Json id = box.runText(scriptPipeline(box, "python3", R"py(
import os, sys, time
marks = os.environ["TRAINYARD_METRICS"].replace(".metrics", ".marks")
size = sys.stdout.write("".join(f"line {n}\n" for n in range(1_000_000)))
while not os.path.exists(marks) or open(marks, "rb").read()[-16:-8] != size.to_bytes(8, "little"):
    time.sleep(0.01)
with open(os.environ["TRAINYARD_METRICS"], "a") as file:
    print('{"_time": %r, "loss": 1}\nnot json' % (time.time() - 0.049), file=file, flush=True)
began = time.time()
while time.time() < began + 0.01:
    pass
sys.stdout.write("".join(f"\rbar {n}" for n in range(300_000)) + "\r\n\x1b[31mNee\x1b[0mdle é\nunfinished")
)py"))
                            .at("id");
        const auto client = clientOf(box);
        const auto ask = [&](const char* part, const QueryValues& query) {
            return client->callUntyped({.path = {"runs", id, "steps", "train", "log", part}, .query = query});
        };
        CHECK_EQUAL(ask("lines", {{"first", "499999"}, {"count", "2"}}).at("lines"),
                    {"line 499999", "line 500000"});
        const std::string end = join(ask("lines", {{"count", "5"}}).at("lines"), "|");
        CHECK_CONTAINS(end, "|bar 299999|\x1b[31mNee\x1b[0mdle é|unfinished");
        CHECK_EQUAL(ask("matches", {{"text", "NEEDLE É"}}).at("count"), 1);
        CHECK_EQUAL(ask("matches", {{"text", "line 99999"}}).at("lines")[1], 999'990);
        CHECK_EQUAL(ask("matches", {{"text", "bar 17"}}).at("count"), 0);
        CHECK_EQUAL(ask("lines", {{"first", "5000000"}}).at("lines"), Json::array());
        CHECK_EQUAL(
            ask("lines", {{"time", plainText(box.json({"metrics", id, "train", "loss"})[0].at("time"))}})
                .at("line"),
            999'999);
        CHECK_CONTAINS(box.json({"runs", "show", id}).at("alerts").at(0).at("text"), "not json");
    }
};

QTEST_GUILESS_MAIN(RunTableTest)
#include "test_run_table.moc"
