#include "support/sandbox.h"

using namespace trainyard;

namespace {

// The script gets the output `model` as $0.
std::string stepThatRuns(const std::string& script, const std::string& more = {})
{
    return phrase(
        R"(steps: {work: {uses: command, code: code.txt, outputs: {model: model}, %2 run: [sh, -ec, %1, "${{ outputs.model }}"]}})",
        jsonText(script), more);
}

struct KeepingBox : Sandbox {
    KeepingBox() { write("code.txt", "code"); }

    // The content of each file, by its path.
    Json left(const Json& run, const std::string& step = "work") const
    {
        const TemporaryPath copy(workspace.parent_path());
        trainyard({"runs", "files", run.at("id"), step, "-o", copy.path()});
        Json files = Json::object();
        for (const auto& file : fs::recursive_directory_iterator(copy.path())) {
            if (!file.is_directory() || file.is_symlink())
                files[file.path().lexically_relative(copy.path())] =
                    file.is_symlink() ? "→ " + fs::read_symlink(file).native() : readFile(file);
        }
        return files;
    }
};

} // namespace

class KeptFilesTest : public QObject {
    Q_OBJECT

private slots:
    void allThatWasWrittenIsKeptHoweverTheStepEnds()
    {
        const KeepingBox box;
        const std::string writing =
            R"(mkdir -p outputs/a __pycache__; printf 1 > outputs/a/w; printf 2 > "$0/m"; : > __pycache__/x;)";
        const Json succeeded = box.runText(stepThatRuns(
            writing + R"sh(ln -s "$PWD/outputs/a" latest; printf 3 > "$AIP_CHECKPOINT_DIR/c")sh"));
        const Json expected = {
            {"outputs/a/w", "1"}, {"latest", "→ outputs/a"}, {"AIP_CHECKPOINT_DIR/c", "3"}};
        CHECK_EQUAL(box.left(succeeded), expected);
        const Json cached = box.run();
        CHECK_EQUAL(cached["steps"]["work"]["state"], "cached");
        CHECK_EQUAL(box.left(cached), expected);

        for (const auto& [ending, more] :
             {std::pair("exit 1", ""), {"kill -9 $$", ""}, {"sleep 600", "timeout: 2s,"}}) {
            const Json failed = box.runText(stepThatRuns(writing + "printf edit > code.txt;" + ending, more));
            CHECK_EQUAL(failed.at("state"), "failed");
            CHECK_EQUAL(box.left(failed),
                        {{"outputs/a/w", "1"}, {"code.txt", "edit"}, {"declared-outputs/model/m", "2"}});
        }
    }

    void anyFileNameComesBackAndNoLinkIsFollowed()
    {
        const KeepingBox box;
        box.write("private", "mine");
        const Json run = box.runText(
            stepThatRuns(phrase(R"sh(: > "$0/m"; printf 1 > "$(printf 'caf\351 &?#%%')"; ln -s "%1" link)sh",
                                box.path("private"))));
        box.trainyard({"runs", "files", run.at("id"), "work", "-o", "copy"});
        CHECK_EQUAL(readFile(box.path("copy/caf\351 &?#%")), "1");
        CHECK_EQUAL(fs::read_symlink(box.path("copy/link")).native(), box.path("private").native());
    }

    void aRetryFindsTheFormerAttemptsFiles()
    {
        const KeepingBox box;
        const Json failed = box.runText(stepThatRuns(
            R"sh(printf x >> epochs; [ "$(cat epochs)" = xxx ]; cp epochs "$0")sh", "retries: 1,"));
        CHECK_EQUAL(box.left(failed), {{"epochs", "xx"}});
        const Json retried = box.json({"runs", "retry", "latest"});
        CHECK_EQUAL(box.left(retried), {{"epochs", "xxx"}});
        CHECK_EQUAL(box.left(failed), {{"epochs", "xx"}});
        CHECK_EQUAL(box.run()["steps"]["work"]["state"], "cached");

        // With other code, they would be part of a result whose key does not cover them.
        box.write("code.txt", "second");
        box.run();
        box.write("code.txt", "third");
        CHECK_EQUAL(box.left(box.json({"runs", "retry", "latest"})), {{"epochs", "xx"}});
    }

    void anEmptyOutputFailsAndNamesWhatWasWrittenInstead()
    {
        KeepingBox box;
        const Json run = box.runText(stepThatRuns(R"(mkdir outputs "$0/empty"; echo > outputs/model.pt)"));
        CHECK_CONTAINS(run["steps"]["work"]["reason"], "without writing its output 'model'");
        CHECK_CONTAINS(run["steps"]["work"]["reason"], "it wrote outputs/model.pt");

        box.environment["AIP_MODEL_DIR"] = box.environment["AIP_CHECKPOINT_DIR"] = box.path("");
        CHECK_EQUAL(box.runText(stepThatRuns(R"(echo > "$AIP_MODEL_DIR/m"; echo > "$AIP_CHECKPOINT_DIR/m")"))
                        .at("state"),
                    "succeeded");
        QVERIFY(!fs::exists(box.path("m")));
    }

    void inputsKeepTheirFileNames()
    {
        const Sandbox box;
        box.write("reviews.csv.gz", "a");
        box.write("photos/cat.png", "b");
        const auto namesSeen = [&] {
            return readFile(plainText(box.run()["steps"]["look"]["outputs"]["names"]["path"]));
        };
        box.write("pipeline.yaml", R"sh(steps:
  rows: {uses: file, with: {path: reviews.csv.gz}}
  photos: {uses: file, with: {path: photos/}}
  look: {uses: command, inputs: {a: rows.file, b: photos.file}, outputs: {names: file},
         run: [sh, -c, '(basename "$(realpath "$0")"; cd "$1/.."; find . -type f) > "$2"', "${{ inputs.a }}", "${{ inputs.b }}", "${{ outputs.names }}"]})sh");
        CHECK_EQUAL(namesSeen(), "reviews.csv.gz\n./photos/cat.png\n");
        fs::rename(box.path("reviews.csv.gz"), box.path("reviews.csv"));
        box.replaceIn("pipeline.yaml", "csv.gz", "csv");
        CHECK_EQUAL(box.plan()["steps"]["look"]["reason"],
                    "the name of input a reviews.csv.gz → reviews.csv");
        CHECK_EQUAL(namesSeen(), "reviews.csv\n./photos/cat.png\n");
    }

    void noStepCanChangeWhatIsStored_data()
    {
        QTest::addColumn<QString>("observe");
        QTest::newRow("guarded") << "1";
        QTest::newRow("on copies") << "0";
    }

    void noStepCanChangeWhatIsStored()
    {
        QFETCH(QString, observe);
        Sandbox box;
        box.environment["TRAINYARD_OBSERVE"] = observe.toStdString();
        box.write("data/deep/rows", "clean\n");
        std::string pipeline = "steps:\n  data: {uses: file, with: {path: data}}\n";
        const Strings mistakes = {R"(sed -i s/clean/dirty/ "$f")",
                                  R"(echo dirty > "$f")",
                                  R"(chmod a+wx "$f"; echo dirty > "$f")",
                                  R"(cd "$0/deep"; truncate -s 0 rows; echo dirty >> rows)",
                                  R"(ln "$f" mine; f=mine; echo dirty > mine)",
                                  R"(ln -s "$0" link; echo dirty > link/deep/rows)",
                                  R"(mv "$0/deep" .; f=deep/rows; echo dirty > $f)",
                                  R"(rm -r "$0"/*; f="$0/new"; echo dirty > "$f")"};
        for (std::size_t i = 0; i < mistakes.size(); ++i)
            pipeline += phrase(
                R"(  s%1: {uses: command, inputs: {i: data.file}, run: [sh, -ec, %2, "${{ inputs.i }}"]})"
                "\n",
                i,
                jsonText(phrase(R"(f="$0/deep/rows"; grep clean "$f"; %1; grep dirty "$f")", mistakes[i])));
        const Json run = box.runText(pipeline);
        QVERIFY2(run.at("state") == "succeeded", jsonText(fieldOfSteps(run, "log_tail")).c_str());
        const fs::path stored = plainText(run["steps"]["data"]["outputs"]["file"]["path"]);
        CHECK_EQUAL(readFile(stored / "deep/rows"), "clean\n");
        CHECK_EQUAL(box.run()["steps"]["data"]["state"], "cached");

        if (observe == "0")
            return;
        const Finished direct = box.trainyard(
            {"run", "--", "sh", "-c", R"(echo dirty > "$0/deep/rows"; rm -rf "$0"; mv "$0" x)", stored});
        CHECK_CONTAINS(direct.out, "Read-only file system");
        CHECK_EQUAL(readFile(stored / "deep/rows"), "clean\n");
    }

    void storingAHugeOutputObeysTheTimeout()
    {
        const KeepingBox box;
        const Json run = box.runText(stepThatRuns(R"(truncate -s 1T "$0/sparse")", "timeout: 2s,"));
        CHECK_EQUAL(run.at("state"), "failed");
        CHECK_CONTAINS(run.at("reason"), "being stored");
    }
};

QTEST_GUILESS_MAIN(KeptFilesTest)
#include "test_kept_files.moc"
