#include "support/tracking.h"

#include <QRegularExpression>

#include <csignal>

using namespace trainyard;

namespace {

// A project with one of the scripts, in a terminal where its environment is active.
struct Project : Sandbox {
    explicit Project(const std::string& script)
    {
        static const fs::path frameworks =
            trimmed(execute(sourceFolder() / "packaging/setup.sh", {"conda", "tutorials"}).out);
        const fs::path programs = script == "sklearn" ? testPython().parent_path() : frameworks / "bin";
        environment["PATH"] = phrase("%1:%2", programs, environment["PATH"]);
        for (const auto* variable : {"HF_HUB_OFFLINE", "HF_HUB_DISABLE_TELEMETRY", "UV_OFFLINE"})
            environment[variable] = "1";
        fs::copy(sourceFolder() / "tests/tutorials/scripts" / script, path(""), fs::copy_options::recursive);
    }

    Json runCommand(const std::string& line) const
    {
        Strings arguments = split(line, ' ');
        arguments.insert(arguments.begin(), {"run", "--json"});
        return trainyard(arguments).json();
    }

    std::string logOf(const Json& run) const { return trainyard({"runs", "logs", run.at("id"), "main"}).out; }
    // The log, if it did not succeed.
    std::string outcomeOf(const Json& run) const
    {
        return run.at("state") == "succeeded" ? "succeeded" : plainText(run.at("reason")) + "\n" + logOf(run);
    }

    // How many files that are not empty, and whose path matches, can be copied out of the run.
    int keptFiles(const Json& run, const QString& pattern) const
    {
        const TemporaryPath copies(workspace.parent_path());
        trainyard({"runs", "files", run.at("id"), "main", "-o", copies.path()});
        const QRegularExpression wanted(QRegularExpression::anchoredPattern(pattern));
        int count = 0;
        for (const auto& file : fs::recursive_directory_iterator(copies.path())) {
            const auto name = QString::fromStdString(file.path().lexically_relative(copies.path()));
            count += static_cast<int>(file.is_regular_file() && file.file_size() > 0 &&
                                      wanted.match(name).hasMatch());
        }
        return count;
    }
};

} // namespace

// Scripts in the style of each framework's own tutorial, which know nothing of Trainyard.
class TutorialsTest : public QObject {
    Q_OBJECT

private slots:
    void aScriptKeepsItsModelAndShowsItsLoss_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("loss");
        QTest::addColumn<int>("points");
        QTest::addColumn<QStringList>("saidOnce");
        const auto row = [](const char* name, const char* script, const char* command, const char* model,
                            const char* loss, int points, const QStringList& saidOnce = {}) {
            QTest::newRow(name) << script << command << model << loss << points << saidOnce;
        };
        const QStringList twoRanks{"rank 0 of", "rank 0 of 2", "rank 1 of 2"};
        constexpr auto kCheckpoint = "lightning_logs/version_0/checkpoints/.*ckpt";
        row("PyTorch", "pytorch", "-- python train.py", "model.pth", "Loss/train", 10, {"Saved"});
        row("shell", "pytorch", "-- ./train.sh", "release/model.pth", "Loss/train", 4);
        row("uv", "pytorch", "-- uv run train.py --epochs 3", "model.pth", "Loss/train", 3);
        row("Lightning", "lightning", "-- python train.py", kCheckpoint, "train_loss", 16);
        row("Lightning on two devices", "lightning", "-- python train.py --devices 2", kCheckpoint,
            "train_loss", 8, {"MEMBER: 1/2", "MEMBER: 2/2"});
        row("Hydra", "hydra", "-- python train.py epochs=5", "outputs/[^/]+/[^/]+/model.pt", "loss", 5);
        row("torchrun", "torchrun", "-- torchrun --standalone --nproc-per-node 2 train.py", "model.pt",
            "loss", 5, twoRanks);
        row("torchrun with workers", "torchrun", "--workers 2 -- torchrun train.py", "model.pt", "loss", 5,
            twoRanks);
        row("accelerate", "accelerate", "-- accelerate launch train.py", "model.pt", "loss", 5,
            {"rank 0 of"});
        row("accelerate with workers", "accelerate", "--workers 2 -- accelerate launch train.py", "model.pt",
            "loss", 5, {"rank 0 of"});
        row("papermill", "notebook", "-- papermill train.ipynb out.ipynb", "model.pt", "loss", 5);
        row("notebook", "notebook", "-- train.ipynb", "model.pt", "loss", 5);
    }

    void aScriptKeepsItsModelAndShowsItsLoss()
    {
        QFETCH(QString, script);
        QFETCH(QString, command);
        QFETCH(QString, model);
        QFETCH(QString, loss);
        QFETCH(int, points);
        QFETCH(QStringList, saidOnce);
        const Project project(script.toStdString());
        const Json run = project.runCommand(command.toStdString());
        CHECK_EQUAL(project.outcomeOf(run), "succeeded");
        CHECK_EQUAL(project.keptFiles(run, model), 1);
        CHECK_EQUAL(pointsOf(project, run.at("id"), "main", loss.toStdString()).size(), points);
        const auto log = QString::fromStdString(project.logOf(run));
        for (const auto& words : saidOnce)
            QVERIFY2(log.count(words) == 1, qPrintable(words + " in " + log));
    }

    void aKilledTrainerResumesFromItsCheckpoint()
    {
        const Project project("transformers");
        const Json killed = project.runCommand("--detach -- python train.py");
        QRegularExpressionMatch busy;
        QVERIFY2(eventually([&] {
                     busy = QRegularExpression("process (\\d+) is busy")
                                .match(QString::fromStdString(project.logOf(killed)));
                     return busy.hasMatch() &&
                            pointsOf(project, killed.at("id"), "main", "train/loss").size() == 6;
                 }),
                 project.logOf(killed).c_str());
        ::kill(busy.captured(1).toInt(), SIGKILL);
        CHECK_EQUAL(project.json({"runs", "wait", killed.at("id")}).at("state"), "failed");
        CHECK_EQUAL(project.keptFiles(killed, "outputs/checkpoint-4/model.safetensors"), 1);

        const Json resumed = project.json({"runs", "retry", killed.at("id")});
        CHECK_EQUAL(project.outcomeOf(resumed), "succeeded");
        CHECK_EQUAL(project.keptFiles(resumed, "outputs/model.safetensors"), 1);
        Json steps = Json::array();
        for (const auto& point : pointsOf(project, resumed.at("id"), "main", "train/loss"))
            steps.push_back(point.at(0));
        CHECK_EQUAL(steps, {5, 6, 7, 8, 9, 10});
    }

    void autologReachesTheRunWhicheverStoreItUses()
    {
        const Project project("sklearn");
        for (const std::string store : {"", " sqlite:///mlflow.db"}) {
            const Json id = project.runCommand("-- python train.py" + store).at("id");
            const Json run = project.json({"runs", "show", "latest"});
            CHECK_EQUAL(run.at("id"), id);
            CHECK_EQUAL(project.outcomeOf(run), "succeeded");
            CHECK_EQUAL(pointsOf(project, id, "main", "training_log_loss").size(), 1);
            CHECK_EQUAL(run.at("all_params").at("best_C"), "1");
            if (store.empty())
                QVERIFY(run.at("steps").at("main").at("files").contains("model/MLmodel"));
            else
                CHECK_EQUAL(project.keptFiles(run, "mlruns/.*/artifacts/MLmodel"), 2);
        }
    }
};

QTEST_GUILESS_MAIN(TutorialsTest)
#include "test_tutorials.moc"
