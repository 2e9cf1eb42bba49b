#include "features/tracking/event_file.h"
#include "protocol/event_folders.h"
#include "support/tracking.h"

#include <random>

using namespace trainyard;

namespace {

void writeEvents(const Sandbox& box, const std::string& code)
{
    box.python("from tensorboardX import SummaryWriter\n" + code + "\nprint(0)");
}

std::pair<Json, Strings> readAll(EventFile& file)
{
    std::pair<Json, Strings> found{Json::array(), {}};
    while (auto piece = file.read()) {
        for (const auto& point : piece->batch.series["loss"].points)
            found.first.push_back(point.step);
        found.second.insert(found.second.end(), piece->faults.begin(), piece->faults.end());
    }
    return found;
}

} // namespace

class TensorBoardTest : public QObject {
    Q_OBJECT

private slots:
    void pytorchsWriterReachesTheRunInAllEncodings()
    {
        const Sandbox box;
        const Json run = box.runText(scriptPipeline(box, box.pytorchPython(), R"py(
import os, struct, torch
from tensorboard.compat.proto import summary_pb2 as pb, tensor_pb2
from torch.utils.tensorboard import SummaryWriter
writer = SummaryWriter(os.environ["AIP_TENSORBOARD_LOG_DIR"])
for step, value in enumerate([0.5, float("nan"), float("inf"), float("-inf"), 0.0]):
    writer.add_scalar("plain", value, step)
    writer.add_scalar("tensor", value, step, new_style=True)
    writer.add_scalar("double", value + 2**-40, step, new_style=True, double_precision=True)
    # As TensorFlow 2 writes it: in tensor_content, and with the plugin named only once.
    entry = pb.Summary.Value(tag="tf2", tensor=tensor_pb2.TensorProto(dtype=1, tensor_content=struct.pack("<f", value)))
    if step == 0:
        entry.metadata.plugin_data.plugin_name = "scalars"
    writer.file_writer.add_summary(pb.Summary(value=[entry]), step)
writer.add_scalars("both", {"a": 1, "b": 2}, 7)
writer.add_histogram("weights", torch.arange(9.0), 1)
writer.add_text("words", "hello", 1)
writer.add_image("large", torch.rand(3, 900, 900), 1)
writer.add_scalar("after", 3, 1)
writer.close()
)py"));
        const Json expected =
            Json::parse(R"([[0, 0.5], [1, "NaN"], [2, "Infinity"], [3, "-Infinity"], [4, 0]])");
        for (const auto* name : {"plain", "tensor", "tf2"})
            CHECK_EQUAL(pointsOf(box, run.at("id"), "train", name), expected);
        CHECK_EQUAL(run.at("steps").at("train").at("metrics"), {{"plain", 0},
                                                                {"tensor", 0},
                                                                {"tf2", 0},
                                                                {"double", 0x1p-40},
                                                                {"both_a/both", 1},
                                                                {"both_b/both", 2},
                                                                {"after", 3}});
    }

    void pointsArriveWhileTheScriptRunsAndARetryResumesTheCurve()
    {
        const Sandbox box;
        box.write("pipeline.yaml",
                  scriptPipeline(box, box.testPython(), R"py(
import os, time
from tensorboardX import SummaryWriter
first = os.environ["TRAINYARD_ATTEMPT"] == "1"
writer = SummaryWriter(os.environ["AIP_TENSORBOARD_LOG_DIR"], flush_secs=1)
for step in range(4) if first else range(2, 5):
    writer.add_scalar("loss", step + (0 if first else 10), step)
while not os.path.exists(os.environ["GO"]):
    time.sleep(0.02)
writer.close()
os._exit(1 if first else 0)
)py",
                                 phrase("retries: 1\n    env: {GO: %1}", jsonText(box.path("go").native()))));
        const Json id = box.run({"--detach"}).at("id");
        QVERIFY(eventually([&] { return pointsOf(box, id, "train", "loss").size() == 4; }));
        box.killEngine();
        box.write("go", "");
        CHECK_EQUAL(box.json({"runs", "wait", id}).at("state"), "succeeded");
        CHECK_EQUAL(pointsOf(box, id, "train", "loss"),
                    Json::parse("[[0,0], [1,1], [2,12], [3,13], [4,14]]"));
        CHECK_EQUAL(pointsOf(box, id, "train", "loss", {"--abandoned"}), Json::parse("[[2,2], [3,3]]"));
        CHECK_EQUAL(pointsOf(box, id, "train", "loss", {"--attempt", "1"}).size(), 4);
        const Json chart = clientOf(box)->callUntyped(
            {"POST",
             {"charts"},
             {},
             {{"abandoned", true}, {"curves", {{{"run", id}, {"step", "train"}, {"name", "loss"}}}}}});
        CHECK_EQUAL(chart.at("curves")[0].at("resumes"), Json::array({2}));
        CHECK_EQUAL(chart.at("curves")[0].at("abandoned").at("max"), {2, 3});
        const Json tiny = {
            {"from", 0}, {"to", 5e-324}, {"curves", {{{"run", id}, {"step", "train"}, {"name", "loss"}}}}};
        CHECK_CONTAINS(errorOf([&] { clientOf(box)->callUntyped({"POST", {"charts"}, {}, tiny}); }),
                       "too close together");
    }

    void aFileCutAtAnyByteLosesAndRepeatsNothing()
    {
        const Sandbox box;
        writeEvents(box, "with SummaryWriter('logs') as w:\n  for s in range(6): w.add_scalar('loss', s, s)");
        const std::string whole = readFile(eventFilesBelow(box.path("logs")).at(0));
        for (std::size_t cut = 0; cut <= whole.size(); ++cut) {
            EventFile file(box.write("growing", whole.substr(0, cut)), "", 0);
            auto [steps, faults] = readAll(file);
            box.write("growing", whole);
            for (const auto& step : readAll(file).first)
                steps.push_back(step);
            CHECK_EQUAL(steps, {0, 1, 2, 3, 4, 5});
            CHECK_EQUAL(faults, Strings());
        }
        std::mt19937 random(3);
        for (int round = 0; round < 300; ++round) {
            std::string damaged = whole;
            char& byte = damaged[random() % damaged.size()];
            byte = static_cast<char>(byte ^ static_cast<char>(1 + random() % 127));
            EventFile file(box.write("damaged", damaged), "", 0);
            const auto [steps, faults] = readAll(file);
            QVERIFY(steps.size() >= 5);
            CHECK_CONTAINS(join(faults), "damaged record");
        }
    }

    void importMakesARunOfEachFolderAndAddsOnlyWhatIsNew()
    {
        const Sandbox box;
        writeEvents(box, R"py(
with SummaryWriter("logs/é one", filename_suffix=".a") as w:
    for s in range(5):
        w.add_scalar("loss", s, s, walltime=1000 + s)
        w.add_scalar("rare", s, s, walltime=1000 + s)
with SummaryWriter("logs/two/seed") as w:
    w.add_scalar("loss", 9, 1)
)py");
        fs::create_directory_symlink("..", box.path("logs/up"));
        fs::create_directory_symlink("two", box.path("logs/latest"));
        fs::rename(box.path("logs/é one"), box.path("elsewhere"));
        fs::create_directory_symlink("../elsewhere", box.path("logs/é one"));
        const Json runs = box.json({"import", "logs"});
        CHECK_EQUAL(fieldOfEach(runs, "name"), {"two/seed", "é one"});
        CHECK_EQUAL(fieldOfEach(runs, "points"), {1, 10});
        const Json id = runs[1].at("id");
        const Json run = box.json({"runs", "show", id});
        CHECK_EQUAL(Json({run.at("state"), run.at("started"), run.at("ended")}), {"succeeded", 1000, 1004});

        writeEvents(box, "with SummaryWriter('logs/é one', purge_step=3, filename_suffix='.b') as w: "
                         "w.add_scalar('loss', 30, 3)");
        const Json again = box.json({"import", "logs/"});
        CHECK_EQUAL(fieldOfEach(again, "id"), fieldOfEach(runs, "id"));
        CHECK_EQUAL(fieldOfEach(again, "points"), {0, 1});
        CHECK_EQUAL(again[1].at("abandoned"), 4);
        CHECK_EQUAL(pointsOf(box, id, "script", "loss"), Json::parse("[[0,0], [1,1], [2,2], [3,30]]"));
        CHECK_EQUAL(pointsOf(box, id, "script", "rare", {"--abandoned"}), Json::parse("[[3,3], [4,4]]"));

        box.write("empty/notes.txt", "");
        for (const auto& [path, cause] :
             {std::pair("empty", "no TensorBoard event files"), std::pair("absent", "no folder"),
              std::pair("empty/notes.txt", "is a file")}) {
            const Finished refused = box.trainyard({"import", path});
            CHECK_EQUAL(refused.exitCode, 2);
            CHECK_CONTAINS(refused.err, cause);
        }
    }
};

QTEST_GUILESS_MAIN(TensorBoardTest)
#include "test_tensorboard.moc"
