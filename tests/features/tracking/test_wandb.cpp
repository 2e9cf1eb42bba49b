#include "features/tracking/wandb_file.h"
#include "protocol/event_folders.h"
#include "support/loggers.h"

#include <random>

using namespace trainyard;

namespace {

// For someone who has never used W&B.
struct WandbBox : Sandbox {
    WandbBox() : interpreter(loggersPython(*this))
    {
        std::erase_if(environment, [](const auto& entry) {
            return entry.first.starts_with("WANDB_") || entry.first.starts_with("XDG_") ||
                   entry.first == "NETRC";
        });
        environment["HOME"] = write("home/.profile", "").parent_path();
        environment["GO"] = path("go");
    }

    std::string pipelineOf(const std::string& script, const std::string& settings = {}) const
    {
        return scriptPipeline(*this, interpreter, kStart + script, settings);
    }

    void logOutside(const std::string& script) const
    {
        const Finished ended = execute(
            interpreter,
            {"-c", "import os\nos.environ.update(WANDB_MODE='offline', WANDB_ERROR_REPORTING='false')" +
                       (kStart + script)});
        QVERIFY2(ended.exitCode == 0, ended.err.c_str());
    }

    static constexpr auto kStart = R"py(
import os, time
assert os.environ["WANDB_MODE"] == "offline"
import numpy as np, wandb
def image(shade): return wandb.Image(np.full((4, 4, 3), shade, "uint8"), caption=f"shade {shade}")
def wait():
    while not os.path.exists(os.environ["GO"]):
        time.sleep(0.02)
)py";
    fs::path interpreter;
};

std::pair<Json, Strings> stepsIn(const fs::path& path)
{
    WandbFile file("run-a.wandb", {path, wandbMediaOf(path)}, 0);
    Json steps = Json::array();
    while (auto piece = file.read()) {
        for (const auto& point : piece->batch.series["loss"].points)
            steps.push_back(point.step);
    }
    file.finish();
    return {steps, file.takeFaults()};
}

} // namespace

class WandbTest : public QObject {
    Q_OBJECT

private slots:
    void aScriptIsLiveWithoutAnAccountAndOutlivesTheEngine()
    {
        const WandbBox box;
        const Json id = box.runText(box.pipelineOf(R"py(
wandb.login()
run = wandb.init(project="demo", config={"rate": 0.1, "optimiser": {"name": "adam"}, "seed": 2**60 + 1})
for step in range(2):
    print(f"step {step} | loss: 9.5 | acc: 0.5")
    wandb.log({"loss": 1 / (step + 1), "val": {"gap": float("nan")}, "sample": image(step), "note": f"<b>{step}",
               "grid": [image(7), image(8)], "weights": wandb.Histogram([1, 2, 3], num_bins=2),
               "sound": wandb.Audio(np.zeros(80), sample_rate=8000),
               "rows": wandb.Table(columns=["x", "y"], data=[[step, "one"], [float("nan"), None]])})
wait()
run.config.update({"rate": 0.2}, allow_val_change=True)
wandb.log({"loss": 0.25, "sample": image(2)}, step=10, commit=True)
run.summary.update({"best": 0.75, "loss": 0.125})
run.finish()
with wandb.init(name="second") as run:
    run.log({"loss": 7})
)py"),
                                    {"--detach"})
                            .at("id");
        QVERIFY(eventually([&] { return member(mediaOf(box, id), "sample image") == Json({0, 1}); }));
        CHECK_EQUAL(pointsOf(box, id, "train", "loss"), Json::parse("[[0, 1], [1, 0.5]]"));
        box.killEngine();
        box.write("go", "");
        const Json step = box.json({"runs", "wait", id}).at("steps").at("train");
        CHECK_EQUAL(step.at("metrics"),
                    {{"loss", 0.25}, {"val.gap", "NaN"}, {"best", 0.75}, {"summary/loss", 0.125}});
        CHECK_EQUAL(pointsOf(box, id, "train", "loss"), Json::parse("[[0, 1], [1, 0.5], [10, 0.25]]"));
        const Json shown = box.json({"runs", "show", id});
        CHECK_EQUAL(shown.at("all_params"),
                    {{"rate", "0.2"}, {"optimiser.name", "adam"}, {"seed", "1152921504606846977"}});
        CHECK_EQUAL(shown.at("alerts"), Json::array());
        CHECK_EQUAL(mediaOf(box, id), Json::parse(R"({"sample image": [0, 1, 10], "grid image": [0, 1],
            "note text": [0, 1], "weights histogram": [0, 1], "sound audio": [0, 1], "rows table": [0, 1]})"));
        using enum api::MediaKind;
        CHECK_EQUAL(fieldOfEach(mediaItemsOf(box, {id, "train", "sample", Image, 9}), "caption"),
                    Strings{"shade 1"});
        CHECK_EQUAL(fieldOfEach(mediaItemsOf(box, {id, "train", "grid", Image}), "caption"),
                    Strings{"shade 7", "shade 8"});
        CHECK_EQUAL(mediaItemsOf(box, {id, "train", "weights", Histogram}).at(0).at("histogram"),
                    Json::parse(R"({"edges": [1, 2, 3], "counts": [1, 2]})"));
        CHECK_EQUAL(mediaItemsOf(box, {id, "train", "rows", Table, 0}).at(0).at("table").at("rows").at(0),
                    Strings{"0", "one"});
        const Json second = box.json({"runs", "list"}).at(0);
        CHECK_EQUAL(Json({second.at("name"), second.at("state"), second.at("source")}),
                    {"second", "succeeded", "wandb"});
        CHECK_EQUAL(pointsOf(box, second.at("id"), "script", "loss"), Json::parse("[[0, 7]]"));
    }

    void aStepThatLogsIsCached()
    {
        const WandbBox box;
        box.write("pipeline.yaml",
                  box.pipelineOf(R"py(
wandb.init()
wandb.log({"loss": 1, "sample": image(1), "rows": wandb.Table(columns=["x"], data=[[1]])})
open(os.environ["RESULT"], "w").close()
)py",
                                 "outputs: {result: file}\n    env: {RESULT: '${{ outputs.result }}'}"));
        CHECK_EQUAL(fieldOfSteps(box.run()), {{"train", "succeeded"}});
        const Json again = box.run();
        QVERIFY2(fieldOfSteps(again).at("train") == "cached", jsonText(again).c_str());
        CHECK_EQUAL(mediaOf(box, again.at("id")), Json::parse(R"({"sample image": [0], "rows table": [0]})"));
    }

    void theUsersOwnOfflineFolderIsReadButNotItsEarlierRuns()
    {
        WandbBox box;
        box.environment["WANDB_MODE"] = "offline";
        box.environment["WANDB_ERROR_REPORTING"] = "false";
        box.environment["WANDB_DIR"] = box.path("home");
        box.logOutside("wandb.init().log({'earlier': 1})");
        const Json run = box.runText(box.pipelineOf("wandb.init().log({'loss': 2, 'sample': image(1)})"));
        CHECK_EQUAL(run.at("steps").at("train").at("metrics"), {{"loss", 2}});
        CHECK_EQUAL(mediaOf(box, run.at("id")), Json::parse(R"({"sample image": [0]})"));
        CHECK_EQUAL(wandbFilesBelow(box.path("home")).size(), 2);
    }

    void aProjectsCommandIsReadOnce()
    {
        const WandbBox box;
        box.logOutside("wandb.init().log({'earlier': 1})");
        box.write("train.py",
                  WandbBox::kStart + std::string("wandb.init().log({'loss': 2, 'sample': image(1)})"));
        const Json run = box.trainyard({"run", "--json", "--", box.interpreter, "train.py"}).json();
        CHECK_EQUAL(pointsOf(box, run.at("id"), "main", "loss"), Json::parse("[[0, 2]]"));
        CHECK_EQUAL(mediaOf(box, run.at("id")), Json::parse(R"({"sample image": [0]})"));
        CHECK_EQUAL(box.json({"runs", "list"}).size(), 1);
    }

    // The client is not started here, since it would look for the server.
    void aServerOrModeThatTheUserChoseIsLeftAlone()
    {
        WandbBox box;
        const auto modeWith = [&](const std::string& settings, const std::string& script = {}) {
            box.write("train.sh", "echo \"mode=$WANDB_MODE.\"\n" + script);
            const Json run = box.runText(
                phrase("steps: {train: {uses: command, code: train.sh, run: [sh, train.sh], %1}}", settings),
                {"--no-cache"});
            return std::string(trimmed(box.trainyard({"runs", "logs", run.at("id"), "train"}).out));
        };
        CHECK_EQUAL(modeWith(""), "mode=offline.");
        CHECK_EQUAL(modeWith("env: {WANDB_MODE: disabled}"), "mode=disabled.");
        CHECK_EQUAL(modeWith("env: {WANDB_BASE_URL: 'http://127.0.0.1:9'}"), "mode=.");
        CHECK_EQUAL(modeWith("", "export WANDB_BASE_URL=http://127.0.0.1:9"), "mode=.");
        box.write("home/.netrc", "machine api.wandb.ai\n  login user\n");
        CHECK_EQUAL(modeWith(""), "mode=.");
        fs::remove(box.path("home/.netrc"));
        box.write("home/.config/wandb/settings", "[default]\nbase_url = http://127.0.0.1:9\n");
        CHECK_EQUAL(modeWith(""), "mode=.");
        fs::remove_all(box.path("home/.config"));
        box.environment["WANDB_BASE_URL"] = "http://127.0.0.1:9";
        CHECK_EQUAL(modeWith(""), "mode=.");
    }

    void aSecondImportAddsOnlyWhatIsNew()
    {
        const WandbBox box;
        box.logOutside(R"py(
with wandb.init(project="demo", name="first", tags=["base"], notes="Why.", config={"rate": 0.1}) as run:
    for step in range(200):
        run.log({"loss": step, **({"sample": image(step)} if step % 199 == 0 else {})})
)py");
        const fs::path file = wandbFilesBelow(box.path("wandb")).at(0);
        const std::string whole = readFile(file);
        writeFile(file, whole.substr(0, whole.size() / 2));
        box.write("wandb/offline-run-20260101_000000-odd/run-odd.wandb", "This is something else.");
        const Json partly = box.json({"import", "wandb"});
        CHECK_CONTAINS(jsonText(partly.at(0).at("faults")), "not a log of W&B's");
        const Json id = partly.at(1).at("id");
        QVERIFY(partly.at(1).at("points") > 50 && partly.at(1).at("points") < 200);
        CHECK_EQUAL(box.json({"runs", "show", id}).at("state"), "failed");

        writeFile(file, whole);
        fs::rename(box.path("wandb"), box.path("moved"));
        CHECK_EQUAL(box.json({"import", "moved"}).at(1).at("points"),
                    200 - partly.at(1).at("points").get<int>());
        CHECK_EQUAL(box.json({"import", "."}).at(1).at("points"), 0);
        CHECK_EQUAL(box.json({"runs", "list"}).size(), 1);
        const Json run = box.json({"runs", "show", id});
        CHECK_EQUAL(Json({run.at("state"), run.at("pipeline"), run.at("name"), run.at("note"),
                          run.at("tags").size(), run.at("all_params").at("rate")}),
                    {"succeeded", "demo", "first", "Why.", 1, "0.1"});
        CHECK_EQUAL(pointsOf(box, id, "script", "loss").size(), 200);
        CHECK_EQUAL(mediaOf(box, id), Json::parse(R"({"sample image": [0, 199]})"));
    }

    void aTornOrDamagedFileLosesNothingBeforeTheFault()
    {
        constexpr std::size_t kPoints = 120;
        const WandbBox box;
        // The long texts make records that span blocks.
        box.logOutside(R"py(
with wandb.init() as run:
    for step in range(120):
        run.log({"loss": step, **({"long": "x" * 40_000} if step == 60 else {})})
)py");
        const std::string whole = readFile(wandbFilesBelow(box.path("wandb")).at(0));
        const auto [all, noFaults] = stepsIn(box.write("copy", whole));
        CHECK_EQUAL(Json({all.size(), noFaults.size()}), {kPoints, 0});
        std::mt19937 random(20);
        for (int trial = 0; trial < 30; ++trial) {
            const std::size_t place = 8 + random() % (whole.size() - 8);
            const fs::path copy = box.write("copy", whole.substr(0, place));
            const auto [before, notes] = stepsIn(copy);
            QVERIFY(std::equal(before.begin(), before.end(), all.begin()));

            // A growing file gives each point once, wherever it was when it was read.
            WandbFile growing("run-a.wandb", {copy, copy}, 0);
            std::size_t points = 0;
            std::uint64_t cursor = 0;
            const auto drain = [&] {
                while (auto piece = growing.read()) {
                    points += piece->batch.series["loss"].points.size();
                    cursor = piece->cursor;
                }
            };
            drain();
            CHECK_EQUAL(notes.size(), cursor == place ? 0 : 1);
            writeFile(copy, whole);
            drain();
            CHECK_EQUAL(Json({points, growing.takeFaults().size()}), {kPoints, 0});

            std::string damaged = whole;
            damaged[place] = static_cast<char>(~damaged[place]);
            const auto [kept, faults] = stepsIn(box.write("copy", damaged));
            QVERIFY(kept.size() >= before.size() && std::equal(before.begin(), before.end(), kept.begin()));
            QVERIFY(kept.size() == kPoints || !faults.empty());
        }
    }

    void aForeignFileInAStepIsNoted()
    {
        const Sandbox box;
        const Json run =
            box.runText("steps: {train: {uses: command, run: [sh, -c, 'echo nonsense > run-odd.wandb']}}");
        CHECK_EQUAL(run.at("state"), "succeeded");
        CHECK_CONTAINS(box.trainyard({"runs", "logs", run.at("id"), "train"}).out,
                       "run-odd.wandb: it is not a log of W&B's");
    }
};

QTEST_GUILESS_MAIN(WandbTest)
#include "test_wandb.moc"
