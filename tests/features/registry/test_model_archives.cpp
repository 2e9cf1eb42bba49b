#include "support/tracking.h"

#include <random>

using namespace trainyard;

namespace {

constexpr auto kPipeline = R"(params: {target: kind}
steps:
  load: {uses: table.read, with: {path: rows.csv, missing: ["?"]}}
  split: {uses: table.split, inputs: {table: load.table}, with: {train: 0.6, validation: 0.2, test: 0.2, seed: 1}}
  train: {uses: %1, inputs: {train: split.train, validation: split.validation}, with: {target: "${{ params.target }}"}}
  evaluate: {uses: model.evaluate, inputs: {model: train.model, table: split.test}}
  register:
    uses: model.register
    inputs: {model: train.model, evaluation: evaluate.evaluation}
    with: {name: m, aliases: [champion], description: "<b>Bold</b> | claims", labels: [team=growth]}
)";

// With missing values, an outlier and a category.
std::string rowsText()
{
    std::mt19937 random(1);
    std::normal_distribution<double> normal;
    std::string text = "x,colour,size,kind\n";
    for (int row = 0; row < 400; ++row) {
        const double x = normal(random);
        text += phrase("%1,%2,%3,%4\n", row % 9 == 0 ? "?" : numberText(row % 31 == 0 ? x * 40 : x),
                       Strings{"red", "green", "?"}[random() % 3], 3 * x + normal(random),
                       x > 0 ? "high" : "low");
    }
    return text;
}

// Runs Python's own archive modules in the sandbox.
void script(const Sandbox& box, const std::string& code)
{
    const Finished finished = box.execute("python3", {"-c", "import io, json, os, shutil, tarfile\n" + code});
    CHECK_EQUAL(finished.exitCode == 0 ? "" : finished.err, "");
}

} // namespace

class ModelArchivesTest : public QObject {
    Q_OBJECT

private slots:
    void pythonAndAnotherWorkspacePredictTheSame_data()
    {
        QTest::addColumn<QString>("learner");
        QTest::addColumn<QString>("target");
        QTest::newRow("network, classes") << "train.network" << "kind";
        QTest::newRow("network, numbers") << "train.network" << "size";
        QTest::newRow("trees, classes") << "train.trees" << "kind";
    }

    void pythonAndAnotherWorkspacePredictTheSame()
    {
        QFETCH(QString, learner);
        QFETCH(QString, target);
        const Sandbox box;
        box.write("rows.csv", rowsText());
        const std::string pipeline = phrase(kPipeline, learner.toStdString());
        CHECK_EQUAL(box.runText(pipeline, {"-p", "target=" + target.toStdString()})["state"], "succeeded");
        CHECK_EQUAL(box.json({"models", "export", "m@champion", "--samples", "60"}),
                    {{"model", "m@1"}, {"output", "m-1.tar.gz"}});

        const Finished sums =
            box.execute("sh", {"-c", "tar xf m-1.tar.gz && cd m-1 && sha256sum --check SHA256SUMS"});
        CHECK_EQUAL(sums.exitCode, 0);
        CHECK_CONTAINS(sums.out, "evaluations/1/predictions.parquet: OK");
        CHECK_EQUAL(readFile(box.path("m-1/pipeline/pipeline.yaml")), pipeline);
        const std::string card = readFile(box.path("m-1/MODEL_CARD.md"));
        for (const auto* part : {"\\<b\\>Bold\\</b\\> \\| claims", "| colour | text |", "| rows.csv |"})
            CHECK_CONTAINS(card, part);
        const fs::path python =
            trimmed(box.execute(sourceFolder() / "packaging/setup.sh", {"python", "export"}).out);
        const Finished loaded = box.execute(
            python / "bin/python", {sourceFolder() / "tests/features/registry/load_export.py", "m-1"});
        CHECK_EQUAL(loaded.err, "");
        CHECK_EQUAL(loaded.json()["rows"], 60);
        QVERIFY2(loaded.json()["error"] < 1e-6 && loaded.json()["spread"] > 0.01, loaded.out.c_str());

        const Sandbox other;
        const Json before = box.json({"models", "show", "m"});
        other.json({"models", "import", box.path("m-1.tar.gz"), "--name", "copy"});
        const Json after = other.json({"models", "show", "copy"});
        for (const auto* field : {"digest", "metrics", "evaluations", "schema", "labels", "description"})
            CHECK_EQUAL(member(after, field), before[field]);
        CHECK_EQUAL(after["aliases"], Strings{"default"});
        CHECK_CONTAINS(box.trainyard({"predict", "m", "rows.csv"}).out, ",prediction");
        CHECK_EQUAL(other.trainyard({"predict", "copy", box.path("rows.csv")}).out,
                    box.trainyard({"predict", "m", "rows.csv"}).out);
        CHECK_EQUAL(fieldOfEach(other.json({"lineage", "copy"}), "step"),
                    fieldOfEach(box.json({"lineage", "m"}), "step"));
        CHECK_EQUAL(other.json({"lineage", box.path("rows.csv"), "--models"}).size(), 1);
        other.json({"models", "export", "copy"});
        QVERIFY(other.execute("tar", {"tf", "copy-1.tar.gz"}).out.find("samples/") == std::string::npos);
        other.json({"models", "export", "copy", "--samples", "20"});
        CHECK_CONTAINS(other.execute("tar", {"tf", "copy-1.tar.gz"}).out, "copy-1/samples/predictions.csv");
    }

    void aRepackedArchiveImportsAndADamagedOneChangesNothing()
    {
        Sandbox box;
        box.environment["LC_ALL"] = "C";
        box.write("made/é 1/weights", "weights");
        fs::permissions(box.write("made/serve", "#!/bin/sh"), fs::perms::owner_all);
        const Json original = box.json({"models", "register", "m", "made"});
        box.json({"models", "export", "m", "-o", "whole.tar.gz"});
        script(box, R"py(
shutil.unpack_archive("whole.tar.gz")
open("m-1/model/.DS_Store", "w").close()
shutil.make_archive("again", "zip", "m-1")
shutil.make_archive("again", "tar", ".", "m-1")
def pack(name, change):
    with tarfile.open(name, "w") as archive:
        archive.add("m-1")
        entry = tarfile.TarInfo("m-1/extra")
        for field, value in change.items():
            setattr(entry, field, value)
        archive.addfile(entry)
pack("parent", {"name": "m-1/../../../../escaped"})
pack("absolute", {"name": os.path.abspath("escaped")})
pack("link", {"type": tarfile.SYMTYPE, "linkname": os.getcwd()})
pack("hard", {"type": tarfile.LNKTYPE, "linkname": os.path.abspath("whole.tar.gz")})
pack("twice", {"name": "m-1/manifest.json"})
manifest = json.load(open("m-1/manifest.json"))
def restate(name, /, **fields):
    json.dump({**manifest, **fields}, open("m-1/manifest.json", "w"))
    pack(name, {})
restate("newer", format=3)
restate("listed", model={**manifest["model"], "entries": [{"path": "../../../../../token", "digest": "0" * 64}]})
restate("fewer", model={**manifest["model"], "entries": manifest["model"]["entries"][:1]})
restate("named", name="../x")
restate("typed", evaluations=[3])
open("m-1/model/serve", "a").write("!")
restate("changed")
os.remove("m-1/model/serve")
restate("lacking")
open("cut", "wb").write(open("whole.tar.gz", "rb").read()[:300])
open("text", "w").write("weights")
huge = tarfile.TarInfo("huge")
huge.size = 1 << 58
open("huge", "wb").write(huge.tobuf(tarfile.GNU_FORMAT) + bytes(4096))
)py");
        for (const std::string file : {"again.zip", "again.tar"})
            CHECK_EQUAL(member(box.json({"models", "import", file}), "digest"), original["digest"]);
        const std::map<std::string, std::string> faults = {{"parent", "outside its folder"},
                                                           {"absolute", "outside its folder"},
                                                           {"link", "neither a plain file"},
                                                           {"hard", "neither a plain file"},
                                                           {"twice", "clashes"},
                                                           {"newer", "newer Trainyard"},
                                                           {"listed", "malformed entry"},
                                                           {"fewer", "list of the files"},
                                                           {"named", "cannot be a name"},
                                                           {"typed", "malformed"},
                                                           {"changed", "model/serve has been changed"},
                                                           {"lacking", "lacks model/serve"},
                                                           {"cut", "damaged"},
                                                           {"text", "not an archive"},
                                                           {"huge", "room for"},
                                                           {"absent", "absent"},
                                                           {"made", "is a folder"}};
        for (const auto& [file, message] : faults) {
            const Finished refused = box.trainyard({"models", "import", file});
            CHECK_CONTAINS(refused.err, message);
            CHECK_EQUAL(refused.exitCode, 2);
        }
        CHECK_EQUAL(box.json({"models", "list"}).size(), 1);
        QVERIFY(!fs::exists(box.path("escaped")) && !fs::exists(box.workspace / "escaped"));
        QVERIFY(eventually([&] { return fs::is_empty(box.workspace / "scratch"); }));
    }

    void credentialsAndRowsStayOutUnlessAskedFor()
    {
        const Sandbox box;
        box.write(".env", "HUB=private-1");
        box.write("deploy/account.json", R"({"key": "-----BEGIN PRIVATE KEY-----private-2"})");
        box.write("customers.csv", "name\nprivate-3\n");
        box.write("data/people.json", R"(["private-4"])");
        box.write("data/loader.py", "# public");
        box.write(".env.example", "HUB=");
        box.write("fit.sh", R"(echo weights > "$1/weights"; cp .env "$1")");
        const Json run = box.runText(R"(
params: {api_key: private-5}
steps:
  fit:
    uses: command
    code: [.]
    outputs: {model: model}
    env: {HF_TOKEN: private-6}
    run: [sh, fit.sh, "${{ outputs.model }}", "${{ params.api_key }}", --password, private-7]
  register: {uses: model.register, inputs: {model: fit.model}, with: {name: m}}
)",
                                     {"-p", "api_key=private-8"});
        CHECK_EQUAL(run.at("state"), "succeeded");
        const auto leaks = [&](const Strings& flags) {
            Strings arguments{"models", "export", "m", "-o", "m.tar.gz"};
            arguments.insert(arguments.end(), flags.begin(), flags.end());
            box.json(arguments);
            return box
                .execute("sh", {"-c", "tar xOf m.tar.gz | grep -ao 'private-[0-9]' | sort -u | tr -dc 0-9"})
                .out;
        };
        CHECK_EQUAL(leaks({"--all-files"}), "1234");
        CHECK_EQUAL(leaks({}), "");
        CHECK_EQUAL(box.execute("sh", {"-c", "tar tf m.tar.gz | sed -n 's,.*/code/fit/,,p'"}).out,
                    ".env.example\ndata/loader.py\nfit.sh\n");
        CHECK_CONTAINS(box.execute("tar", {"xOf", "m.tar.gz", "m-1/MODEL_CARD.md"}).out, "| model/.env |");
        CHECK_EQUAL(box.json({"models", "import", "m.tar.gz", "--name", "copy"})["version"], 1);
    }
};

QTEST_GUILESS_MAIN(ModelArchivesTest)
#include "test_model_archives.moc"
