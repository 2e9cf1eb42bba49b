#include "workers/training/ranks.h"

#include <csignal>
#include <set>

using namespace trainyard;

namespace {

// One long epoch and part of another, so that an interruption falls in the middle of one.
constexpr auto kWithDropout =
    "layers: [dense 16, batch_norm, relu, dropout 0.3], schedule: cosine, max_steps: 2500";
constexpr auto kPlain = "hidden: [8], optimiser: sgd, learning_rate: 0.01, max_steps: 2500";

} // namespace

class CheckpointsTest : public QObject {
    Q_OBJECT

    Ranks start(const std::string& options, Cluster cluster, const std::string& interval = "1h") const
    {
        cluster.variables["AIP_CHECKPOINT_DIR"] = m_box.path("checkpoints");
        return {m_box,
                jobFor(m_box, "train.network",
                       phrase("target: kind, batch_size: 10, checkpoint_every: %1, %2", interval, options),
                       {{"train", "train.parquet"}, {"validation", "validation.parquet"}}),
                cluster};
    }

    std::string uninterrupted(const std::string& options, const Cluster& cluster)
    {
        std::string weights = start(options, cluster).weightsFile();
        removeTree(m_box.path("checkpoints"));
        return weights;
    }

    std::set<fs::path> checkpoints() const
    {
        std::set<fs::path> files;
        std::error_code absent;
        for (const auto& entry : fs::directory_iterator(m_box.path("checkpoints"), absent)) {
            if (entry.path().extension() == ".checkpoint")
                files.insert(entry.path());
        }
        return files;
    }

    // Looks often, since a step takes a fraction of a millisecond.
    static bool interrupt(Ranks& ranks, int signal, const std::function<bool()>& isTime)
    {
        const QDeadlineTimer deadline(60'000);
        while (!isTime() && !deadline.hasExpired())
            QTest::qSleep(1);
        ranks.sendAll(signal);
        return isTime() && ranks.exitCode(0) == -1 && !ranks.failure().empty();
    }

    static bool preempt(Ranks& ranks)
    {
        return interrupt(ranks, SIGTERM, [&] { return sizeOrZero(ranks.folder() / "0.metrics") > 1000; });
    }

    Sandbox m_box;

private slots:
    void initTestCase() { writeExamples(m_box, {{"train", 20'003}, {"validation", 50}}); }
    void init() { removeTree(m_box.path("checkpoints")); }

    void aKillResumesToTheSameBits()
    {
        const std::string expected = uninterrupted(kWithDropout, {2});
        Ranks killed = start(kWithDropout, {2}, "20ms");
        QVERIFY(interrupt(killed, SIGKILL, [&] { return checkpoints().size() >= 2; }));
        Ranks resumed = start(kWithDropout, {2});
        QVERIFY(resumed.weightsFile() == expected);
        CHECK_CONTAINS(resumed.log(), "Resuming after step");
        QVERIFY(resumed.series("loss").begin()->first > 1);
    }

    void aDamagedCheckpointFallsBackToTheOneBefore()
    {
        // This leaves the last two of many, which hold the best epoch's weights too.
        const std::string expected = start(kWithDropout, {}, "20ms").weightsFile();
        CHECK_EQUAL(checkpoints().size(), 2);
        const fs::path older = *checkpoints().begin();
        const fs::path newer = *checkpoints().rbegin();
        const std::string whole = readFile(newer);
        std::string flipped = whole;
        flipped[whole.size() - 100] ^= 1;
        for (const std::string& damaged : {whole.substr(0, whole.size() / 2), std::string(), flipped}) {
            writeFile(newer, damaged);
            Ranks resumed = start(kWithDropout, {});
            QVERIFY(resumed.weightsFile() == expected);
            CHECK_CONTAINS(resumed.log(),
                           phrase("warning: The checkpoint %1 is passed over", newer.filename()));
            CHECK_EQUAL(resumed.series("loss").begin()->first - 1,
                        std::stoll(split(older.stem().native(), '-').back()));
        }

        Ranks other = start(kPlain, {});
        CHECK_EQUAL(other.failure(), "");
        CHECK_EQUAL(other.series("loss").size(), 2500);
    }

    void aPreemptedJobGoesOnWithOtherWorkersAndStrategies()
    {
        const std::string expected = uninterrupted(kPlain, {});
        std::int64_t done = 0;
        for (const Cluster& cluster : {Cluster{2, "parameter-server", 2}, Cluster{3, "reduction-server", 1},
                                       Cluster{1, "parameter-server", 1}}) {
            Ranks ranks = start(kPlain, cluster, "2ms");
            QVERIFY2(preempt(ranks), ranks.log().c_str());
            CHECK_EQUAL(ranks.series("loss").begin()->first, done + 1);
            done = ranks.series("loss").rbegin()->first;
            CHECK_CONTAINS(ranks.log(), phrase("left a checkpoint at step %1.", done));
        }
        Ranks last = start(kPlain, {2});
        QVERIFY(largestDifference(last.weightsFile(), expected) < 1e-4);
        CHECK_EQUAL(last.series("loss").size(), 2500 - done);
    }

    void asynchronousTrainingLosesNoStepToPreemption()
    {
        const Cluster cluster{2, "parameter-server", 1, {{"TRAINYARD_ASYNCHRONOUS", "1"}}};
        Ranks stopped = start("epochs: 2", cluster);
        QVERIFY2(preempt(stopped), stopped.log().c_str());
        Ranks resumed = start("epochs: 2", cluster);
        CHECK_EQUAL(resumed.failure(), "");
        CHECK_EQUAL(stopped.series("loss").size() + resumed.series("loss").size(), 4002);
        QVERIFY(resumed.series("validation_accuracy").at(4002) > 0.8);
    }
};

QTEST_GUILESS_MAIN(CheckpointsTest)
#include "test_checkpoints.moc"
