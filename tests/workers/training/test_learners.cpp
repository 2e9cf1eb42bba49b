#include "workers/training/ranks.h"
#include "workers/training/reference.h"

#include <QRegularExpression>

#include <list>

using namespace trainyard;

class LearnersTest : public QObject {
    Q_OBJECT

    WorkerJob network(const std::string& options, const std::string& table = "train.parquet") const
    {
        return jobFor(m_box, "train.network", options, {{"train", table}});
    }

    Json scoresOf(const fs::path& model) const
    {
        return Ranks(m_box, {.uses = "model.evaluate",
                             .inputs = {{"model", {model}}, {"table", {m_box.path("test.parquet")}}}})
            .result()["metrics"];
    }

    Sandbox m_box;

private slots:
    void initTestCase() { writeExamples(m_box, {{"train", 300}, {"test", 200}}); }

    void optimisersSchedulesAndWeightsFollowPyTorch()
    {
        const Strings cases = {
            "target: kind, learning_rate: 0.01, schedule: cosine, warmup_steps: 4, class_weights: {rare: 5, "
            "low: 0.5}",
            "target: price, optimiser: sgd, learning_rate: 0.05, weight_decay: 0.01, schedule: linear, "
            "clip_norm: 0.3",
            "target: kind, optimiser: sgd, momentum: 0, learning_rate: 0.2, balance_classes: true, "
            "layers: [dense 9, batch_norm, gelu]"};
        std::list<Ranks> trainings;
        Strings folders;
        for (const auto& options : cases) {
            WorkerJob job = network("epochs: 12, batch_size: 300, " + options);
            Ranks& trained = trainings.emplace_back(m_box, job);
            job.with["learning_rate"] = 0;
            Ranks initial(m_box, job);
            CHECK_EQUAL(initial.failure() + trained.failure(), "");
            folders.insert(folders.end(), {initial.folder(), trained.folder()});
        }
        for (const Json& reference : withPyTorch(m_box, "follow_all", folders)) {
            QVERIFY2(reference["difference"] < 1e-4, jsonText(reference).c_str());
            for (const auto& [step, loss] : trainings.front().series("loss"))
                CHECK_EQUAL(
                    firstDifference(loss, reference["losses"].at(static_cast<std::size_t>(step - 1)), 1e-5),
                    "");
            trainings.pop_front();
        }
        QVERIFY(trainings.empty());
    }

    void earlyStoppingKeepsTheBest_data()
    {
        QTest::addColumn<QString>("options");
        QTest::newRow("train.network") << "epochs: 500, learning_rate: 0.03, batch_size: 300";
        QTest::newRow("train.trees") << "rounds: 500, learning_rate: 0.5";
    }

    void earlyStoppingKeepsTheBest()
    {
        QFETCH(QString, options);
        Ranks ranks(m_box, jobFor(m_box, QTest::currentDataTag(),
                                  "target: kind, patience: 6, " + options.toStdString(),
                                  {{"train", "train.parquet"}, {"validation", "test.parquet"}}));
        CHECK_EQUAL(ranks.failure(), "");
        const auto losses = ranks.series("validation_loss");
        const auto [bestStep, bestLoss] =
            *std::ranges::min_element(losses, {}, [](const auto& point) { return point.second; });
        CHECK_EQUAL(losses.size(), bestStep + 6);
        CHECK_EQUAL(firstDifference(scoresOf(ranks.output())["log_loss"], bestLoss, 1e-5), "");
    }

    void bfloat16LearnsWithOtherRounding()
    {
        const std::string options = "target: kind, epochs: 10, learning_rate: 0.01";
        Ranks coarse(m_box, network(options + ", precision: bfloat16"));
        QVERIFY(largestDifference(coarse.weightsFile(), Ranks(m_box, network(options)).weightsFile()) > 1e-4);
        QVERIFY(scoresOf(coarse.output())["accuracy"] > 0.85);
    }

    void treesAreEvaluatedRegisteredAndPredictWith()
    {
        m_box.copySample("churn");
        m_box.replaceIn("pipeline.yaml", "train.network", "train.trees");
        m_box.replaceIn("pipeline.yaml", "hidden: [64, 32], epochs: 30, batch_size: 64, learning_rate: 0.001",
                        "patience: 20");
        m_box.replaceIn("pipeline.yaml", "{workers: 2}", "{cpus: 1}");
        const Json steps = m_box.run()["steps"];
        CHECK_EQUAL(steps["register"]["state"], "succeeded");
        QVERIFY(steps["evaluate"]["metrics"]["accuracy"] > 0.94);
        const Strings lines = split(trimmed(m_box.trainyard({"predict", "churn", "churn.csv"}).out), '\n');
        CHECK_EQUAL(lines.size(), 5001);
        CHECK_CONTAINS(lines[0], "prediction,probability_no,probability_yes");
        CHECK_EQUAL(m_box.run({"--no-cache"})["steps"]["register"]["outputs"]["version"]["value"], "churn@1");
    }

    void treesDoRegressionAndWeighClasses()
    {
        const auto scores = [&](const std::string& options) {
            Ranks ranks(m_box, jobFor(m_box, "train.trees", options, {{"train", "train.parquet"}}));
            return ranks.failure().empty() ? scoresOf(ranks.output()) : Json();
        };
        QVERIFY(scores("target: price")["r2"] > 0.95);
        QVERIFY(scores("target: kind, rounds: 20")["accuracy"] > 0.85);
        QVERIFY(scores("target: kind, rounds: 20, class_weights: {high: 0, low: 0}")["accuracy"] < 0.3);
    }

    void aModelOfTheFirstFormatPredictsAsItDid()
    {
        const fs::path stored = sourceFolder() / "tests/workers/training/first_format";
        Ranks ranks(m_box, {.uses = "model.predict",
                            .inputs = {{"model", {stored}}, {"table", {stored / "rows.parquet"}}}});
        CHECK_EQUAL(ranks.failure(), "");
        Json predicted = m_box.table(ranks.output().native());
        predicted.erase("prediction");
        CHECK_EQUAL(firstDifference(predicted, Json::parse(readFile(stored / "predicted.json"))), "");
    }

    // The 600 inputs of all rows would be past the limit.
    void theExamplesNeedNotFitInMemory()
    {
        m_box.python(R"(
import numpy as np, pyarrow as pa, pyarrow.parquet as pq
codes = np.random.default_rng(0).integers(0, 100, (6, 300_000))
pq.write_table(pa.table({'kind': codes[0] % 2, **{f'c{i}': column for i, column in enumerate(codes)}}), 'wide.parquet')
print(0))");
        constexpr std::uint64_t kLimit = 600'000;
        Ranks ranks(m_box,
                    network("target: kind, categorical: [c0, c1, c2, c3, c4, c5], hidden: [4], epochs: 1, "
                            "batch_size: 512, learning_rate: 0.01",
                            "wide.parquet"),
                    {.limits = phrase("-d %1", kLimit)});
        CHECK_EQUAL(ranks.failure(), "");
        CHECK_EQUAL(sizeOrZero(ranks.folder() / "train.examples"), sizeof(float) * 7 * 300'000);
        QVERIFY(ranks.series("loss").rbegin()->second < 0.05);
    }

    void lackOfMemorySuggestsASizeThatWorks()
    {
        writeExamples(m_box, {{"many", 4000}});
        const std::string options = "target: kind, hidden: [60000], batch_size: 4000, epochs: 1";
        const Cluster limited{.limits = "-d 1000000"};
        Ranks refused(m_box, network(options, "many.parquet"), limited);
        QCOMPARE(refused.exitCode(0), kWorkerBadInputExit);
        const QString advice = QRegularExpression("Out of memory.*`(accumulation: \\d+)`")
                                   .match(refused.log().c_str())
                                   .captured(1);
        QVERIFY2(!advice.isEmpty(), refused.log().c_str());
        CHECK_EQUAL(
            Ranks(m_box, network(options + ", " + advice.toStdString(), "many.parquet"), limited).failure(),
            "");
    }

    void mistakesInOptionsAreNamed()
    {
        for (const auto& [options, message] : {std::pair("layers: [dense]", "like 'dense 128'"),
                                               {"layers: [dense 8, rellu]", "Did you mean 'relu'?"},
                                               {"layers: [conv 8]", "belongs in train.images"},
                                               {"layers: [dropout 1]", "like 'dropout 0.25'"},
                                               {"layers: [dense 8], dropout: 0.5", "goes with `hidden`"},
                                               {"class_weights: {rare: -1}", "a map from class to a number"},
                                               {"freeze: head", "needs a `module`"}}) {
            m_box.write("pipeline.yaml", phrase(R"(steps:
  rows: {uses: table.read, with: {path: train.parquet}}
  train: {uses: train.network, inputs: {train: rows.table}, with: {target: kind, %1}})",
                                                options));
            CHECK_CONTAINS(m_box.trainyard({"validate", "pipeline.yaml"}).err, message);
        }
        CHECK_CONTAINS(Ranks(m_box, network("target: kind, class_weights: {raer: 2}")).failure(),
                       "Did you mean 'rare'?");
    }
};

QTEST_GUILESS_MAIN(LearnersTest)
#include "test_learners.moc"
