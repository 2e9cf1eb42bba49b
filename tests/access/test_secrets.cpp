#include "agent/masked_log.h"
#include "support/sandbox.h"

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
