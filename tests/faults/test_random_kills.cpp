#include "base/process_table.h"
#include "store/database.h"
#include "support/sandbox.h"

#include <csignal>
#include <random>
#include <set>

using namespace trainyard;

namespace {

constexpr int kParts = 6;

// Each output is written in parts, so that a kill can leave it unfinished.
// Without -e, a shell whose cp is killed would go on and succeed.
constexpr auto kPipeline = R"(
params: {n: 0}
steps:
  rows:
    uses: command
    outputs: {csv: file}
    run: [sh, -c, 'echo x > "$1"; for i in 1 2 3 4 5 6; do echo $2 >> "$1"; echo "{\"step\": $i, \"part\": $i}" >> "$TRAINYARD_METRICS"; sleep 0.02; done', sh, "${{ outputs.csv }}", "${{ params.n }}"]
  read: {uses: table.read, inputs: {file: rows.csv}}
  sum: {uses: table.sql, inputs: {t: read.table}, with: {query: SELECT sum(x)::BIGINT AS total FROM t}}
  pack:
    uses: command
    inputs: {sum: sum.table, csv: rows.csv}
    outputs: {model: folder}
    run: [sh, -ec, 'cp "$1" "$3/sum"; sleep 0.02; cp "$2" "$3/rows"', sh, "${{ inputs.sum }}", "${{ inputs.csv }}", "${{ outputs.model }}"]
  register: {uses: model.register, inputs: {model: pack.model}, with: {name: packed}}
)";

std::string rowsFor(int n)
{
    return "x\n" + join(Strings(kParts, toText(n)), "\n") + "\n";
}

// What the engine has shown to a client, and so must never lose.
struct Acknowledged {
    std::map<std::string, int> runs;           // with the parameter
    std::map<std::string, std::size_t> points; // by run
    std::map<int, std::string> versions;       // with the digest
};

} // namespace

class RandomKillsTest : public QObject {
    Q_OBJECT

    // Only this test's own processes carry its mark.
    std::vector<int> victimsAmong(const std::string& kind) const
    {
        if (kind == "engine")
            return m_box.enginePid() == 0 ? std::vector<int>() : std::vector{m_box.enginePid()};
        std::vector<int> found = processesWithVariable("MARK=" + m_mark);
        std::erase_if(found, [&](int pid) {
            std::error_code gone;
            const std::string program = fs::read_symlink(phrase("/proc/%1/exe", pid), gone).filename();
            return gone || program == "trainyard-engine" ||
                   (program == "trainyard-agent") != (kind == "agent");
        });
        return found;
    }

    Json startAndNote(int n)
    {
        Json run = m_box.run({"--detach", "-p", phrase("n=%1", n)});
        m_shown.runs[run.at("id")] = n;
        return run;
    }

    void noteWhatIsShown(const std::string& run)
    {
        const Json points = m_box.json({"metrics", run, "rows", "part"});
        m_shown.points[run] = points.is_array() ? points.size() : 0;
        const Json versions = m_box.json({"models", "list"});
        for (const auto& version : versions)
            m_shown.versions.emplace(version.at("version"), version.at("digest"));
    }

    Sandbox m_box;
    std::string m_mark = randomHex(16);
    Acknowledged m_shown;

private slots:
    void twoHundredKillsLoseNothingAndCacheNothingPartial()
    {
        m_box.environment["MARK"] = m_mark;
        m_box.write("pipeline.yaml", kPipeline);
        std::mt19937 random(2);
        std::map<std::string, int> kills;
        int n = 0;
        for (int total = 0; total < 200; ++n) {
            const std::string run = startAndNote(n / 2)["id"];
            for (int shot = 0;
                 shot < 3 && total < 200 && m_box.json({"runs", "show", run})["state"] == "running"; ++shot) {
                const std::string kind = std::array{"engine", "agent", "worker"}[random() % 3];
                // The pause is the random moment, and waits for nothing.
                QTest::qSleep(static_cast<int>(random() % 150));
                noteWhatIsShown(run);
                const auto victims = victimsAmong(kind);
                if (!victims.empty() && ::kill(victims[random() % victims.size()], SIGKILL) == 0) {
                    ++kills[kind];
                    ++total;
                }
            }
            m_box.json({"runs", "wait", run});
        }
        for (const auto* kind : {"engine", "agent", "worker"})
            QVERIFY2(kills[kind] >= 20, jsonText(kills).c_str());

        std::map<std::string, int> endings;
        for (const auto& [id, parameter] : m_shown.runs) {
            const Json run = m_box.json({"runs", "show", id});
            ++endings[run.at("state")];
            for (const auto& step : run.at("steps"))
                QVERIFY2(contains(Strings{"succeeded", "cached", "failed", "skipped"},
                                  plainText(step.at("state"))),
                         jsonText(step).c_str());
            if (run.at("state") == "succeeded")
                CHECK_EQUAL(readFile(plainText(run["steps"]["pack"]["outputs"]["model"]["path"]) + "/rows"),
                            rowsFor(parameter));
            else
                QVERIFY2(QString::fromStdString(run.at("reason"))
                             .contains(QRegularExpression("was lost|signal 9|code 137")),
                         jsonText(run).c_str());
            if (m_shown.points[id] > 0)
                QVERIFY(m_box.json({"metrics", id, "rows", "part"}).size() >= m_shown.points[id]);
        }
        QVERIFY(endings["succeeded"] > 0 && endings["failed"] > 0);
        for (const auto& [number, digest] : m_shown.versions)
            CHECK_EQUAL(m_box.json({"models", "show", phrase("packed@%1", number)})["digest"], digest);

        // Now undisturbed, and mostly from the cache.
        Strings sums;
        Json expected = Json::array();
        for (int parameter = 0; parameter <= n / 2; ++parameter) {
            const Json run = m_box.run({"-p", phrase("n=%1", parameter)});
            CHECK_EQUAL(run["state"], "succeeded");
            const fs::path model = plainText(run["steps"]["pack"]["outputs"]["model"]["path"]);
            CHECK_EQUAL(readFile(model / "rows"), rowsFor(parameter));
            sums.push_back(model / "sum");
            expected.push_back(kParts * parameter);
        }
        CHECK_EQUAL(
            m_box.python("import sys, pyarrow.parquet as pq\n"
                         "print([pq.ParquetFile(path).read()['total'][0].as_py() for path in sys.argv[1:]])",
                         sums),
            expected);
        CHECK_EQUAL(m_box.json({"models", "list"}).size(), expected.size());

        m_box.trainyard({"engine", "stop"});
        Database database(m_box.workspace / "trainyard.db");
        auto integrity = database.query("PRAGMA integrity_check");
        QVERIFY(integrity.next());
        CHECK_EQUAL(integrity.text(0), "ok");
        QVERIFY(!database.query("PRAGMA foreign_key_check").next());
        qInfo("%s in %d runs, which ended as %s", jsonText(kills).c_str(), n, jsonText(endings).c_str());
    }
};

QTEST_GUILESS_MAIN(RandomKillsTest)
#include "test_random_kills.moc"
