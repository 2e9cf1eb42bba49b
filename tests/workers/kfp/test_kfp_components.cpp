#include "base/process_table.h"
#include "workers/kfp/kubeflow.h"

#include <csignal>

using namespace trainyard;

namespace {

std::string contentOf(const Json& run, const std::string& step, const std::string& port)
{
    return readFile(plainText(run.at("steps").at(step).at("outputs").at(port).at("path")));
}

} // namespace

class KfpComponentsTest : public QObject {
    Q_OBJECT

private slots:
    void parametersKeepTheirTypes()
    {
        const Kubeflow box;
        const Json run = box.runPipeline("typed");
        CHECK_EQUAL(valueOf(run, "report"), box.reference("typed"));
        CHECK_EQUAL(valueOf(run, "describe"), "[3, 2.0, '1e5', True, None, 2, ['z']]");
        CHECK_EQUAL(valueOf(run, "describe-2"), "[4, 4.0, '007', True, None, 2, ['k']]");

        const Json given = {
            {"i", -9007199254740993}, {"f", 7}, {"s", "1.10"}, {"b", false}, {"items", Json::array()}};
        CHECK_EQUAL(valueOf(box.runPipeline("typed", given), "describe"),
                    "[-9007199254740993, 7.0, '1.10', False, None, 0, ['z']]");
    }

    void artifactsCarryContentAndMetadata()
    {
        const Kubeflow box;
        const Json run = box.runPipeline("artifacts");
        CHECK_EQUAL(valueOf(run, "report"), box.reference("artifacts"));
        CHECK_EQUAL(contentOf(run, "write", "data"), "rows");
        CHECK_EQUAL(contentOf(run, "train", "model"), "rows");

        const Json& train = run.at("steps").at("train");
        CHECK_EQUAL(train.at("metrics"),
                    Json{{"accuracy", 0.75}, {"curves/accuracy", 0.8}, {"curves/roc_auc", 0.75}});
        const Json curves = Json::parse(
            readFile(plainText(train.at("outputs").at("curves").at("path")) + "/evaluation.json"));
        CHECK_EQUAL(curves.at("confusion"), Json{{3, 1}, {1, 5}});
        CHECK_EQUAL(curves.at("curves").at("curves").at("roc").at("true_positive_rate"), Json{0, 1, 1});

        const Json version = box.json(
            {"models", "register", "churn", "--run", run.at("id"), "--step", "train", "--port", "model"});
        CHECK_EQUAL(member(version, "version"), 1);
        CHECK_EQUAL(version.at("metrics").at("accuracy"), 0.75);
    }

    void cachesByContent()
    {
        const Kubeflow box;
        box.write("data.txt", "one");
        CHECK_EQUAL(valueOf(box.runPipeline("imports"), "report"),
                    box.reference("imports", {{"path", box.path("data.txt")}}));
        CHECK_EQUAL(fieldOfSteps(box.plan(), "cached"),
                    Json{{"importer", true}, {"read", true}, {"report", true}});
        CHECK_CONTAINS(plainText(box.plan({"-p", "origin=there"}).at("steps").at("importer").at("reason")),
                       "here → there");

        // Other metadata reaches the reader, which then gives the same value.
        CHECK_EQUAL(fieldOfSteps(box.run({"-p", "origin=there"})),
                    Json{{"importer", "succeeded"}, {"read", "succeeded"}, {"report", "cached"}});
        box.write("data.txt", "two");
        CHECK_EQUAL(valueOf(box.run(), "read"), "two:99");
        CHECK_CONTAINS(box.trainyard({"run", "pipeline.yaml", "-p", "path=date.txt"}).err,
                       "Did you mean 'data.txt'?");
    }

    void fillsInPlaceholders()
    {
        const Kubeflow box;
        const Json run = box.runPipeline("containers", {{"word", "it's {{$}} $HOME"}});
        CHECK_EQUAL(valueOf(run, "shell", "line"), R"(--word=a b|--plain|{"rows":1}|shell|strict|)");
        CHECK_EQUAL(valueOf(run, "shell-2", "line"), "--word=it's {{$}} $HOME!|--option|x|{}|Second||");
        CHECK_EQUAL(valueOf(run, "shell-2", "total"), 3);
        CHECK_EQUAL(contentOf(run, "shell-2", "copy"), "row\n");
    }

    void runsAComponentFile()
    {
        const Kubeflow box;
        CHECK_EQUAL(valueOf(box.runPipeline("times", {{"x", 21}}), "times"), 42);
        box.write("rows.txt", "abc");
        CHECK_EQUAL(valueOf(box.runPipeline("read", {{"data", "rows.txt"}}), "read"), "abc:-1");

        const Json run = box.runText(R"(
name: Count lines
inputs:
- {name: Text file}
- {name: Extra, type: Integer, default: '10'}
- {name: Label, type: String, optional: true}
outputs:
- {name: Line count, type: Integer}
implementation:
  container:
    image: alpine
    command: [sh, -c, 'echo $(($(wc -c < "$0") + $1 + $#)) > "$2"', {inputPath: Text file}, {inputValue: Extra}, {outputPath: Line count}]
    args: [{if: {cond: {isPresent: Label}, then: [{concat: [--label=, {inputValue: Label}]}]}}]
)",
                                     {"-p", "text_file=rows.txt"});
        CHECK_EQUAL(valueOf(run, "count-lines", "line_count"), 15);
    }

    void followsRetryAndCachingOptions()
    {
        const Kubeflow box;
        const Json run = box.runPipeline("policies", {{"marker", box.path("marker")}});
        CHECK_EQUAL(valueOf(run, "flaky"), 3);
        CHECK_EQUAL(run.at("steps").at("flaky").at("attempts"), 3);
        CHECK_EQUAL(fieldOfSteps(box.runPipeline("policies", {{"marker", box.path("marker")}})),
                    Json{{"flaky", "cached"}, {"say", "succeeded"}, {"times", "cached"}});
    }

    void takesNumbersThatAreNotFiniteAndAKeyOfItsOwn()
    {
        const Kubeflow box;
        const Json run = box.runPipeline("odd_values");
        CHECK_EQUAL(valueOf(run, "show"), "-inf");
        CHECK_EQUAL(run.at("steps").at("diverge").at("metrics"), Json{{"loss", "NaN"}, {"scores/step", 7}});
        CHECK_EQUAL(valueOf(box.run({"-p", "salt=2"}), "say"), "1");
    }

    void takesSecretsFromTheEnvironment()
    {
        Kubeflow box;
        box.environment["TOKEN"] = "sesame";
        for (const auto* name : {"platform", "manifest"}) {
            CHECK_EQUAL(valueOf(box.runPipeline(name), "token"), "sesame");
            const std::string notes = box.trainyard({"validate", "pipeline.yaml"}).err;
            CHECK_CONTAINS(notes, "token takes the variable TOKEN from your environment");
            CHECK_CONTAINS(notes, "nodeSelector");
        }
    }

    void buildsAnEnvironmentOnceEvenAfterAKill()
    {
        const Kubeflow box;
        const fs::path environments =
            fs::path(box.environment.at("XDG_CACHE_HOME")) / "trainyard/python-1/environments";
        const auto built = [&] {
            std::error_code absent;
            std::vector<fs::path> folders;
            for (const auto& entry : fs::directory_iterator(environments, absent)) {
                if (fs::exists(entry.path() / "bin/python3", absent))
                    folders.push_back(entry.path());
            }
            return folders;
        };
        box.choose("requirements");
        const std::string id = box.run({"--detach"}).at("id");
        QVERIFY(eventually([&] { return !built().empty(); }));
        for (const int pid : processesWithVariable("TRAINYARD_RUN=" + id))
            ::kill(pid, SIGKILL);
        CHECK_EQUAL(box.json({"runs", "wait", id}).at("state"), "failed");

        const Json run = box.run();
        CHECK_EQUAL(built().size(), 1);
        CHECK_EQUAL(valueOf(run, "installed"), "in " + built()[0].native());
        CHECK_EQUAL(valueOf(run, "reordered"), valueOf(run, "installed"));
        writeFile(built()[0] / "kept", "");
        CHECK_EQUAL(valueOf(box.run({"-p", "label=again"}), "installed"), "again " + built()[0].native());
        QVERIFY(fs::exists(built()[0] / "kept"));
    }
};

QTEST_GUILESS_MAIN(KfpComponentsTest)
#include "test_kfp_components.moc"
