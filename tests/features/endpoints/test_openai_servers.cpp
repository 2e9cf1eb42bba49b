#include "features/endpoints/serving_box.h"

using namespace trainyard;

// A user's own server behind OpenAI's routes. This one waits and fails on request, which llama.cpp does not.
class OpenAiServersTest : public QObject {
    Q_OBJECT

private slots:
    void answersPassAsTheyComeAndAreLogged()
    {
        const Sandbox box;
        const Json endpoint = deployEchoModel(box);
        QVERIFY(plainText(endpoint.at("base_url")).ends_with("/v1"));
        CHECK_EQUAL(chatWith(box, endpoint, R"py(
stream = chat("one wait:go twö", stream=True)
first = next(stream)
open("go", "w").close()
rest, whole = text_of(stream), chat("three", model="echo@1")
show([first.model, first.choices[0].delta.content, rest, whole.model, whole.choices[0].message.content]))py"),
                    {"echo@1", "one ", "twö ", "echo@1", "three "});
        const Json logged = box.json({"endpoints", "requests", "echo"});
        CHECK_EQUAL(logged.size(), 2);
        CHECK_EQUAL(logged[1].at("request").at("messages")[0].at("content"), "one wait:go twö");
        CHECK_EQUAL(logged[1].at("predictions").at("choices")[0].at("message").at("content"), "one twö ");
    }

    void theChunksOfToolCallsAreJoined()
    {
        const Sandbox box;
        CHECK_EQUAL(chatWith(box, deployEchoModel(box), R"py(
list(chat("tools", stream=True))
message = trainyard("endpoints", "requests", "echo")[0]["predictions"]["choices"][0]["message"]
show([one["function"] for one in message["tool_calls"]]))py"),
                    Json::parse(R"([{"name": "add", "arguments": "[1,2]"}, {"name": "stop"}])"));
    }

    void errorsHaveOpenAisShape()
    {
        const Sandbox box;
        const Json errors = chatWith(box, deployEchoModel(box), R"py(
show([failure(client.with_options(api_key="wrong").models.list)[:2],
      failure(lambda: chat("a", model="gpt-4o")),
      failure(lambda: chat("refuse", stream=True)),
      failure(lambda: chat("a", max_tokens=-1))[0],
      failure(lambda: chat("a" * 11_000_000))[0],
      failure(lambda: client.embeddings.create(model=NAME, input="a"))[0],
      call(b"{", "/v1/chat/completions")[1]["error"]["type"],
      failure(lambda: text_of(chat("one crash", stream=True)))[0],
      text_of(chat("again", stream=True))]))py");
        CHECK_EQUAL(errors,
                    {{401, "invalid_api_key"},
                     {404, "model_not_found", "This endpoint serves no model 'gpt-4o'. Ask for 'echo'."},
                     {400, nullptr, "That is not allowed."},
                     400,
                     413,
                     404,
                     "invalid_request_error",
                     nullptr,
                     "again "});
    }

    void neitherASlowClientNorOneThatLeavesKeepsItsSlot()
    {
        const Sandbox box;
        CHECK_EQUAL(chatWith(box, deployEchoModel(box, {"--concurrency", "1", "--max-replicas", "1"}), R"py(
import os
slow = chat("flood", stream=True)
after_slow = text_of(chat("one", stream=True))
holder = chat("two wait:never", stream=True)
waiter = begin_chat("three")
wait_until(lambda: metric("num_requests_waiting") == 1)
waiter.close()
wait_until(lambda: metric("num_requests_waiting") == 0)
holder.close()
wait_until(lambda: os.path.exists("left"))
show([after_slow, text_of(chat("four", stream=True)), len(text_of(slow))]))py"),
                    {"one ", "four ", 15'000'000});
    }

    void aStreamOutlastsItsVersionAndItsEngine()
    {
        const Sandbox box;
        const Json endpoint = deployEchoModel(box);
        box.write("echo/config.json", R"({"architectures": ["EchoForCausalLM"]})");
        CHECK_EQUAL(chatWith(box, endpoint,
                             phrase(R"py(
import os
old = chat("one wait:go two", stream=True)
trainyard("models", "register", "echo", "echo")
wait_until(lambda: chat("a").model == "echo@2")
replica = trainyard("endpoints", "show", "echo")["versions"][0]["pids"]
os.kill(%1, 9)
wait_until(lambda: any(one["pids"] not in ([], replica) for one in trainyard("endpoints", "show", "echo")["versions"]))
open("go", "w").close()
show(text_of(old)))py",
                                    box.enginePid())),
                    "one two ");
    }

    void theCacheThatVllmReportsAddsAReplica()
    {
        const Sandbox box;
        box.write("usage", "0.9");
        CHECK_EQUAL(chatWith(box, deployEchoModel(box), R"py(
wait_until(lambda: metric("replicas") == 2)
show(metric("gpu_cache_usage_perc")))py"),
                    0.9);
    }

    void aRolloutCountsGenerationsAndAShadowStaysSilent()
    {
        const Sandbox box;
        deployEchoModel(box);
        deployed(box, {"echo", "echo@1"});
        box.write("echo/config.json", R"({"architectures": ["EchoForCausalLM"]})");
        box.json({"models", "register", "echo", box.path("echo")});
        CHECK_EQUAL(chatWith(box, deployed(box, {"echo", "echo@2", "--shadow"}), R"py(
heard = [(chunk.model, chunk.choices[0].delta.content) for chunk in chat("one", stream=True)]
wait_until(lambda: metric("requests_total") == 2)
evidence = trainyard("endpoints", "rollouts", "echo")[0]["evidence"]
show([heard, [[evidence[side]["requests"], evidence[side]["errors"]] for side in ("champion", "candidate")]]))py"),
                    Json::parse(R"([[["echo@1", "one "]], [[1, 0], [1, 0]]])"));
    }
};

QTEST_GUILESS_MAIN(OpenAiServersTest)
#include "test_openai_servers.moc"
