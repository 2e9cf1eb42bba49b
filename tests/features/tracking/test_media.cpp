#include "base/content/digest.h"
#include "support/loggers.h"

using namespace trainyard;
using enum api::MediaKind;

namespace {

constexpr auto kEventsScript = R"py(
import numpy as np
from tensorboardX import SummaryWriter
from tensorboardX.proto import summary_pb2 as pb, tensor_pb2
with SummaryWriter("logs") as writer:
    for step in (0, 5):
        writer.add_image("noise", np.random.default_rng(step).random((3, 120, 120)), step)
        writer.add_text("words", f"<b>step {step}</b>", step)
        writer.add_histogram("weights", np.array([1.0, 2, 2, 3]), step, bins=2)
        writer.add_audio("sound", np.zeros(80), step, sample_rate=8000)
    # As TensorFlow 2 writes them.
    def tensor(tag, plugin, **fields):
        value = pb.Summary.Value(tag=tag, tensor=tensor_pb2.TensorProto(**fields))
        value.metadata.plugin_data.plugin_name = plugin
        writer.file_writer.add_summary(pb.Summary(value=[value]), 7)
    tensor("batch", "images", dtype=7, string_val=[b"1", b"1", b"GIF89a one", b"GIF89a two"])
    tensor("bins", "histograms", dtype=2, tensor_content=np.array([0.0, 1, 4, 1, 2, 6]).tobytes())
)py";

const auto kEventsMedia = R"({"noise image": [0, 5], "words text": [0, 5], "weights histogram": [0, 5],
                              "sound audio": [0, 5], "batch image": [7], "bins histogram": [7]})";

} // namespace

class MediaTest : public QObject {
    Q_OBJECT

private slots:
    void tensorBoardsMediaAreReadLiveAndImported()
    {
        const Sandbox box;
        const Json id = box.runText(scriptPipeline(box, loggersPython(box), kEventsScript)).at("id");
        CHECK_EQUAL(mediaOf(box, id), Json::parse(kEventsMedia));
        CHECK_EQUAL(mediaItemsOf(box, {id, "train", "words", Text, 4}).at(0).at("text"), "<b>step 0</b>");
        const Json weights = mediaItemsOf(box, {id, "train", "weights", Histogram}).at(0).at("histogram");
        CHECK_EQUAL(weights, Json::parse(R"({"edges": [1, 1, 2, 3], "counts": [0, 1, 3]})"));
        CHECK_EQUAL(mediaItemsOf(box, {id, "train", "bins", Histogram}).at(0).at("histogram"),
                    Json::parse(R"({"edges": [0, 1, 2], "counts": [4, 6]})"));
        CHECK_EQUAL(mediaItemsOf(box, {id, "train", "batch", Image, 6}), Json::array());
        const Json copied = box.json({"runs", "media", id, "--name", "batch", "-o", "out"});
        CHECK_EQUAL(copied, Strings{"out/train-batch-7-1.gif", "out/train-batch-7-2.gif"});
        CHECK_EQUAL(readFile(box.path(copied.at(1))), "GIF89a two");
        CHECK_CONTAINS(box.trainyard({"runs", "media", id, "--name", "noize"}).err, "Did you mean 'noise'?");

        box.trainyard({"runs", "files", id, "train", "-o", "files"});
        box.trainyard({"import", "files"});
        const Json imported = box.json({"import", "files"}).at(0).at("id");
        CHECK_EQUAL(mediaOf(box, imported), Json::parse(kEventsMedia));
        CHECK_EQUAL(mediaItemsOf(box, {imported, "script", "noise", Image}),
                    mediaItemsOf(box, {id, "train", "noise", Image}));
    }

    void mediaOutliveCollectionAndGoWithTheirRun()
    {
        const Sandbox box;
        const Json id = box.runText(scriptPipeline(box, loggersPython(box), kEventsScript)).at("id");
        const std::string digest = mediaItemsOf(box, {id, "train", "noise", Image}).at(0).at("digest");
        const fs::path stored = box.workspace / "artifacts" / digest.substr(0, 2) / digest;
        const auto collect = [&] { return box.trainyard({"gc", "--older-than", "0", "--yes"}).exitCode; };
        CHECK_EQUAL(collect(), 0);
        CHECK_EQUAL(
            digestOfFile(box.path(box.json({"runs", "media", id, "--name", "noise", "-o", "out"}).at(0))),
            digest);
        CHECK_EQUAL(box.trainyard({"verify"}).exitCode, 0);
        fs::rename(stored, box.path("away"));
        const Finished damaged = box.trainyard({"verify"});
        CHECK_CONTAINS(damaged.out + damaged.err, "the media noise");
        fs::rename(box.path("away"), stored);
        box.trainyard({"runs", "delete", id});
        CHECK_EQUAL(collect(), 0);
        QVERIFY(!fs::exists(stored));
    }

    void mlflowsFilesAreMedia_data()
    {
        QTest::addColumn<QString>("store");
        QTest::newRow("the engine") << "";
        QTest::newRow("its own store") << "sqlite:///mlflow.db";
    }

    void mlflowsFilesAreMedia()
    {
        QFETCH(QString, store);
        Sandbox box;
        box.environment["STORE"] = store.toStdString();
        const Json run = box.runText(scriptPipeline(box, box.testPython(), R"py(
import os, wave
if os.environ["STORE"]:
    os.environ["MLFLOW_TRACKING_URI"] = os.environ["STORE"]
import mlflow, numpy as np
from matplotlib.figure import Figure
with mlflow.start_run():
    for step in (2, 10):
        mlflow.log_image(np.full((4, 4, 3), step, "uint8"), key="val/sample", step=step, synchronous=True)
        mlflow.log_text(f"epoch {step}", f"notes/epoch_{step}.txt")
    mlflow.log_table({"x": [1, 2], "y": ["a", None]}, "rows.json")
    mlflow.log_dict({"columns": 3}, "settings.json")
    mlflow.log_figure(Figure(), "top5.png")
    with wave.open("sound.wav", "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(80))
    mlflow.log_artifact("sound.wav")
    for name in ("MLmodel", "requirements.txt"):
        mlflow.log_text("", f"model/{name}")
)py"));
        const Json& id = run.at("id");
        CHECK_EQUAL(mediaOf(box, id),
                    Json::parse(R"({"val/sample image": [2, 10], "notes/epoch_*.txt text": [2, 10],
            "rows.json table": [0], "settings.json text": [0], "top5.png image": [0], "sound.wav audio": [0]})"));
        CHECK_EQUAL(fieldOfEach(mediaItemsOf(box, {id, "train", "notes/epoch_*.txt", Text, 9}), "text"),
                    Strings{"epoch 2"});
        CHECK_EQUAL(mediaItemsOf(box, {id, "train", "rows.json", Table}).at(0).at("table"),
                    Json::parse(R"({"columns": ["x", "y"], "rows": [["1", "a"], ["2", ""]], "total": 2})"));
    }
};

QTEST_GUILESS_MAIN(MediaTest)
#include "test_media.moc"
