#include "workers/training/ranks.h"
#include "workers/training/reference.h"

using namespace trainyard;

namespace {

// Noisy 12×10 pictures, brighter in the left or in the right half.
constexpr auto kMakeFiles = R"(
import gzip, os, struct, numpy as np
from PIL import Image
random = np.random.default_rng(0)
labels = np.arange(120, dtype='u1') % 2
images = random.integers(0, 100, (120, 10, 12), dtype='u1')
for number, (image, label) in enumerate(zip(images, labels)):
    image[:, 6 * label:][:, :6] += 100
    folder = 'pictures/' + ['left', 'right'][label]
    os.makedirs(folder, exist_ok=True)
    Image.fromarray(image).save(f'{folder}/{number:03}.png')
idx = lambda array: struct.pack(f'>HBB{array.ndim}I', 0, 8, array.ndim, *array.shape) + array.tobytes()
open('images.gz', 'wb').write(gzip.compress(idx(images)))
open('images.idx', 'wb').write(idx(images))
open('labels.idx', 'wb').write(idx(labels))
open('few.idx', 'wb').write(idx(labels[:7]))
print(0))";

} // namespace

class ImagesTest : public QObject {
    Q_OBJECT

    Ranks read(const std::string& options) const
    {
        return {m_box, jobFor(m_box, "images.read", options, {})};
    }

    WorkerJob training(const std::string& options) const
    {
        return jobFor(m_box, "train.images", options, {{"train", "pictures.parquet"}});
    }

    Sandbox m_box;

private slots:
    void initTestCase()
    {
        m_box.python(kMakeFiles);
        for (const auto* litter : {"pictures/.DS_Store", "pictures/left/._000.png", "pictures/left/Thumbs.db",
                                   "pictures/notes.txt"})
            m_box.write(litter, "not an image");
        Ranks folder = read("path: pictures");
        CHECK_EQUAL(folder.failure(), "");
        CHECK_CONTAINS(folder.log(), "warning: 1 files are not images and are left out: notes.txt");
        fs::copy(folder.output(), m_box.path("pictures.parquet"));
    }

    void aFolderAndIdxFilesGiveTheSameImages()
    {
        Ranks idx = read("path: images.gz, labels: labels.idx, classes: [left, right]");
        CHECK_EQUAL(idx.failure(), "");
        const Json fromIdx = m_box.table(idx.output().native());
        const Json fromFolder = m_box.table("pictures.parquet");
        CHECK_EQUAL(fromFolder["file"].size(), 120);
        CHECK_EQUAL(fromFolder["file"][60], "right/001.png");
        for (std::size_t row = 0; row < 120; ++row) {
            for (const auto* column : {"label", "image"})
                CHECK_EQUAL(fromFolder[column][row / 2 + row % 2 * 60], fromIdx[column][row]);
        }
    }

    void aPreviewGivesAnImagesSizeInPlaceOfItsBytes()
    {
        for (const auto* view : {"preview.rows", "preview.columns"}) {
            const WorkerJob job{view,
                                {{"limit", 1}, {"offset", 0}},
                                {{"table", {m_box.path("pictures.parquet")}}},
                                {},
                                {{"json", m_box.path(view)}}};
            const Sandbox scratch;
            scratch.write("job.json", jsonText(job.toJson()));
            CHECK_EQUAL(scratch.execute(siblingProgram("trainyard-table"), {"job.json"}).err, "");
            CHECK_CONTAINS(readFile(m_box.path(view)), "\"133 bytes\"");
        }
    }

    void picturesLookAsTheyDoInAViewer()
    {
        m_box.python(R"(
import os, numpy as np
from PIL import Image
os.makedirs('mixed')
y, x = np.mgrid[:32, :48]
picture = Image.fromarray(np.dstack([5 * x, 7 * y, 0 * x + 90]).astype('u1'))
for orientation in range(1, 9):
    exif = Image.Exif()
    exif[0x0112] = orientation
    picture.save(f'mixed/turned {orientation}.JPG', exif=exif, quality=95)
picture.save('mixed/progressive.jpeg', progressive=True, quality=95)
picture.convert('CMYK').save('mixed/print.jpg', quality=95)
picture.convert('L').save('mixed/grey é.png')
picture.quantize().save('mixed/palette.gif')
picture.resize((300, 100)).save('mixed/large.bmp')
picture.putalpha(Image.fromarray((5 * x).astype('u1')))
picture.save('mixed/transparent.png')
print(0))");
        Ranks mixed = read("path: mixed, size: [20, 16], pixels: true");
        CHECK_EQUAL(mixed.failure(), "");
        const Json errors = m_box.python(R"(
import io, json, sys, numpy as np, pyarrow.parquet as pq
from PIL import Image, ImageOps
errors = {}
for row in pq.ParquetFile(sys.argv[1]).read().to_pylist():
    shown = ImageOps.exif_transpose(Image.open('mixed/' + row['file'])).convert('RGBA')
    shown = Image.alpha_composite(Image.new('RGBA', shown.size, 'white'), shown).convert('RGB').resize((20, 16))
    errors[row['file']] = np.abs(np.array(shown, float) - np.array(Image.open(io.BytesIO(row['image'])))).mean()
print(json.dumps(errors)))",
                                         {mixed.output()});
        CHECK_EQUAL(errors.size(), 14);
        QVERIFY2(std::ranges::all_of(errors, [](double error) { return error < 2; }),
                 jsonText(errors).c_str());
        CHECK_CONTAINS(read("path: mixed").failure(), "Set `size`");

        for (const std::string name : {"turned 1.JPG", "palette.gif", "large.bmp"}) {
            const std::string whole = readFile(m_box.path("mixed/" + name));
            m_box.write("cut", whole.substr(0, whole.size() - 40));
            CHECK_CONTAINS(read("path: cut").failure(), "cut is damaged");
        }
    }

    void filesThatCannotBeReadAreNamed()
    {
        const std::string png = readFile(m_box.path("pictures/left/000.png"));
        m_box.write("broken/a/cut.png", png.substr(0, 80));
        m_box.write("newer/a/photo.heic", "");
        m_box.write("parts/train/1.png", png);
        m_box.write("stray/1.png", png);
        m_box.write("stray/a/2.png", png);
        m_box.write("cut.idx", readFile(m_box.path("images.idx")).substr(0, 5000));
        m_box.write("cut.gz", readFile(m_box.path("images.gz")).substr(0, 5000));
        for (const auto& [options, message] :
             {std::pair("path: broken", "a/cut.png is damaged"),
              {"path: newer", "a/photo.heic is in a format"},
              {"path: parts", "'train' looks like a part of a data set"},
              {"path: stray", "1.png lies beside"},
              {"path: cut.idx", "cut.idx ends before"},
              {"path: cut.gz", "cut.gz"},
              {"path: labels.idx", "holds labels, not images"},
              {"path: images.gz, labels: few.idx", "120 images, but few.idx has 7 labels"},
              {"path: images.gz, labels: labels.idx, classes: [one]", "has the label 1"}}) {
            Ranks reader = read(options);
            QCOMPARE(reader.exitCode(0), kWorkerBadInputExit);
            CHECK_CONTAINS(reader.log(), message);
        }
    }

    void everyKindOfLayerFollowsPyTorch()
    {
        WorkerJob job = training(
            "optimiser: sgd, learning_rate: 0.05, epochs: 5, batch_size: 120, layers: [conv 6 kernel=5, "
            "batch_norm, relu, max_pool, residual 6, residual 8 stride=2, conv 4 stride=2, gelu, "
            "global_pool, dense 5]");
        Ranks trained(m_box, job);
        job.with["learning_rate"] = 0;
        Ranks initial(m_box, job);
        CHECK_EQUAL(initial.failure() + trained.failure(), "");
        const Json reference = withPyTorch(m_box, "follow", {initial.folder(), trained.folder()});
        QVERIFY2(reference["difference"] < 1e-4, jsonText(reference).c_str());
        QVERIFY(largestDifference(trained.weightsFile(), initial.weightsFile()) > 0.01);
    }

    void augmentationDoesNotDependOnTheWorkers()
    {
        const std::string options =
            "optimiser: sgd, learning_rate: 0.05, epochs: 5, batch_size: 35, layers: [conv 4, gelu]";
        Ranks plain(m_box, training(options));
        Ranks shifted(m_box, training(options + ", shift: 1"));
        Ranks alone(m_box, training(options + ", flip: true, shift: 1"));
        QVERIFY(
            largestDifference(Ranks(m_box, training(options + ", flip: true, shift: 1"), {3}).weightsFile(),
                              alone.weightsFile()) < 1e-5);
        QVERIFY(largestDifference(shifted.weightsFile(), plain.weightsFile()) > 1e-3);
        // A mirror swaps the classes, and a small shift does not.
        QVERIFY(alone.series("loss").at(20) > 0.5);
        QVERIFY(shifted.series("loss").at(20) < 0.1);
    }

    void aPipelineRegistersAModelThatPredictsFromPictures()
    {
        const Json steps = m_box.runText(R"(steps:
  fetch: {uses: command, code: [pictures/], outputs: {all: folder}, run: [cp, -r, pictures/., "${{ outputs.all }}"]}
  load: {uses: images.read, inputs: {file: fetch.all}}
  split: {uses: table.split, inputs: {table: load.table}, with: {stratify: label}}
  train: {uses: train.images, inputs: {train: split.train, validation: split.validation}, with: {batch_size: 16}, compute: {workers: 2}}
  evaluate: {uses: model.evaluate, inputs: {model: train.model, table: split.test}}
  register: {uses: model.register, inputs: {model: train.model, evaluation: evaluate.evaluation}, with: {name: sides}})")
                               ["steps"];
        CHECK_EQUAL(steps["evaluate"]["metrics"]["accuracy"], 1);
        m_box.python("from PIL import Image\nImage.open('pictures/right/001.png').resize((50, "
                     "50)).convert('RGB').save('asked.jpg')\nprint(0)");
        for (const auto& [file, start] :
             {std::pair("asked.jpg", "file,prediction,probability_left,probability_right\nasked.jpg,right,"),
              {"images.gz", "\n119,right,"},
              {"pictures.parquet", "\nleft/000.png,left,left,"}}) {
            const Finished result = m_box.trainyard({"predict", "sides", file});
            CHECK_CONTAINS(result.out + result.err, start);
        }
        CHECK_CONTAINS(m_box.trainyard({"predict", "sides", "pipeline.yaml"}).err, "is not a PNG");
    }

    void aModuleIsFineTuned()
    {
        withPyTorch(m_box, "save_modules", {});
        Ranks tuned(
            m_box,
            training("module: features.pt, freeze: '0', epochs: 4, batch_size: 17, learning_rate: 0.01"),
            {2});
        CHECK_EQUAL(tuned.failure(), "");
        CHECK_EQUAL(withPyTorch(m_box, "changed_in_module", {tuned.output()}),
                    Strings{"2.bias", "2.weight", "3.bias", "3.num_batches_tracked", "3.running_mean",
                            "3.running_var", "3.weight"});
        const auto accuracy = [&](const Ranks& ranks, const std::string& table) {
            const WorkerJob job{.uses = "model.evaluate",
                                .inputs = {{"model", {ranks.output()}}, {"table", {m_box.path(table)}}}};
            return Ranks(m_box, job).result()["metrics"]["accuracy"];
        };
        CHECK_EQUAL(accuracy(tuned, "pictures.parquet"), 1);

        // One whose output fits the classes gets no layer added.
        writeExamples(m_box, {{"rows", 300}});
        Ranks whole(m_box, jobFor(m_box, "train.network",
                                  "module: whole.pt, target: kind, ignore: price, learning_rate: 0.02",
                                  {{"train", "rows.parquet"}}));
        QVERIFY(whole.weightsFile().find("layers.") == std::string::npos);
        QVERIFY(accuracy(whole, "rows.parquet") > 0.85);

        for (const auto& [options, message] :
             {std::pair("module: state.pt", "state.pt is not a TorchScript module"),
              {"module: whole.pt", "inputs of the shape [1,10,12]"},
              {"module: features.pt, freeze: body", "`freeze` names 'body'"}})
            CHECK_CONTAINS(Ranks(m_box, training(options)).failure(), message);
    }
};

QTEST_GUILESS_MAIN(ImagesTest)
#include "test_images.moc"
