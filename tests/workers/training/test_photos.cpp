#include "support/sandbox.h"

using namespace trainyard;

namespace {

constexpr auto kMakePhotos = R"(
import os, numpy as np
from PIL import Image
random = np.random.default_rng(0)
for part, count in ('training_set/training_set', 40), ('seg_test', 20):
    for label in 'dark', 'light':
        os.makedirs(f'photos/{part}/{label}')
        for number in range(count):
            pixels = random.integers(0, 150, (96, 128, 3), dtype='u1') + np.uint8(100 * (label == 'light'))
            Image.fromarray(pixels).save(f'photos/{part}/{label}/{number}.jpg', quality=95)
print(0))";

constexpr auto kTrainOnPhotos = R"(
params: {path: photos, size: 48}
steps:
  load: {uses: images.read, with: {path: "${{ params.path }}", size: "${{ params.size }}"}}
  split: {uses: table.split, inputs: {table: load.table}, with: {stratify: label}}
  train:
    uses: train.images
    inputs: {train: split.train, validation: split.validation}
    with: {layers: [conv 4, relu, global_pool], epochs: 25, batch_size: 16, learning_rate: 0.03, flip: true}
  evaluate: {uses: model.evaluate, inputs: {model: train.model, table: split.test}}
  keep: {uses: model.register, inputs: {model: train.model, evaluation: evaluate.evaluation}, with: {name: m}}
)";

// Each file once, however many links it has.
double bytesUnder(const Sandbox& box, const fs::path& folder)
{
    return box.python("import pathlib, sys\nfiles = [file.stat() for file in "
                      "pathlib.Path(sys.argv[1]).rglob('*') if file.is_file()]\n"
                      "print(sum({file.st_ino: file.st_size for file in files}.values()))",
                      {folder});
}

} // namespace

class PhotosTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    Json m_steps;

    std::string outputOf(const char* step, const char* port)
    {
        return m_steps[step]["outputs"][port]["path"];
    }

private slots:
    void initTestCase()
    {
        m_box.python(kMakePhotos);
        const Json run = m_box.runText(kTrainOnPhotos);
        CHECK_EQUAL(run["reason"], "");
        m_steps = run["steps"];
    }

    void partsOfADataSetAreNotItsClasses()
    {
        const Json table = m_box.table(outputOf("load", "table") + "/rows.parquet");
        CHECK_EQUAL(Json::array({std::ranges::count(table["label"], "dark"),
                                 std::ranges::count(table["part"], "test")}),
                    Json::array({60, 40}));
        CHECK_EQUAL(m_steps["evaluate"]["metrics"]["accuracy"], 1);
    }

    void photosAreStoredOnce()
    {
        const double ratio =
            bytesUnder(m_box, m_box.workspace / "artifacts") / bytesUnder(m_box, m_box.path("photos"));
        QVERIFY2(ratio > 1 && ratio < 1.1, toText(ratio).c_str());
    }

    void aFileAndItsRowGiveOnePrediction()
    {
        const auto lastCell = [](const std::string& line) {
            return parseNumber(split(line, ',').back()).value_or(-1);
        };
        const Strings rows =
            split(trimmed(m_box.trainyard({"predict", "m@1", outputOf("split", "test")}).out), '\n');
        CHECK_EQUAL(rows.size(), 19);
        const std::string alone = m_box.trainyard({"predict", "m@1", "photos/" + split(rows[1], ',')[0]}).out;
        QVERIFY(lastCell(rows[1]) >= 0 &&
                std::abs(lastCell(rows[1]) - lastCell(std::string(trimmed(alone)))) < 1e-5);
        CHECK_CONTAINS(m_box.trainyard({"predict", "m@1", outputOf("split", "test") + "/rows.parquet"}).err,
                       "not beside the table");
        CHECK_CONTAINS(
            jsonText(m_box.json({"models", "evaluate", "m@1", outputOf("load", "table")})["warnings"]),
            "102 of the 120 test rows also occur");
        QCOMPARE(m_box.trainyard({"models", "export", "m@1", "--samples", "2", "-o", "m.tar.gz"}).exitCode,
                 0);
    }

    void aQueryTakesItsImagesAlongAndOwnCodeGetsPixels()
    {
        const std::string reading = R"(steps:
  load: {uses: images.read, with: {path: photos, size: 48}}
  some: {uses: table.sql, inputs: {t: load.table}, with: {query: "SELECT image AS photo FROM t WHERE part = 'test'"}}
)";
        const fs::path some = plainText(m_box.runText(reading)["steps"]["some"]["outputs"]["table"]["path"]);
        CHECK_EQUAL(std::distance(fs::directory_iterator(some / "_images"), {}), 40);
        const Json run = m_box.runText(
            reading +
            R"(  own: {uses: command, inputs: {rows: some.table}, run: [test, -f, "${{ inputs.rows }}"]})");
        CHECK_EQUAL(run["state"], "succeeded");
        CHECK_CONTAINS(m_box.table(run["steps"]["some"]["outputs"]["table"]["path"])["photo"][0], "P6");
    }

    void sixteenBitFilesAreScaledByTheBitsInUse()
    {
        m_box.python(R"(
import os, numpy as np
from PIL import Image
random = np.random.default_rng(0)
for label, level in ('dark', 100), ('light', 2500):
    os.makedirs(f'scans/{label}')
    for number in range(60):
        Image.fromarray(random.integers(level, level + 800, (16, 16), dtype='u2')).save(f'scans/{label}/{number}.png')
print(0))");
        const Json run = m_box.runText(kTrainOnPhotos, {"-p", "path=scans", "-p", "size=16"});
        CHECK_EQUAL(run["steps"]["evaluate"]["metrics"]["accuracy"], 1);
        CHECK_CONTAINS(m_box.trainyard({"runs", "logs", "latest", "load"}).out, "4095 is white");
        // By itself, this file would be scaled until it looked light.
        CHECK_CONTAINS(m_box.trainyard({"predict", "m@2", "scans/dark/0.png"}).out, ".png,dark,");
    }
};

QTEST_GUILESS_MAIN(PhotosTest)
#include "test_photos.moc"
