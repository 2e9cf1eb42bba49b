#include "store/mlflow_run_table.h"
#include "support/tracking.h"

#include <random>

using namespace trainyard;

namespace {

// Returns the end of what the script printed if it failed, and otherwise an empty text.
std::string failureOf(Sandbox& box, const std::string& script, const std::string& argument = {})
{
    box.environment["PYTHONDONTWRITEBYTECODE"] = "1";
    const Finished done = box.execute(box.testPython(), {sourceFolder() / "tests/features/mlflow" / script,
                                                         siblingProgram("trainyard"), argument});
    return done.exitCode == 0
               ? ""
               : "failed: " + done.err.substr(done.err.size() - std::min<std::size_t>(done.err.size(), 3000));
}

const std::string kRun(32, 'a');
const std::string kRunFolder = "mlruns/7/" + kRun;

void writeFileStore(const Sandbox& box,
                    const std::string& artifacts = "file:///gone/mlruns/7/" + kRun + "/artifacts")
{
    box.write("mlruns/7/meta.yaml",
              "artifact_location: file:///gone/mlruns/7\nexperiment_id: '7'\nname: vision\n");
    box.write(kRunFolder + "/meta.yaml",
              phrase("artifact_uri: %1\nend_time: 9000\nrun_name: first\nstart_time: 1000\nstatus: 3\n",
                     artifacts));
}

std::string notesOf(const Json& results)
{
    Strings notes;
    for (const auto& result : results)
        std::ranges::transform(result.at("faults"), std::back_inserter(notes), plainText);
    return join(notes, "\n");
}

} // namespace

class MlflowStoresTest : public QObject {
    Q_OBJECT

private slots:
    void aMovedFileStoreIsImportedWholeAndThenOnlyWhatIsNew()
    {
        Sandbox box;
        CHECK_EQUAL(failureOf(box, "import_store.py", "files"), "");
    }

    void aMovedDatabaseIsImportedWholeAndThenOnlyWhatIsNew()
    {
        Sandbox box;
        CHECK_EQUAL(failureOf(box, "import_store.py", "sqlite"), "");
    }

    void searchesAnswerAsMlflowsOwnStoreDoes()
    {
        Sandbox box;
        CHECK_EQUAL(failureOf(box, "random_searches.py"), "");
    }

    void stepsAreFoundFromOutsideAndSeeOnlyTheirOwnRun()
    {
        Sandbox box;
        writeFileStore(box);
        box.json({"import", "mlruns"});
        const Json run = box.runText(
            scriptPipeline(box, box.testPython(), R"py(
import mlflow, os
mlflow.set_experiment("mine")
with mlflow.start_run() as own:
    mlflow.log_metric("loss", 1)
    mlflow.log_text("text", "notes.txt")
    with mlflow.start_run(nested=True) as child:
        mlflow.log_metric("loss", 2)
client = mlflow.MlflowClient()
assert [one.name for one in client.search_experiments()] == ["Default"]
found = client.search_runs(["0", "7"], order_by=["metrics.loss"], run_view_type=mlflow.entities.ViewType.ALL)
assert [one.info.run_id for one in found] == [own.info.run_id, child.info.run_id]
assert client.search_runs(["7"]) == []
for call in (client.get_run, client.list_artifacts, lambda run: client.get_metric_history(run, "loss")):
    try:
        call("a" * 32)
        raise SystemExit("another run was read")
    except mlflow.MlflowException as error:
        assert "only its own run" in error.message
open(os.environ["RESULT"], "w").close()
)py",
                           "outputs: {result: file}\n    env: {RESULT: '${{ outputs.result }}'}"));
        CHECK_EQUAL(member(run.at("steps").at("train"), "log_tail"), nullptr);
        const Json cached = box.run();
        CHECK_EQUAL(fieldOfSteps(cached), {{"train", "cached"}});
        const Json silent = box.runText(
            "params: {api_key: abcdefghijkl, rate: 2}\nsteps: {quiet: {uses: command, run: ['true']}}");
        box.environment.merge(box.json({"engine", "env"}).get<Environment>());
        box.environment["no_proxy"] = "127.0.0.1";
        const Json seen = box.python(R"py(
import json, mlflow
client = mlflow.MlflowClient()
steps = mlflow.search_runs(experiment_names=["mine"], filter_string="metrics.loss = 1")
for run in steps.run_id:
    client.set_tag(run, "seen", "yes")
print(json.dumps({
    "runs": list(steps["tags.trainyard.run"]),
    "histories": [[point.value for point in client.get_metric_history(run, "loss")] for run in steps.run_id],
    "texts": [mlflow.artifacts.load_text(f"runs:/{run}/notes.txt") for run in steps.run_id],
    "tagged": len(mlflow.search_runs(search_all_experiments=True, filter_string="tags.seen = 'yes'")),
    "all": len(mlflow.search_runs(search_all_experiments=True)),
    "silent": [[run.info.run_id, run.info.status, run.data.params] for run in client.search_runs(["0"])],
}))
)py");
        CHECK_EQUAL(seen.at("runs"), {cached.at("id"), run.at("id")});
        CHECK_EQUAL(seen.at("histories"), Json::parse("[[1], [1]]"));
        CHECK_EQUAL(seen.at("texts"), Json::array({"text", "text"}));
        CHECK_EQUAL(Json({seen.at("tagged"), seen.at("all")}), {2, 5});
        CHECK_EQUAL(seen.at("silent").at(0),
                    {silent.at("id"), "FINISHED", {{"api_key", "***"}, {"rate", "2"}}});
    }

    void onlyTheLayersOwnNormsAreLeftOutOfARunsMetrics()
    {
        const Sandbox box;
        writeFileStore(box);
        for (const char* name : {"grad_norm/00.head", "weight_norm/00.head", "batch_norm/mean"})
            box.write(kRunFolder + "/metrics/layers/" + name, "1000 1 0\n");
        box.json({"import", "mlruns"});
        Database database(Workspace::locate(box.workspace).database(), Database::Mode::Read);
        const auto metrics = MlflowRunTable(database).rowsOf(kRun).at(0).metrics;
        CHECK_EQUAL(metrics.size(), 1);
        CHECK_EQUAL(metrics.at(0).name, "layers/batch_norm/mean");
    }

    void aMetricFileThatIsCutAnywhereKeepsItsWholeLinesAndCatchesUp()
    {
        const Sandbox box;
        writeFileStore(box);
        std::mt19937 chance(1);
        std::string text;
        Json expected = Json::array();
        for (int step = 0; step < 200; ++step) {
            text += phrase("%1 %2 %3\r\n", 1000 + step, step * 0.5, step);
            expected.push_back({step, step * 0.5});
        }
        std::int64_t imported = 0;
        for (std::size_t size = 0; size < text.size();) {
            size = std::min(text.size(), size + 1 + chance() % 600);
            const std::string part = text.substr(0, size);
            box.write(kRunFolder + "/metrics/train/loss", "\xEF\xBB\xBF" + part);
            const Json results = box.json({"import", "mlruns"});
            imported += results.at(0).at("points").get<std::int64_t>();
            CHECK_EQUAL(imported, std::ranges::count(part, '\n'));
            CHECK_EQUAL(notesOf(results).find("is cut off") != std::string::npos, !part.ends_with('\n'));
        }
        CHECK_EQUAL(pointsOf(box, kRun, "script", "train/loss"), expected);
    }

    void foreignFilesGiveNotesAndLoseNoPoints()
    {
        const Sandbox box;
        box.write("private/key", "not for the workspace");
        writeFileStore(box, "file://" + box.path("private").native());
        box.write(kRunFolder + "/metrics/loss",
                  "1000 1 0\n2000 tensor(2.) 1\n3000 nan 2 iris set d1\n4000 -inf\n");
        box.write(kRunFolder + "/metrics/photo.png", std::string("\x89PNG\n\0\1\2", 8));
        box.write(kRunFolder + "/params/.DS_Store", "litter");
        box.write(kRunFolder + "/params/api_key", "abcdefghijkl");
        box.write(kRunFolder + "/artifacts/kept", "1");
        fs::create_symlink(box.path("private/key"), box.path(kRunFolder + "/artifacts/link"));
        const std::string torn(32, 'b');
        box.write("mlruns/7/" + torn + "/meta.yaml", "");
        box.write("mlruns/7/" + torn + "/metrics/loss", "5000 1 0\n7000 2 1\n");
        box.write("mlruns/models/far/meta.yaml", "name: far\n");
        box.write("mlruns/models/far/version-1/meta.yaml", "version: 1\nsource: s3://bucket/model\n");

        const std::string notes = notesOf(box.json({"import", "."}));
        for (const char* part :
             {"loss: line 2 is not a point", "photo.png: line 1 is not a point", "link is not a plain file",
              "meta.yaml is missing or damaged", "version 1 is left out"})
            CHECK_CONTAINS(notes, part);
        CHECK_EQUAL(pointsOf(box, kRun, "script", "loss"),
                    Json::parse(R"([[0, 1], [2, "NaN"], [0, "-Infinity"]])"));
        const Json run = box.json({"runs", "show", kRun});
        CHECK_EQUAL(run.at("all_params"), {{"api_key", "***"}});
        CHECK_EQUAL(keysOf(run.at("steps").at("script").at("files").get<Json::object_t>()),
                    Json::array({"kept"}));
        const Json unfinished = box.json({"runs", "show", torn});
        CHECK_EQUAL(Json({unfinished.at("state"), unfinished.at("started"), unfinished.at("ended")}),
                    {"failed", 5, 7});
        CHECK_CONTAINS(unfinished.at("reason"), "had not finished");
    }

    void aProjectsFolderGivesEachLoggersRunsOnce()
    {
        const Sandbox box;
        writeFileStore(box);
        for (const auto& folder : {kRunFolder + "/artifacts/logs", std::string("logs")})
            box.write(folder + "/events.out.tfevents.1.host", "");
        const Json results = box.json({"import", "."});
        CHECK_EQUAL(results.size(), 2);
        CHECK_EQUAL(Json({results[0].at("id"), results[1].at("name")}), {kRun, "logs"});
    }

    void aDatabaseThatIsCutOffKeepsThePointsBeforeTheCut()
    {
        const Sandbox box;
        // The tables of MLflow's first releases. The run has more points than one request takes.
        const Json count = box.python(R"py(
import sqlite3
with sqlite3.connect("whole.db") as store:
    store.executescript("""
        CREATE TABLE experiments (experiment_id, name); INSERT INTO experiments VALUES (0, 'Default');
        CREATE TABLE runs (run_uuid, experiment_id, status, start_time);
        CREATE TABLE metrics (key, value, timestamp, run_uuid, step);""")
    store.execute("INSERT INTO runs VALUES (?, 0, 'FINISHED', 1000)", ["a" * 32])
    store.executemany("INSERT INTO metrics VALUES ('loss', ?1, 1000 + ?1, ?2, ?1)", ((n, "a" * 32) for n in range(250_000)))
print(250_000)
)py");
        const std::string whole = readFile(box.path("whole.db"));
        box.write("mlflow.db", whole.substr(0, whole.size() - 100'001));
        const Json results = box.json({"import", "mlflow.db"});
        CHECK_CONTAINS(notesOf(results), "the table metrics cannot be read to its end");
        const int kept = results.at(0).at("points");
        QVERIFY(kept > 247'000 && kept < count);
        CHECK_EQUAL(box.json({"runs", "show", kRun}).at("steps").at("script").at("metrics"),
                    {{"loss", kept - 1}});
        CHECK_EQUAL(box.json({"import", "whole.db"}).at(0).at("points").get<int>() + kept, count);
    }
};

QTEST_GUILESS_MAIN(MlflowStoresTest)
#include "test_mlflow_stores.moc"
