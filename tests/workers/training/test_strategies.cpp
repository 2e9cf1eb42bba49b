#include "model_format/data_order.h"
#include "workers/training/ranks.h"
#include "workers/training/reference.h"

#include <csignal>
#include <numeric>
#include <random>

using namespace trainyard;

namespace {

Environment overGloo()
{
    return {{"TRAINYARD_TRANSPORT", "gloo"}};
}

Cluster asynchronous(int workers, int servers)
{
    return {workers, "parameter-server", servers, {{"TRAINYARD_ASYNCHRONOUS", "1"}}};
}

// 101 rows in batches of 25 end with a batch of one row, which leaves ranks without any.
constexpr auto kTwentySteps =
    "optimiser: sgd, learning_rate: 0.1, batch_size: 25, epochs: 4, weight_decay: 0.01, "
    "clip_norm: 0.5, balance_classes: true, schedule: cosine";
// The weights change by exactly the gradient.
constexpr auto kOneGradient = "optimiser: sgd, learning_rate: 1, momentum: 0, batch_size: 25, max_steps: 1";

} // namespace

class StrategiesTest : public QObject {
    Q_OBJECT

    WorkerJob training(const std::string& options, const std::string& validation = "validation") const
    {
        return jobFor(m_box, "train.network", "target: kind, ignore: price, " + options,
                      {{"train", "train.parquet"}, {"validation", validation + ".parquet"}});
    }

    Ranks& alone(const std::string& options)
    {
        return m_alone.try_emplace(options, m_box, training(options)).first->second;
    }

    Sandbox m_box;
    std::map<std::string, Ranks> m_alone;

private slots:
    void initTestCase() { writeExamples(m_box, {{"train", 101}, {"validation", 101}, {"pair", 2}}); }

    void everyEpochVisitsEveryExampleOnce()
    {
        for (int round = 0; round < 300; ++round) {
            std::mt19937_64 random(round);
            const auto upTo = [&](std::uint64_t most) {
                return static_cast<std::int64_t>(random() % most + 1);
            };
            const DataOrder order{random(), round < 20 ? round + 1 : upTo(1100), upTo(70)};
            const std::int64_t parts = upTo(5);
            std::array<std::vector<std::int64_t>, 2> epochs;
            for (std::int64_t step = 0; step < 2 * order.stepsPerEpoch(); ++step) {
                for (std::int64_t part = 0; part < parts; ++part) {
                    const auto [start, count] = Share::of(order.sizeOfBatch(step), part, parts);
                    for (std::int64_t place = start; place < start + count; ++place)
                        epochs.at(step < order.stepsPerEpoch() ? 0 : 1).push_back(order.example(step, place));
                }
            }
            QVERIFY(order.examples < 20 || epochs[0] != epochs[1]);
            std::vector<std::int64_t> all(static_cast<std::size_t>(order.examples));
            std::iota(all.begin(), all.end(), 0);
            for (auto& visited : epochs) {
                std::ranges::sort(visited);
                QVERIFY(visited == all);
            }
        }
    }

    // Stored models name their batches by it.
    void theOrderOfVersionOneStays()
    {
        const DataOrder order{7, 1000, 64};
        CHECK_EQUAL(Json({order.example(0, 0), order.example(15, 39), order.example(100, 5)}),
                    {299, 288, 802});
    }

    void allGiveTheResultOfOneWorker_data()
    {
        QTest::addColumn<Cluster>("cluster");
        QTest::newRow("2 in shared memory") << Cluster{2};
        QTest::newRow("3 in shared memory") << Cluster{3};
        QTest::newRow("3 over Gloo") << Cluster{3, "all-reduce", 0, overGloo()};
        QTest::newRow("1 with a server") << Cluster{1, "parameter-server", 1};
        QTest::newRow("3 with 2 servers") << Cluster{3, "parameter-server", 2};
        QTest::newRow("2 with a reducer") << Cluster{2, "reduction-server", 1};
        QTest::newRow("3 with 2 reducers") << Cluster{3, "reduction-server", 2};
    }

    void allGiveTheResultOfOneWorker()
    {
        QFETCH(Cluster, cluster);
        QVERIFY(largestDifference(alone(kOneGradient).weightsFile(), alone(kTwentySteps).weightsFile()) >
                0.01);
        for (const auto* options : {kOneGradient, kTwentySteps}) {
            Ranks together(m_box, training(options), cluster);
            QVERIFY(largestDifference(together.weightsFile(), alone(options).weightsFile()) < 1e-5);
            CHECK_EQUAL(together.series("loss").size(), options == kOneGradient ? 1 : 20);
            for (const auto* name : {"loss", "validation_loss", "validation_accuracy"})
                CHECK_EQUAL(firstDifference(together.series(name), alone(options).series(name), 1e-5), "");
        }
    }

    void accumulationAndAutogradChangeNothing()
    {
        // A dropout of 0 takes the network off the path that is written out for perceptrons.
        const std::string options = kTwentySteps;
        Ranks split(m_box, training(options + ", accumulation: 4"), {2});
        Ranks general(
            m_box,
            training(options + ", accumulation: 3, layers: [dense 64, relu, dropout 0, dense 32, relu]"),
            {2});
        QVERIFY(largestDifference(split.weightsFile(), alone(options).weightsFile()) < 1e-5);
        QVERIFY(largestDifference(general.weightsFile(), alone(options).weightsFile()) < 1e-5);
    }

    // Over Gloo these go in buckets during the backward pass; in shared memory, in many pieces.
    void millionsOfGradientsAreSummedAlike()
    {
        const std::string options =
            "optimiser: sgd, learning_rate: 0.1, batch_size: 50, epochs: 1, accumulation: 2, "
            "hidden: [1100, 1100, 1100]";
        for (const Environment& transport : {overGloo(), Environment()}) {
            Ranks together(m_box, training(options), {3, "all-reduce", 0, transport});
            QVERIFY(largestDifference(together.weightsFile(), alone(options).weightsFile()) < 1e-5);
        }
    }

    void eachValidationRowCountsOnce()
    {
        for (const std::string table : {"validation", "pair"}) {
            Ranks ranks(m_box, training("epochs: 1", table), {3});
            CHECK_EQUAL(ranks.failure(), "");
            const WorkerJob scoring{
                .uses = "model.evaluate",
                .inputs = {{"model", {ranks.output()}}, {"table", {m_box.path(table + ".parquet")}}}};
            const Json metrics = Ranks(m_box, scoring).result()["metrics"];
            CHECK_EQUAL(firstDifference({ranks.series("validation_loss").at(2),
                                         ranks.series("validation_accuracy").at(2)},
                                        {metrics["log_loss"], metrics["accuracy"]}, 1e-6),
                        "");
        }
    }

    void reducersGetEachGradientOnce()
    {
        Ranks ranks(m_box, training("epochs: 1"), {3, "reduction-server", 2});
        CHECK_EQUAL(ranks.failure(), "");
        constexpr double kGradientBytes = 4 * (6 * 64 + 65 * 32 + 33 * 3);
        QVERIFY(std::abs(ranks.series("traffic/sent_bytes_per_step").at(0) / kGradientBytes - 1) < 0.02);
        QVERIFY(std::abs(ranks.series("traffic/ring_bytes_per_step").at(0) / kGradientBytes - 4.0 / 3) <
                0.02);
        for (int rank = 0; rank < 3; ++rank) {
            for (const auto* name : {"timeline/data", "timeline/compute", "timeline/wait"})
                QVERIFY(ranks.series(name, rank).at(2) >= 0);
        }
    }

    void asynchronousWorkersShareTheStepsAndLearn()
    {
        Ranks ranks(m_box, training("epochs: 30, batch_size: 10, learning_rate: 0.003, clip_norm: 5"),
                    asynchronous(2, 2));
        CHECK_EQUAL(ranks.failure(), "");
        CHECK_EQUAL(ranks.series("loss").size(), 330);
        QVERIFY(ranks.series("validation_accuracy").at(330) > 0.8);
        const std::string log = ranks.log(4);
        const Json steps = Json::parse(log.substr(log.find('[')));
        QVERIFY(steps[0] > 0 && steps[1] > 0);
        CHECK_EQUAL(steps[0].get<int>() + steps[1].get<int>(), 330);
    }

    void theRowsOfAStepExplainItsLoss()
    {
        m_box.python(R"(
import pyarrow as pa, pyarrow.parquet as pq
price = [None if row % 7 == 0 else 1e6 if row == 150 else 1.5 * row for row in range(300)]
pq.write_table(pa.table({'x': range(300), 'price': price}), 'spike.parquet')
print(0))");
        WorkerJob job =
            jobFor(m_box, "train.network", "target: price, features: [x], epochs: 2, batch_size: 16, seed: 3",
                   {{"train", "spike.parquet"}});
        Ranks ranks(m_box, job, {2});
        CHECK_EQUAL(ranks.failure(), "");
        std::vector<std::int64_t> spikes;
        for (const auto& [step, loss] : ranks.series("loss")) {
            if (loss > 5)
                spikes.push_back(step);
        }
        CHECK_EQUAL(spikes.size(), 2);

        // From the training's options, as when it has failed; then from its model.
        job.uses = "batch.rows";
        for (const std::int64_t step : spikes) {
            job.with["step"] = step;
            const Json batch = Ranks(m_box, job).result();
            CHECK_EQUAL(batch["columns"], Strings{"x", "price"});
            const auto place = std::ranges::find(batch["rows"], Json(150));
            QVERIFY(place != batch["rows"].end());
            CHECK_EQUAL(batch["values"].at(static_cast<std::size_t>(place - batch["rows"].begin()))[0],
                        "150");
            QVERIFY(std::ranges::none_of(batch["rows"], [](int row) { return row % 7 == 0; }));
            job.with = Json::object();
            job.inputs["model"] = {ranks.output()};
        }
    }

    void aStragglerShowsAsTheOthersWait()
    {
        Ranks ranks(m_box, training("epochs: 1000000, hidden: [256, 256]"), {2});
        QVERIFY(eventually([&] { return ranks.log().find("epoch 2/") != std::string::npos; }));
        ranks.send(SIGSTOP, 1);
        QTest::qSleep(1500); // the delay to be measured
        ranks.send(SIGCONT, 1);
        QVERIFY(eventually([&] {
            return std::ranges::any_of(ranks.series("timeline/wait"),
                                       [](const auto& point) { return point.second > 1; });
        }));
        ranks.sendAll(SIGKILL);
        QVERIFY(!ranks.failure().empty());
    }

    void theOthersEndWhenOneDies()
    {
        for (const Cluster& cluster : {Cluster{2}, asynchronous(2, 1)}) {
            Ranks ranks(m_box, training("epochs: 1000000"), cluster);
            QVERIFY(eventually([&] { return ranks.log().find("epoch 2/") != std::string::npos; }));
            ranks.send(SIGKILL, 1);
            QVERIFY(!ranks.failure().empty());
            CHECK_CONTAINS(ranks.log(0), "error: Rank 1 has ended");
        }
    }

    void withoutAGpuTheErrorSaysSo()
    {
        const Cluster hidden{.variables = {{"TRAINYARD_GPUS", "1"}, {"CUDA_VISIBLE_DEVICES", ""}}};
        for (const WorkerJob& job : {training("epochs: 1"), WorkerJob{.uses = "compute.check"}}) {
            Ranks ranks(m_box, job, hidden);
            QCOMPARE(ranks.exitCode(0), kWorkerBadInputExit);
            CHECK_CONTAINS(ranks.log(), "CUDA");
        }
    }
};

QTEST_GUILESS_MAIN(StrategiesTest)
#include "test_strategies.moc"
