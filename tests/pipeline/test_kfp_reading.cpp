#include "pipeline/importers/importers.h"
#include "pipeline/importers/kfp/bindings.h"
#include "pipeline/names.h"
#include "workers/kfp/kubeflow.h"
#include "workers/kfp/placeholders.h"
#include "workers/kfp/values.h"

#include <random>

using namespace trainyard;

namespace {

PipelineReading readText(const std::string& text, const Overrides& overrides = {})
{
    return readPipeline({text, "/project/pipeline.yaml", "/project", overrides});
}

std::string problemsIn(const std::string& text, const Overrides& overrides = {})
{
    return problemsText(readText(text, overrides).problems, "file");
}

std::string randomText(std::mt19937& random, const Strings& pieces)
{
    std::string text;
    for (auto count = random() % 7; count > 0; --count)
        text += pieces[random() % pieces.size()];
    return text;
}

} // namespace

class KfpReadingTest : public QObject {
    Q_OBJECT

    Kubeflow m_box;

    std::string compiled(const std::string& name) const
    {
        m_box.choose(name);
        return readFile(m_box.path("pipeline.yaml"));
    }

private slots:
    void namesAllThatCannotWorkHere()
    {
        const std::string text = compiled("cloud_only");
        const Finished run = m_box.trainyard({"run", "pipeline.yaml"});
        CHECK_EQUAL(run.exitCode, 2);
        for (const auto* part :
             {"createpvc: It makes or deletes a Kubernetes volume", "write: It needs pvcMount",
              "upload: It is a Google Cloud component", "say: It uses {{$.pipeline_google_cloud_project_id}}",
              "times: It asks for the accelerator TPU_V3", "gs://bucket/rows.csv is not downloaded"})
            CHECK_CONTAINS(run.err, part);
        for (const auto& problem : readText(text).problems)
            CHECK_EQUAL(std::string(trimmed(split(text, '\n').at(problem.line - 1))), problem.step + ":");
        CHECK_EQUAL(m_box.enginePid(), 0);
    }

    void namesFilesOfTheFirstVersion()
    {
        CHECK_CONTAINS(problemsIn("apiVersion: argoproj.io/v1alpha1\nkind: Workflow\nspec: {}"), "KFP v1");
        CHECK_CONTAINS(problemsIn(R"({"pipelineSpec": {"pipelineInfo": {}, "schemaVersion": "2.0.0"}})"),
                       "KFP v1");
        CHECK_CONTAINS(problemsIn("name: old\nimplementation: {graph: {tasks: {}}}"), "KFP v1");
    }

    void namesAConditionOnUnlikeTypes()
    {
        CHECK_CONTAINS(problemsIn(compiled("unlike")), "cannot be evaluated");
    }

    void aValidFileMayStillLackWhatARunNeeds()
    {
        for (const auto& [name, lack] : {std::pair("policies", "Give it one with -p marker=VALUE"),
                                         {"entry_point", "cannot run without Podman or Docker"}}) {
            m_box.choose(name);
            CHECK_EQUAL(m_box.trainyard({"validate", "pipeline.yaml"}).exitCode, 0);
            const Finished run = m_box.trainyard({"run", "pipeline.yaml"});
            CHECK_EQUAL(run.exitCode, 2);
            CHECK_CONTAINS(run.err, lack);
        }
    }

    void checksArguments()
    {
        CHECK_CONTAINS(problemsIn(compiled("typed"), {{"i", "2.5"}}),
                       "'i' must be a whole number, not '2.5'");
        CHECK_CONTAINS(problemsIn(compiled("times"), {{"x", "many"}}), "'x' must be a number");
        CHECK_CONTAINS(problemsIn(compiled("times"), {{"factr", "1"}}), "Did you mean 'factor'?");
        CHECK_CONTAINS(problemsIn(replaced(compiled("odd_values"), "defaultValue: '1'", "literals: [a, b]"),
                                  {{"salt", "c"}}),
                       R"(must be one of ["a","b"])");
    }

    void reservesWhatTasksAskFor()
    {
        const Pipeline pipeline = requireValid(readText(compiled("policies")), "file");
        CHECK_EQUAL(pipeline.find("times")->compute.pools[0].cpus, 2);
        CHECK_EQUAL(pipeline.find("times")->compute.pools[0].memory, 67'108'000);
        CHECK_EQUAL(pipeline.find("flaky")->retryDelay.first, 1);
        CHECK_EQUAL(requireValid(readText(compiled("platform")), "file").find("token")->timeout, 600);
    }

    void refusesADagInsideItself()
    {
        CHECK_CONTAINS(problemsIn(R"(
components: {again: &again {dag: {tasks: {a: {componentRef: {name: again}}, b: {componentRef: {name: again}}}}}}
root: *again)"),
                       "none inside itself");
    }

    void aNativeFileStillHoldsOneDocument()
    {
        CHECK_CONTAINS(problemsIn("steps: {}\n---\nplatforms: {}"), "holds one YAML document");
        CHECK_CONTAINS(problemsIn(compiled("times") + "---\nmore: 1"),
                       "only have a document with `platforms`");
    }

    void aDamagedSpecGivesProblemsAndNeverThrows()
    {
        std::mt19937 random(7);
        const Json whole = Json::parse(compiled("as_json.json"));
        const Json leaves = whole.flatten();
        const Json junk = {nullptr, 5, "text", Json::array({1}), Json{{"a", 1}}, true};
        int refused = 0;
        for (int round = 0; round < 150; ++round) {
            Json::json_pointer place(
                std::next(leaves.begin(), static_cast<int>(random() % leaves.size())).key());
            for (auto up = random() % 4; up > 0 && !place.parent_pointer().empty(); --up)
                place.pop_back();
            Json damaged = whole;
            damaged[place] = junk[random() % junk.size()];
            CHECK_EQUAL(errorOf([&] { refused += readText(jsonText(damaged)).problems.empty() ? 0 : 1; }),
                        "");
        }
        QVERIFY(refused > 20);
    }

    void everyKeyGetsANativeNameOfItsOwn()
    {
        std::mt19937 random(3);
        std::map<std::string, std::string> keys;
        for (int round = 0; round < 2000; ++round) {
            const std::string key =
                randomText(random, {"a", "_", "-", " ", ".", "é", "item", std::string(40, 'x')});
            const std::string name = kfp::nativeName(key);
            CHECK_EQUAL(identifierFault(name).value_or(""), "");
            QVERIFY(!name.starts_with('_'));
            CHECK_EQUAL(keys.emplace(name, key).first->second, key);
        }
    }

    void valuesAreNotSearchedForPlaceholders()
    {
        std::mt19937 random(5);
        const Json facts = Json::object();
        for (int round = 0; round < 500; ++round) {
            const std::string text =
                randomText(random, {"{{$}}", "{{$.inputs.parameters['x']}}", "\"", "\\", "NaN", "}}", " "});
            const Json input = {{"inputs", {{"parameterValues", {{"x", text}}}}}};
            const kfp::Placeholders placeholders(input, facts);
            CHECK_EQUAL(placeholders.expand("{{$.other}}{{{$.inputs.parameters['x']}}}"),
                        "{{$.other}}{" + text + "}");
            CHECK_EQUAL(
                kfp::parsePythonJson(
                    placeholders.expand(R"(["{{$.inputs.parameters['x'].json_escape[1]}}", -Infinity])"),
                    "It"),
                Json::array({text, "-Infinity"}));
        }
    }

    void outputsOfTheWrongTypeAreNamed()
    {
        CHECK_EQUAL(kfp::typedValue("True\n", "BOOLEAN", "It"), true);
        CHECK_EQUAL(kfp::typedValue("nan", "NUMBER_DOUBLE", "It"), "NaN");
        CHECK_EQUAL(jsonText(kfp::typedValue(" 3.0 ", "NUMBER_INTEGER", "It")), "3");
        CHECK_CONTAINS(errorOf([] { kfp::typedValue("3.5", "NUMBER_INTEGER", "It"); }),
                       "must be a whole number");
        CHECK_CONTAINS(errorOf([] { kfp::typedValue("['a']", "LIST", "It"); }), "must be a list");
    }
};

QTEST_GUILESS_MAIN(KfpReadingTest)
#include "test_kfp_reading.moc"
