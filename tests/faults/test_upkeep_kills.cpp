#include "support/sandbox.h"

#include <csignal>
#include <random>

#include <fcntl.h>
#include <sys/wait.h>

using namespace trainyard;

namespace {

constexpr auto kFolderPipeline = R"(
params: {n: 0}
steps:
  data: {uses: file, with: {path: data}}
  make:
    uses: command
    inputs: {data: data.file}
    outputs: {model: folder}
    run: [sh, -c, 'cat "$1"/* > "$2/all"; echo "$3" | tee "$2/n" left', sh, "${{ inputs.data }}", "${{ outputs.model }}", "${{ params.n }}"]
  register: {uses: model.register, inputs: {model: make.model}, with: {name: kept}}
)";

} // namespace

class UpkeepKillsTest : public QObject {
    Q_OBJECT

    int start(Strings arguments) const
    {
        arguments.insert(arguments.begin(), {siblingProgram("trainyard"), "--workspace", m_box.workspace});
        return startDetached({arguments, m_box.environment, m_box.path("")}, openFile("/dev/null", O_WRONLY));
    }

    Sandbox m_box;

private slots:
    void killsDuringRunsBackupsAndCollectionsDamageNothing()
    {
        std::mt19937 random(15);
        const auto changeAFile = [&] {
            m_box.write(phrase("data/%1", random() % 150),
                        std::string(random() % 20'000, 'x') + toText(random()));
        };
        for (int file = 0; file < 300; ++file)
            changeAFile();
        m_box.runText(kFolderPipeline);
        m_box.json({"backup", "copy"});

        const std::array<std::string, 3> kinds = {"run", "backup", "gc"};
        std::map<std::string, int> interrupted;
        std::map<std::string, int> window = {{"run", 200}, {"backup", 200}, {"gc", 100}}; // in milliseconds
        for (int round = 0; round < 45; ++round) {
            const std::string& kind = kinds.at(static_cast<std::size_t>(round) % kinds.size());
            changeAFile();
            const Strings run{"run",     "pipeline.yaml",
                              "-p",      phrase("n=%1", round),
                              "--until", random() % 2 == 0 ? "register" : "make"};
            // Something to copy or to free.
            if (kind != "run")
                QCOMPARE(m_box.trainyard(run).exitCode, 0);
            const Json shown = m_box.json({"models", "list"});
            const int client = start(kind == "run"      ? run
                                     : kind == "backup" ? Strings{"backup", "copy"}
                                                        : Strings{"gc", "--older-than", "0", "--yes"});
            // The pause is the random moment, and waits for nothing. Its range adapts to the machine.
            QTest::qSleep(static_cast<int>(1 + random() % static_cast<unsigned>(window[kind])));
            ::kill(client, SIGKILL);
            m_box.killEngine();
            int status = 0;
            ::waitpid(client, &status, 0);
            interrupted[kind] += WIFSIGNALED(status) ? 1 : 0;
            window[kind] = 1 + window[kind] * (WIFSIGNALED(status) ? 5 : 2) / 4;

            const Json verified = m_box.json({"verify"});
            QVERIFY2(member(verified, "damage") == Json::array(), jsonText(verified).c_str());
            CHECK_EQUAL(m_box.json({"verify", "copy"})["damage"], Json::array());
            CHECK_EQUAL(m_box.json({"runs", "wait", "latest"})["state"], "succeeded");
            QVERIFY(m_box.json({"models", "list"}).size() >= shown.size());
        }
        for (const auto& kind : kinds)
            QVERIFY2(interrupted[kind] >= 3, jsonText(interrupted).c_str());

        CHECK_EQUAL(m_box.json({"backup", "copy"})["damage"], Json::array());
        const Sandbox other;
        QCOMPARE(other.trainyard({"restore", m_box.path("copy")}).exitCode, 0);
        CHECK_EQUAL(other.json({"models", "list"}).size(), m_box.json({"models", "list"}).size());
        qInfo("interrupted: %s", jsonText(interrupted).c_str());
    }
};

QTEST_GUILESS_MAIN(UpkeepKillsTest)
#include "test_upkeep_kills.moc"
