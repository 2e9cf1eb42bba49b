#include "protocol/secret_mask.h"
#include "protocol/secrets.h"
#include "support/tracking.h"

#include <random>

using namespace trainyard;

class SecretsTest : public QObject {
    Q_OBJECT

private slots:
    void aValueIsMaskedWhereverTheStreamIsCut()
    {
        std::mt19937 random(1);
        for (int round = 0; round < 2000; ++round) {
            std::string text;
            for (auto parts = random() % 12; parts > 0; --parts)
                text += std::array{"a", "b", "ab", "abac", "\n", "ca"}[random() % 6];
            SecretMask mask({"abac"});
            std::string passed;
            for (std::size_t at = 0, length = 0; at < text.size(); at += length) {
                length = 1 + random() % 5;
                passed += mask.take(text.substr(at, length));
            }
            CHECK_EQUAL(passed + mask.finish(), replaced(text, "abac", "***"));
        }
    }

    void aSecretIsKnownByItsName()
    {
        for (const char* name : {"HF_TOKEN", "--api-key", "db.password", "PGPASSWORD",
                                 "AWS_SECRET_ACCESS_KEY", "hubToken", "OPENAI_KEY", "WANDB_API_KEY_2"})
            QVERIFY2(looksSecret(name), name);
        for (const char* name : {"max_tokens", "tokenizer", "TOKENIZERS_PARALLELISM", "pad_token",
                                 "label_key", "PWD", "PASSWORD_FILE", "key", "SSH_AUTH_SOCK", ""})
            QVERIFY2(!looksSecret(name), name);
        CHECK_EQUAL(secretVariables({{"DATABASE_URL", "postgres://me:hunter22@db/x"},
                                     {"HF_HUB_DISABLE_IMPLICIT_TOKEN", "1"},
                                     {"HF_TOKEN", "hf_abcdefgh"},
                                     {"MIRROR", "http://host:80/a@b"},
                                     {"GOOGLE_APPLICATION_CREDENTIALS", "/etc/passwd"}}),
                    Strings{"DATABASE_URL", "HF_TOKEN"});
    }

    void aValueIsMaskedAlsoWhenQuotedOrShortened()
    {
        const SecretMask mask({R"(top"secret)", "postgres://me:hunter22@db/x"});
        CHECK_EQUAL(mask.applyTo(jsonText(R"(a top"secret, hunter22)")), R"("a ***, ***")");
        CHECK_EQUAL(mask.applyTo(shortened(R"(is top"secret)", 10) + " or not… top"), "is ***… or not… top");
    }

    void whatAScriptReportsIsStoredWithoutSecrets()
    {
        Sandbox box;
        const std::string stored = "stored-" + randomHex(60);
        const std::string inherited = "inherited-" + randomHex(20);
        const std::string typed = "typed-" + randomHex(20);
        box.execute("sh", {"-c", R"(echo "$1" | "$0" secrets set hub)", siblingProgram("trainyard"), stored});
        box.environment["HF_TOKEN"] = inherited;
        box.environment["TYPED_FILE"] = box.write("elsewhere/typed", typed);
        const Json run = box.runText(scriptPipeline(box, box.testPython(), R"py(
import json, os, mlflow
values = [os.environ["HUB"], os.environ["HF_TOKEN"]]
with open(os.environ["TRAINYARD_METRICS"], "a") as file:
    print("not JSON:", values[0], file=file)
    print(json.dumps({"loss": 1, "note": values[1]}), file=file)
with mlflow.start_run(run_name=values[1]) as run:
    mlflow.log_params({"hub": values[0], "header": "Bearer " + values[1], "pad_token": "<|endoftext|>",
                       "api_key": open(os.environ["TYPED_FILE"]).read()})
    mlflow.set_tag("who", values[1])
    mlflow.log_metric("of " + values[1], 1)
    mlflow.log_text("weights", "model/weights")
    mlflow.register_model(f"runs:/{run.info.run_id}/model", "m", tags={"from": values[0]})
    with mlflow.start_run(nested=True):
        mlflow.log_param("child", values[1])
)py",
                                                    "secrets: {HUB: hub}"));
        CHECK_EQUAL(run.at("state"), "succeeded");
        CHECK_CONTAINS(box.trainyard({"runs", "logs", run.at("id"), "train"}).out, "not JSON: ***");
        box.json({"runs", "table", "-c", "param:hub", "-c", "param:header", "-c", "param:api_key", "-c",
                  "param:pad_token", "-o", "runs.csv"});
        CHECK_CONTAINS(readFile(box.path("runs.csv")), R"("***","Bearer ***","***","<|endoftext|>")");
        box.trainyard({"engine", "stop"});
        CHECK_EQUAL(box.execute("grep", {"-rlF", "-e", stored.substr(0, 20), "-e", inherited, "-e", typed,
                                         box.workspace, "runs.csv"})
                        .out,
                    (box.workspace / "secrets.json\n").native());
    }

    void aStepGetsItsSecretAndNothingElseKeepsIt()
    {
        const Sandbox box;
        const std::string value = "s3cret-" + randomHex(12);
        box.write("pipeline.yaml", R"(steps: {work: {uses: command, secrets: {TOKEN: hub},
            run: [sh, -c, 'echo "$TOKEN is ${#TOKEN} long" >&2; cat /proc/$PPID/cmdline > arguments; grep -c "$TOKEN" arguments']}})");
        CHECK_CONTAINS(box.trainyard({"run", "pipeline.yaml"}).err, "There is no secret 'hub'");
        box.execute("sh", {"-c", R"(printf '%s\r\n' "$1" | "$0" secrets set hub)",
                           siblingProgram("trainyard"), value});
        CHECK_EQUAL(box.json({"secrets", "list"}), Strings{"hub"});
        CHECK_EQUAL(box.run()["steps"]["work"]["log_tail"], Strings{"*** is 19 long", "0"});
        box.trainyard({"engine", "stop"});
        CHECK_EQUAL(box.execute("grep", {"-rlF", value, box.workspace}).out,
                    (box.workspace / "secrets.json\n").native());
        QCOMPARE(fs::status(box.workspace / "secrets.json").permissions(), static_cast<fs::perms>(0600));
        CHECK_EQUAL(box.json({"secrets", "remove", "hub"}), Json::array());
    }
};

QTEST_GUILESS_MAIN(SecretsTest)
#include "test_secrets.moc"
