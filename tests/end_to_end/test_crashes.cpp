#include "support/sandbox.h"

#include <random>
#include <set>

using namespace trainyard;

class CrashesTest : public QObject {
    Q_OBJECT

private slots:
    // Kills land at any point: between storing and launching, while outputs are stored, during a retry.
    void everyAttemptRunsExactlyOnceHoweverOftenTheEngineIsKilled()
    {
        constexpr int kSteps = 400;
        Sandbox box;
        box.environment["STARTS"] = box.path("starts");
        box.write("step.sh", R"(echo $TRAINYARD_STEP.$TRAINYARD_ATTEMPT >> "$STARTS"; sleep 0.02
            [ $(($1 % 7)) != 0 ] || [ $TRAINYARD_ATTEMPT = 2 ] || exit 1
            echo '{"n": 1}' >> "$TRAINYARD_METRICS"; echo $1 > "$2/text")");
        std::string pipeline = "steps:\n";
        std::multiset<std::string> expected;
        for (int step = 0; step < kSteps; ++step) {
            pipeline +=
                phrase(
                    R"(  s%1: {uses: command, code: step.sh, retries: 1, inputs: {%2}, outputs: {o: folder}, run: [sh, step.sh, %1, "${{ outputs.o }}"]})",
                    step, step < 4 ? "" : phrase("i: s%1.o", step - 4)) +
                "\n";
            for (int attempt = 1; attempt <= (step % 7 == 0 ? 2 : 1); ++attempt)
                expected.insert(phrase("s%1.%2", step, attempt));
        }
        const std::string id = box.runText(pipeline, {"--detach"})["id"];

        std::mt19937 random(9);
        int kills = 0;
        const auto startCount = [&] {
            return split(readRange(box.path("starts"), 0, 1U << 20U), '\n').size() - 1;
        };
        for (; startCount() + 8 < expected.size(); ++kills) {
            box.trainyard({"engine", "start"});
            const auto target = startCount() + random() % 6;
            QVERIFY(eventually([&] { return startCount() >= target; }));
            box.killEngine();
        }
        QVERIFY(kills > 10);
        const Json run = box.json({"runs", "wait", id});
        CHECK_EQUAL(run["reason"], "");
        const Strings starts = split(trimmed(readFile(box.path("starts"))), '\n');
        CHECK_EQUAL(std::multiset<std::string>(starts.begin(), starts.end()), expected);
        for (int step = 0; step < kSteps; step += 13) {
            const std::string name = phrase("s%1", step);
            CHECK_EQUAL(readFile(plainText(run["steps"][name]["outputs"]["o"]["path"]) + "/text"),
                        phrase("%1\n", step));
            CHECK_EQUAL(box.json({"metrics", id, name, "n"}).size(), 1);
        }
    }
};

QTEST_GUILESS_MAIN(CrashesTest)
#include "test_crashes.moc"
