#include "features/tracking/hypertune_file.h"
#include "support/sandbox.h"

#include <algorithm>

using namespace trainyard;

namespace {

// Each script reports, through its `report`, scores that peak in the middle and are greatest for rate 0.5.
constexpr auto kTraining = R"py(
parser = argparse.ArgumentParser()
parser.add_argument("--rate", type=float)
rate = parser.parse_args().rate
for step, share in enumerate([0.25, 1, 0.5]):
    report(step, share * rate)
)py";

Json tuned(const Sandbox& box, const fs::path& python, const std::string& script,
           const std::string& settings = {})
{
    box.write("fit.py", "import argparse, os\n" + script);
    box.runText(phrase(R"(steps:
  fit:
    uses: command
    code: fit.py
    run: [%1, fit.py]
    tune: {metric: score, goal: maximise, search: grid, parallel: 2, %2 space: {rate: [0.25, 0.5]}})",
                       jsonText(python.native()), settings));
    return box.json({"studies", "show", "latest"});
}

fs::path hypertunePython(const Sandbox& box)
{
    return fs::path(trimmed(box.execute(sourceFolder() / "packaging/setup.sh", {"python", "tuning"}).out)) /
           "bin/python";
}

} // namespace

class StudyReportsTest : public QObject {
    Q_OBJECT

private slots:
    void hypertuneReportsAreStoredOnceEach()
    {
        const Sandbox box;
        const std::string script = R"py(import hypertune
reporter = hypertune.HyperTune()
print("trial", reporter.trial_id)
def report(step, value):
    reporter.report_hyperparameter_tuning_metric("score", value)
)py";
        const Json study = tuned(box, hypertunePython(box), script + kTraining);
        CHECK_EQUAL(study["best"], Json{{"number", 2}, {"value", 0.25}, {"values", {{"rate", 0.5}}}});
        CHECK_EQUAL(study["trials"][1]["reports"], 3);
        CHECK_EQUAL(box.trainyard({"runs", "logs", "latest", "fit[2]"}).out, "trial 2\n");
        CHECK_EQUAL(
            tuned(box, hypertunePython(box), script + kTraining, "measurement: best,")["best"]["value"], 0.5);
    }

    void hypertuneIsFollowedPastItsHundredReportsAndThroughARestart()
    {
        Sandbox box;
        box.environment["HERE"] = box.path("");
        box.write("fit.py", R"py(import hypertune, os, time
reporter = hypertune.HyperTune()
for step in range(1, 181):
    reporter.report_hyperparameter_tuning_metric("score", float("nan") if step == 7 else step, step)
    while step == 90 and not os.path.exists(os.environ["HERE"] + "go"):
        time.sleep(0.02)
)py");
        box.runText(phrase("steps: {fit: {uses: command, code: fit.py, run: [%1, fit.py]}}",
                           jsonText(hypertunePython(box).native())),
                    {"--detach"});
        QVERIFY(eventually([&] { return box.json({"metrics", "latest", "fit", "score"}).size() == 90; }));
        box.killEngine();
        box.write("go", "");
        box.json({"runs", "wait", "latest"});
        const Json points = box.json({"metrics", "latest", "fit", "score"});
        CHECK_EQUAL(points.size(), 180);
        for (int step = 1; step <= 180; ++step)
            CHECK_EQUAL((Json{points[step - 1]["step"], points[step - 1]["value"]}),
                        Json{step, step == 7 ? Json("NaN") : Json(step)});
        CHECK_EQUAL(box.json({"metrics", "latest", "fit", "score", "--abandoned"}), Json::array());
    }

    void aHypertuneFileMayBeCaughtAtAnyByte()
    {
        const Sandbox box;
        HypertuneFile file(box.path("reports"), 0);
        Strings complaints;
        std::vector<double> values;
        std::string text;
        for (const char* line : {R"({"global_step": "0", "m": "1.5", "timestamp": 1700000000.000001})",
                                 R"({"global_step": "0", "m": "2e-05", "timestamp": 1700000000.000013})"}) {
            text.append(line).append("\n");
            for (std::size_t size = 0; size <= text.size(); ++size) {
                box.write("reports", text.substr(0, size));
                MetricBatch batch = file.read([&](const std::string& fault) { complaints.push_back(fault); });
                std::ranges::transform(batch.series["m"].points, std::back_inserter(values),
                                       &MetricPoint::value);
            }
        }
        CHECK_EQUAL(values, Json{1.5, 2e-5});
        QVERIFY(complaints.empty());
        box.write("reports", "[1]\n{\"timestamp\": 1800000000, \"m\": \"high\"}\n");
        QVERIFY(file.read([&](const std::string& fault) { complaints.push_back(fault); }).series.empty());
        CHECK_EQUAL(complaints.size(), 2);
    }

    void tensorBoardAndMlflowReportToo()
    {
        for (const std::string script : {R"py(import tensorboardX
def report(step, value):
    with tensorboardX.SummaryWriter(os.environ["AIP_TENSORBOARD_LOG_DIR"], filename_suffix=str(step)) as writer:
        writer.add_scalar("score", value, step)
)py",
                                         R"py(import mlflow
def report(step, value):
    mlflow.log_metric("score", value, step)
)py"}) {
            const Sandbox box;
            const Json study = tuned(box, box.testPython(), script + kTraining);
            CHECK_EQUAL(study["best"], Json{{"number", 2}, {"value", 0.25}, {"values", {{"rate", 0.5}}}});
        }
    }

    void aResultThatIsNotFiniteFailsItsTrial()
    {
        const Sandbox box;
        const Json study = tuned(box, "python3", R"py(import sys
print('{"score": %s}' % ("Infinity" if sys.argv[1] == "--rate=0.5" else 1), file=open(os.environ["TRAINYARD_METRICS"], "a")))py");
        CHECK_EQUAL(study["best"]["number"], 1);
        CHECK_EQUAL(study["trials"][1]["reason"], "its score is Infinity");
    }

    void builtInStepsAreJudgedByTheWeightsThatTheyKeep()
    {
        const Sandbox box;
        box.copySample("churn");
        const Json run = box.runText(R"(steps:
  load: {uses: table.read, with: {path: churn.csv}}
  split: {uses: table.split, inputs: {table: load.table}}
  network:
    uses: train.network
    inputs: {train: split.train, validation: split.validation}
    with: {target: churn, epochs: 3, batch_size: 256, hidden: [16]}
    tune: {metric: validation_accuracy, search: grid, parallel: 2, space: {learning_rate: [1e-7, 0.02]}}
  trees:
    uses: train.trees
    inputs: {train: split.train, validation: split.validation}
    with: {target: churn, rounds: 25, learning_rate: 0.8}
    tune: {trials: 2, space: {max_depth: {min: 4, max: 9}}}
  check: {uses: model.evaluate, inputs: {model: network.model, table: split.validation}}
  recheck: {uses: model.evaluate, inputs: {model: trees.model, table: split.validation}}
  register: {uses: model.register, inputs: {model: network.model}, with: {name: tuned}}
)");
        CHECK_EQUAL(run["reason"], "");
        const Json& steps = run["steps"];
        CHECK_EQUAL(steps["network"]["best_trial"]["values"], Json{{"learning_rate", 0.02}});
        CHECK_EQUAL(steps["network"]["outputs"], steps["network[2]"]["outputs"]);
        const auto gap = [](const Json& one, const Json& other) {
            return std::abs(one.get<double>() - other.get<double>());
        };
        QVERIFY(gap(steps["network"]["best_trial"]["value"], steps["check"]["metrics"]["accuracy"]) < 1e-6);
        QVERIFY(gap(steps["trees"]["best_trial"]["value"], steps["recheck"]["metrics"]["log_loss"]) < 1e-4);
        QVERIFY2(steps["trees"]["best_trial"]["value"] < steps["trees"]["metrics"]["validation_loss"],
                 "they overfit");
        CHECK_CONTAINS(box.trainyard({"lineage", "tuned@1"}).out, "network[2]");
    }
};

QTEST_GUILESS_MAIN(StudyReportsTest)
#include "test_study_reports.moc"
