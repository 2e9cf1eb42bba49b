#include "pipeline/cache_key.h"
#include "pipeline/editing/yaml_document.h"
#include "pipeline/endpoint_options.h"
#include "pipeline/importers/importers.h"
#include "support/checks.h"

#include <random>
#include <set>

using namespace trainyard;

namespace {

constexpr auto kVertexJob = R"(displayName: mnist
jobSpec:
  workerPoolSpecs:
    - machineSpec: {machineType: n1-standard-4, acceleratorType: NVIDIA_TESLA_T4, acceleratorCount: 2}
      replicaCount: "1"
      containerSpec:
        imageUri: example.test/trainer
        command: [python3, train.py]
        args: [--rate, 1e-3, "${{ x }}"]
        env: [{name: A, value: a}, {name: B, value: $(A)/b}]
    - replica_count: 3
      python_package_spec: {python_module: trainer.task, package_uris: [gs://bucket/trainer.tar.gz]}
    - replicaCount: 2
      containerSpec: {imageUri: us-docker.pkg.dev/vertex-ai-restricted/training/reductionserver:latest}
    - {}
  scheduling: {timeout: 3600s, restartJobOnWorkerRestart: true}
)";

PipelineReading read(const std::string& text)
{
    return readPipeline({text, "/project/job.yaml", "/caller"});
}

std::string commandWith(const std::string& compute, const std::string& run = "[a]")
{
    return phrase("steps: {s: {uses: command, run: %1, compute: {%2}}}", run, compute);
}

Step stepOf(const std::string& text)
{
    return requireValid(read(text), "job.yaml").steps.back();
}

Json partsOf(const std::string& compute)
{
    return keyParts(stepOf(commandWith(compute)), {}, {}, {});
}

Strings wordsOf(const std::vector<Template>& run)
{
    Strings words;
    for (const auto& word : run)
        words.push_back(expandTemplate(word, [](const TemplatePart&) { return "?"; }));
    return words;
}

} // namespace

class ComputeTest : public QObject {
    Q_OBJECT

private slots:
    void ranksFollowTheStrategyOrThePools()
    {
        const auto roles = [](const std::string& compute) {
            return join(stepOf(commandWith(compute)).compute.roleNames(), " ");
        };
        CHECK_EQUAL(roles("workers: 2"), "");
        CHECK_EQUAL(roles("workers: 2, strategy: parameter-server, servers: 2"),
                    "worker worker server server scheduler");
        CHECK_EQUAL(roles("pools: {evaluator: 1, servers: 0, workers: {replicas: 2}, primary: }"),
                    "primary worker worker evaluator");

        const Compute compute = stepOf(commandWith("cpus: 2, memory: 1Gi, pools: {primary: {cpus: 1, run: "
                                                   "[b]}, workers: {replicas: 2, gpus: 2, memory: 1.5 GB}}"))
                                    .compute;
        CHECK_EQUAL(
            Json({compute.total(&Pool::cpus), compute.total(&Pool::gpus), compute.total(&Pool::memory)}),
            {5, 4, 3e9 + (1 << 30)});
        CHECK_EQUAL(Json({wordsOf(compute.pools[0].run)[0], wordsOf(compute.pools[1].run)[0],
                          compute.processSlots()[2].firstGpu}),
                    {"b", "a", 2});
    }

    void horovodrunStartsOnceAndIsToldTheCount()
    {
        const Step step =
            stepOf(commandWith("workers: 3, gpus: 1", "[/env/horovodrun, python, t.py, --num-proc, '8']"));
        CHECK_EQUAL(wordsOf(step.run),
                    Strings{"/env/horovodrun", "-np", "3", "python", "t.py", "--num-proc", "8"});
        CHECK_EQUAL(Json({step.compute.processCount(), step.compute.processSlots()[0].gpus}), {1, 3});
        CHECK_EQUAL(wordsOf(stepOf(commandWith("cpus: 2", "[horovodrun, -np, '2', t]")).run),
                    Strings{"horovodrun", "-np", "2", "t"});
    }

    void oneMistakeGivesOneProblem()
    {
        for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
                 {commandWith("memory: 4096"), "a size such as 512MB"},
                 {commandWith("memory: -1GB"), "a size such as 512MB"},
                 {commandWith("servers: 2"), "needs `strategy"},
                 {commandWith("asynchronous: true"), "Only `strategy: parameter-server`"},
                 {commandWith("strategy: reduction-server"), "Only the built-in trainers"},
                 {commandWith("workers: 2, pools: {primary: 1}"), "`pools` replaces `workers`"},
                 {commandWith("pools: {worker: 2}"), "Did you mean 'workers'?"},
                 {commandWith("pools: {workers: {replica: 2}}"), "Did you mean 'replicas'?"},
                 {commandWith("pools: {workers: many}"), "a whole number"},
                 {commandWith("pools: [primary]"), "must be a map"},
                 {commandWith("pools: {primary: 2}"), "only one primary"},
                 {commandWith("pools: {servers: 2}"), "needs a `primary` or `workers`"},
                 {commandWith("pools: {primary: {run: [a]}, workers: 1}", ""),
                  "its pool 'workers' has a `run`"},
                 {commandWith("pools: {primary: {run: ['${{ inputs.x }}']}}"), "no input 'x'"},
                 {commandWith("workers: 2", "[horovodrun, -np, '4', t]"), "told to start 4"},
                 {"steps: {s: {uses: table.read, with: {path: a}, compute: {gpus: 1}}}", "on the CPU only"},
                 {"steps: {s: {uses: table.read, with: {path: a}, compute: {strategy: parameter-server}}}",
                  "runs as one worker"}}) {
            const Problems problems = read(text).problems;
            CHECK_CONTAINS(problemsText(problems, text), message);
            QVERIFY2(problems.size() == 1, problemsText(problems, text).c_str());
        }
    }

    void theKeyCoversWhatChangesTheResult()
    {
        CHECK_EQUAL(partsOf("workers: 2, cpus: 3, memory: 1GB, priority: 5").at("compute"),
                    {{"workers", 2}, {"gpus", 0}, {"strategy", "all-reduce"}});
        std::set<std::string> keys;
        const Strings variants{"",
                               "gpus: 1",
                               "workers: 2",
                               "strategy: parameter-server",
                               "strategy: parameter-server, servers: 2",
                               "strategy: parameter-server, asynchronous: true",
                               "pools: {workers: 1}",
                               "pools: {primary: 1}",
                               "pools: {primary: {gpus: 1}}",
                               "pools: {primary: 1, servers: 1}",
                               "pools: {primary: 1, servers: {run: [b]}}",
                               "pools: {primary: 1, servers: {env: {A: b}}}"};
        for (const auto& compute : variants)
            keys.insert(cacheKey(partsOf(compute)));
        CHECK_EQUAL(keys.size(), variants.size());
        CHECK_EQUAL(describeChanges(partsOf(variants[9]), partsOf(variants[10])),
                    Strings{"the server pool changed"});
        CHECK_EQUAL(resumeKey(partsOf("workers: 3, gpus: 1")), resumeKey(partsOf("")));
    }

    void aVertexJobBecomesOneStep()
    {
        const Pipeline pipeline = requireValid(read(kVertexJob), "job.yaml");
        const Step& step = pipeline.steps.at(0);
        CHECK_EQUAL(Json({pipeline.name, step.id, step.timeout, step.retries}), {"mnist", "job", 3600, 3});
        CHECK_EQUAL(step.compute.roleNames(), Strings{"primary", "worker", "worker", "worker"});
        CHECK_EQUAL(wordsOf(step.run), Strings{"python3", "train.py", "--rate", "1e-3", "${{ x }}"});
        CHECK_EQUAL(wordsOf(step.compute.pools[1].run), Strings{"python3", "-m", "trainer.task"});
        CHECK_EQUAL(Json({step.compute.pools[0].cpus, step.compute.total(&Pool::gpus),
                          templateSource(step.env.at("B"))}),
                    {4, 2, "a/b"});
        for (const auto* note :
             {"example.test/trainer is not used", "packageUris are not installed", "Reduction Server"})
            CHECK_CONTAINS(join(pipeline.notes), note);
        CHECK_CONTAINS(errorOf([] { YamlDocument{kVertexJob}; }), "only be edited as text");
    }

    void whatAVertexJobCannotDoHereIsNamedOnItsLine()
    {
        for (const auto& [from, to, line, message] :
             std::vector<std::tuple<const char*, const char*, int, const char*>>{
                 {"NVIDIA_TESLA_T4", "TPU_V3", 4, "TPUs"},
                 {"\"1\"", "2", 4, "exactly one replica"},
                 {"command: [python3, train.py]", "command: []", 7, "entry point is unknown"},
                 {"command: [python3, train.py]", "command: python3 train.py", 8, "must be a list"},
                 {"replica_count: 3", "replica_cont: 3", 11, "Did you mean 'replicaCount'?"},
                 {"replica_count: 3", "replica_count: three", 11, "a whole number"},
                 {"replica_count: 3", "replica_count: 300", 11, "from 0 to 256"},
                 {"python_module: trainer.task, ", "", 12, "needs a pythonModule"},
                 {"- {}", "- {replicaCount: 1}", 15, "either a containerSpec or"},
                 {"- {}", "- {}\n    - {}", 4, "one to four pools"},
                 {"3600s", "soon", 16, "a duration"}}) {
            const Problems problems = read(replaced(kVertexJob, from, to)).problems;
            CHECK_CONTAINS(problemsText(problems, to), message);
            CHECK_EQUAL(Json({to, problems.size(), problems[0].line}), {to, 1, line});
        }
    }

    void anEndpointThatWasTakenOffItsGpuStaysOff()
    {
        Json settings = changedEndpointSettings(Json::object(), {{"gpu_memory", "1GB"}});
        CHECK_EQUAL(settings.at("gpu"), true);
        settings = changedEndpointSettings(settings, {{"gpu", false}});
        CHECK_EQUAL(changedEndpointSettings(settings, {{"max_replicas", 3}}).at("gpu"), false);
    }

    void aDamagedVertexJobGivesProblemsOrAStepThatCanStart()
    {
        std::mt19937 random(5);
        for (int round = 0; round < 1000; ++round) {
            std::string text = kVertexJob;
            text.erase(random() % text.size(), 1 + random() % 40);
            const PipelineReading reading = read(text);
            QVERIFY2(!reading.problems.empty() || !reading.pipeline.steps.at(0).run.empty(), text.c_str());
        }
    }
};

QTEST_GUILESS_MAIN(ComputeTest)
#include "test_compute.moc"
