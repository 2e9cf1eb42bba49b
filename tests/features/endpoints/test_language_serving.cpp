#include "features/endpoints/serving_box.h"

using namespace trainyard;

// SmolLM2-135M-Instruct on the real llama-server, called by OpenAI's own client.
class LanguageServingTest : public QObject {
    Q_OBJECT

    Sandbox m_box;

    // As a recipe's `base/` is. The description makes it a new version.
    void registerVersion(const std::string& name, const std::string& target)
    {
        const Json source = {{"name", "HuggingFaceTB/SmolLM2-135M-Instruct"}, {"revision", "main"}};
        m_box.write("smol/model.json",
                    jsonText({{"version", 3},
                              {"kind", "python"},
                              {"task", "language"},
                              {"target", {{"name", target}}},
                              {"inputs", Json::array({{{"name", "question"}, {"type", "text"}}})},
                              {"pretrained", source}}));
        m_box.json({"models", "register", name, m_box.path("smol")});
    }

    std::string complaintOf(const Strings& arguments) const
    {
        const Finished finished = m_box.trainyard(arguments);
        return finished.exitCode == 0 ? "" : finished.err;
    }

private slots:
    void initTestCase()
    {
        trainChurnVersions(m_box);
        registerVersion("smol", "answer");
        registerVersion("smol", "reply");
    }

    void cleanup() { m_box.trainyard({"endpoints", "delete", "chat"}); }

    void itChatsAndCompletesWithNoFurtherWord()
    {
        const Json run =
            m_box.runText("steps: {serve: {uses: model.deploy, with: {endpoint: chat, model: smol@1}}}");
        CHECK_EQUAL(fieldOfSteps(run), {{"serve", "succeeded"}});
        const Json endpoint = deployed(m_box, {"chat"});
        CHECK_CONTAINS(m_box.trainyard({"endpoints", "deploy", "chat"}).out,
                       phrase("base_url=\"%1\"", plainText(endpoint.at("url"))));
        const Json seen = chatWith(m_box, endpoint, R"py(
question, exact = "What is the capital of France?", {"temperature": 0, "max_tokens": 10}
whole = chat(question, **exact)
chunks = list(chat(question, stream=True, stream_options={"include_usage": True}, **exact))
several = chat("Count to ten.", n=2, logprobs=True, temperature=0, max_tokens=3)
completed = client.completions.create(model="smol", prompt=["1, 2, 3,", "a, b, c,"], temperature=0, max_tokens=1)
show({"answer": whole.choices[0].message.content, "streamed": text_of(chunks),
      "facts": [whole.object, whole.model, whole.choices[0].finish_reason, whole.usage.prompt_tokens,
                chunks[-1].usage.total_tokens == whole.usage.total_tokens, len(chunks) > 5],
      "several": [[len(choice.logprobs.content) for choice in several.choices], several.usage.completion_tokens],
      "completed": [[choice.text for choice in completed.choices], completed.usage.completion_tokens],
      "models": [model.id for model in client.models.list()] + [client.models.retrieve("smol@1").id],
      "too long": failure(lambda: chat("7 " * 5000, stream=True))[:2],
      "rows": call({"instances": [{}]}, "/v1/endpoints/chat:predict")}))py");
        CHECK_CONTAINS(seen.at("answer"), "Paris");
        CHECK_EQUAL(seen.at("streamed"), seen.at("answer"));
        CHECK_EQUAL(seen.at("facts"), {"chat.completion", "smol@1", "length", 37, true, true});
        CHECK_EQUAL(seen.at("several"), {{3, 3}, 6});
        CHECK_EQUAL(seen.at("completed"), {Strings{" ", " d"}, 2});
        CHECK_EQUAL(seen.at("models"), {"chat", "smol@1", "smol@1"});
        CHECK_EQUAL(seen.at("too long"), {400, "context_length_exceeded"});
        CHECK_CONTAINS(seen.at("rows").at(1).at("error"), "POST to /v1/chat/completions");

        m_box.write("labels.csv", "id,label\n1,a\n");
        for (const Strings& command :
             {Strings{"monitor"}, {"export"}, {"replay", "smol@2"}, {"label", "labels.csv"}}) {
            Strings arguments{"endpoints", command.front(), "chat"};
            arguments.insert(arguments.end(), command.begin() + 1, command.end());
            CHECK_CONTAINS(complaintOf(arguments), "language model");
        }
        m_box.write("short.json", R"({"prompt": "One", "max_tokens": 2})");
        const Json levels =
            m_box.json({"endpoints", "load-test", "chat", "--seconds", "0.05", "--request", "short.json"});
        const Json& first = levels.at(0);
        CHECK_EQUAL(first.at("errors"), 0);
        QVERIFY(first.at("generation").at("tokens_per_second") > first.at("per_second"));
        QVERIFY(first.at("generation").at("first_token").at("p50") < first.at("p50"));
    }

    void onlyItsUserReachesAReplicaAndItEndsWithTheEndpoint()
    {
        const Json endpoint = deployed(m_box, {"chat", "smol@1"});
        const Json seen = chatWith(m_box, endpoint, R"py(
import glob, os
group = trainyard("endpoints", "show", "chat")["versions"][0]["pids"][0]
children = open(f"/proc/{group}/task/{group}/children").read().split()
[server] = [pid for pid in children if "llama-server" in os.readlink(f"/proc/{pid}/exe")]
folder = os.readlink(f"/proc/{server}/cwd")
sockets = {os.path.realpath(path).split("[")[-1][:-1] for path in glob.glob(f"/proc/{server}/fd/*")}
ports = [line for table in glob.glob("/proc/net/tcp*") for line in open(table) if line.split()[9] in sockets]
show([int(server), folder, oct(os.stat(folder).st_mode), ports]))py");
        CHECK_EQUAL(seen.at(2), "0o40700");
        CHECK_EQUAL(seen.at(3), Json::array());
        m_box.json({"endpoints", "delete", "chat"});
        QVERIFY(eventually([&] { return !isAlive(seen.at(0)) && !fs::exists(plainText(seen.at(1))); }));
    }

    void itCountsTheTokensInItsSlotsAndScalesOnEitherMetric()
    {
        const std::string endless = R"py(
def endless(**more):
    return begin_chat("Hello", ignore_eos=True, **more)
)py";
        // The question has 31 tokens, of the 8,192 that the slots hold.
        CHECK_EQUAL(
            chatWith(m_box,
                     deployed(m_box, {"chat", "smol@1", "--concurrency", "2", "--scale-at-cache", "0.005"}),
                     endless + R"py(
first = endless()
wait_until(lambda: metric("gpu_cache_usage_perc") > 0)
tokens = metric("gpu_cache_usage_perc") * 8192
wait_until(lambda: metric("replicas") == 2)
first.close()
wait_until(lambda: metric("gpu_cache_usage_perc") == 0)
show(tokens >= 31 and tokens == round(tokens)))py"),
            true);
        CHECK_EQUAL(chatWith(m_box,
                             deployed(m_box, {"chat", "--concurrency", "1", "--scale-at-cache", "1",
                                              "--scale-at", "0.5"}),
                             endless + R"py(
held = [endless(), endless(stream=True), endless()]
wait_until(lambda: metric("replicas") == 2 and metric("num_requests_waiting") == 1)
for connection in held:
    connection.close()
show(chat("Hello", max_tokens=1, timeout=30).usage.completion_tokens))py"),
                    1);
    }

    void versionsShareAndChangeWithoutAFailureAndScaleToZero()
    {
        CHECK_EQUAL(
            chatWith(m_box, deployed(m_box, {"chat", "smol@1", "--min-replicas", "0", "--idle", "1"}), R"py(
def answerer(**more):
    return chat("Hello", max_tokens=1, **more).model
wait_until(lambda: metric("replicas") == 0)
woken = answerer()
change = threading.Thread(target=trainyard, args=("endpoints", "deploy", "chat", "smol@2"))
change.start()
wait_until(lambda: answerer() == "smol@2")
change.join()
trainyard("endpoints", "traffic", "chat", "smol@1=25", "smol@2=75")
show([woken, sorted(answerer() for _ in range(4)), answerer(model="smol@1")]))py"),
            {"smol@1", {"smol@1", "smol@2", "smol@2", "smol@2"}, "smol@1"});
    }

    void callersThatChatAreNotGivenAModelOfRowsUnasked()
    {
        deployed(m_box, {"chat", "smol@1"});
        CHECK_CONTAINS(complaintOf({"endpoints", "deploy", "chat", "churn@2"}), "--new-contract");
        QVERIFY(!deployed(m_box, {"chat", "churn@2", "--new-contract"}).contains("base_url"));
        CHECK_CONTAINS(complaintOf({"endpoints", "deploy", "chat", "smol@1", "--percent", "10"}),
                       "language model");
        CHECK_CONTAINS(complaintOf({"endpoints", "deploy", "chat", "smol@1"}), "--new-contract");
        m_box.json({"models", "alias", "smol@1", "live"});
        QVERIFY(deployed(m_box, {"chat", "smol@live", "--new-contract"}).contains("base_url"));
        m_box.runText(R"(
steps:
  load: {uses: table.read, with: {path: churn.csv}}
  trees: {uses: train.trees, inputs: {train: load.table}, with: {target: churn}}
  add: {uses: model.register, inputs: {model: trees.model}, with: {name: smol, aliases: [live]}}
)");
        CHECK_EQUAL(m_box.json({"models", "show", "smol@latest"}).at("version"), 3);
        CHECK_EQUAL(m_box.json({"models", "show", "smol@live"}).at("version"), 1);
    }
};

QTEST_GUILESS_MAIN(LanguageServingTest)
#include "test_language_serving.moc"
