#include "features/diagnosis/rules.h"
#include "support/checks.h"

#include <random>

using namespace trainyard;

namespace {

using Change = std::function<void(int second, api::GpuReading&)>;

// A minute of a busy, warm GPU at its power limit.
GpuTrack busyGpu(int index, std::mt19937& random, const Change& change = {})
{
    std::uniform_real_distribution<double> unit;
    GpuTrack track{"box"};
    for (int second = 0; second < 60; ++second) {
        api::GpuReading reading{.uuid = toText(index),
                                .index = index,
                                .utilisation = 80 + 20 * unit(random),
                                .temperature = 70 + 15 * unit(random),
                                .clock = 1500 + 400 * unit(random),
                                .throttling = api::Throttling::PowerLimit,
                                .memoryErrors = 0};
        if (change)
            change(second, reading);
        track.readings.emplace_back(second, reading);
    }
    return track;
}

Strings kindsOf(const StepEvidence& evidence)
{
    Strings kinds;
    std::ranges::transform(diagnoseStep(evidence), std::back_inserter(kinds), &api::Finding::kind);
    return kinds;
}

StepEvidence eightGpus(const Change& ofTheFifth, const Change& ofTheRest = {})
{
    std::mt19937 random(1);
    StepEvidence evidence{.advancing = true};
    for (int index = 0; index < 8; ++index)
        evidence.gpus.push_back(busyGpu(index, random, index == 5 ? ofTheFifth : ofTheRest));
    return evidence;
}

// `shape` takes the share of the training that is over.
MetricCourse courseOf(const std::string& name, int count, double noise, std::mt19937& random,
                      const std::function<double(double)>& shape)
{
    std::normal_distribution<double> normal;
    MetricCourse course{name};
    for (int step = 0; step < count; ++step) {
        course.values.push_back(shape(step / (count - 1.0)) * std::exp(noise * normal(random)));
        course.steps.push_back(step);
    }
    return course;
}

double falling(double share)
{
    return 0.1 + 2 * std::exp(-6 * share);
}

StepEvidence memoryOf(const std::function<double(double)>& gigabytes)
{
    MemoryCourse course{.gpu = "GPU 0 of box", .seconds = 600, .limit = 16e9};
    for (int stretch = 0; stretch < 12; ++stretch)
        course.bytes.push_back(1e9 * gigabytes(stretch));
    return {.memory = {course}};
}

} // namespace

class DiagnosisRulesTest : public QObject {
    Q_OBJECT

private slots:
    void theSickGpuIsNamedWithItsFigures()
    {
        const auto hot = eightGpus([](int, auto& gpu) { gpu.utilisation = 35, gpu.temperature = 91; });
        const Findings findings = diagnoseStep(hot);
        CHECK_EQUAL(findings.size(), 1);
        CHECK_EQUAL(findings[0].text, "GPU 5 of box is too hot.");
        CHECK_CONTAINS(findings[0].evidence, "35% busy (its peers: 9");
        CHECK_CONTAINS(findings[0].evidence, "91 °C");

        const std::vector<std::pair<std::string, Change>> cases = {
            {"gpu_slow", [](int, auto& gpu) { gpu.utilisation = 35; }},
            {"gpu_slow", [](int, auto& gpu) { gpu.clock = 700; }},
            {"gpu_throttled", [](int, auto& gpu) { gpu.throttling = api::Throttling::Heat; }},
            {"gpu_throttled", [](int, auto& gpu) { gpu.throttling = api::Throttling::Hardware; }},
            {"gpu_errors", [](int second, auto& gpu) { gpu.memoryErrors = second / 59; }},
            {"gpu_lost", [](int second, auto& gpu) { gpu.lost = second == 59; }}};
        for (const auto& [kind, change] : cases)
            CHECK_EQUAL(kindsOf(eightGpus(change)), Strings{kind});
        const Change waiting = [](int second, auto& gpu) { gpu.utilisation = second % 4 == 0 ? 90 : 0; };
        CHECK_EQUAL(kindsOf(eightGpus(waiting, waiting)), Strings{"starved"});
    }

    void healthyGpusAreLeftAlone()
    {
        for (unsigned seed = 0; seed < 100; ++seed) {
            std::mt19937 random(seed);
            StepEvidence evidence{.advancing = true};
            for (int index = 0; index < 8; ++index)
                evidence.gpus.push_back(busyGpu(index, random));
            CHECK_EQUAL(kindsOf(evidence), Strings());
        }
        const Change saving = [](int second, auto& gpu) { gpu.utilisation = second > 30 ? 0 : 95; };
        CHECK_EQUAL(kindsOf(eightGpus(saving)), Strings());
        CHECK_EQUAL(
            kindsOf(eightGpus([](int second, auto& gpu) { gpu.temperature = second > 55 ? 92 : 80; })),
            Strings());
        CHECK_EQUAL(kindsOf(eightGpus([](int, auto& gpu) { gpu = {.uuid = "silent"}; })), Strings());
        CHECK_EQUAL(kindsOf(eightGpus([](int, auto& gpu) { gpu.name = "An older card", gpu.clock = 700; })),
                    Strings());
        auto withServer = eightGpus([](int, auto& gpu) { gpu.utilisation = 20; });
        withServer.even = false;
        CHECK_EQUAL(kindsOf(withServer), Strings());
    }

    void healthyLearningIsLeftAloneAtEveryMoment()
    {
        for (unsigned seed = 0; seed < 60; ++seed) {
            std::mt19937 random(seed);
            const auto folds = [](double share) { return falling(std::fmod(3 * share, 1)); };
            const auto spike = [](double share) {
                return std::abs(share - 0.6) < 0.02 ? 30 : falling(share);
            };
            const auto accuracy = [](double share) { return 0.9 - 0.5 * std::exp(-8 * share); };
            const std::vector<std::vector<MetricCourse>> trainings = {
                {courseOf("loss", 200, 0.3, random, falling),
                 courseOf("val_loss", 40, 0.04, random, falling)},
                {courseOf("train/loss", 200, 0.1, random, spike),
                 courseOf("eval/accuracy", 40, 0.01, random, accuracy)},
                {courseOf("loss", 200, 0.05, random, folds)},
                {courseOf("g_loss", 200, 0.1, random, [](double share) { return 1 + 9 * share; })},
                {courseOf("loss", 200, 0.1, random, [](double share) { return 1 + 9 * share; }),
                 courseOf("episode_reward", 40, 0.1, random, accuracy)}};
            for (const auto& metrics : trainings) {
                for (std::size_t twentieths = 1; twentieths <= 20; ++twentieths) {
                    StepEvidence evidence{.ownCode = true, .metrics = metrics};
                    for (auto& metric : evidence.metrics)
                        metric.values.resize(metric.values.size() * twentieths / 20);
                    QVERIFY2(
                        kindsOf(evidence).empty(),
                        phrase("seed %1, %2 at %3 of 20", seed, metrics.back().name, twentieths).c_str());
                }
            }
        }
    }

    void divergenceAndOverfittingAreFoundThroughNoise()
    {
        for (unsigned seed = 0; seed < 60; ++seed) {
            std::mt19937 random(seed);
            const auto blowsUp = [](double share) {
                return share < 0.7 ? falling(share) : std::exp(20 * (share - 0.7));
            };
            const auto forgets = [](double share) { return share < 0.7 ? falling(share) : 2.3; };
            for (const auto& shape : std::vector<std::function<double(double)>>{blowsUp, forgets})
                CHECK_EQUAL(kindsOf({.metrics = {courseOf("Loss/train", 150, 0.04, random, shape)}}),
                            Strings{"diverging"});

            const MetricCourse loss = courseOf("train_loss", 200, 0.1, random, falling);
            StepEvidence overfit{.ownCode = true,
                                 .metrics = {loss, courseOf("val_loss", 20, 0.02, random, [](double share) {
                                                 return falling(2 * share) + share;
                                             })}};
            CHECK_EQUAL(kindsOf(overfit), Strings{"overfitting"});
            overfit.metrics[1] = courseOf("val_acc", 20, 0.003, random,
                                          [](double share) { return 0.9 - 0.3 * std::abs(share - 0.3); });
            CHECK_EQUAL(kindsOf(overfit), Strings{"overfitting"});
            overfit.ownCode = false;
            CHECK_EQUAL(kindsOf(overfit), Strings());
        }
    }

    void onlySteadyGrowthIsALeak()
    {
        const Findings findings = diagnoseStep(memoryOf([](double stretch) { return 4 + 0.5 * stretch; }));
        CHECK_EQUAL(findings.size(), 1);
        CHECK_CONTAINS(findings[0].evidence, "by 600 MB a minute. At that rate it is full in 10 min 50 s.");
        CHECK_EQUAL(kindsOf(memoryOf([](double stretch) { return 4 + std::min(stretch, 7.0); })), Strings());
        CHECK_EQUAL(kindsOf(memoryOf([](double stretch) { return stretch < 6 ? 4 : 9; })), Strings());
        CHECK_EQUAL(kindsOf(memoryOf([](double stretch) { return 4 + 0.001 * stretch; })), Strings());
    }

    void ranksAtABarrierHaveNoStraggler()
    {
        StepEvidence evidence{.shares = {{0, {0}}, {1, {1}}, {2, {1}}}, .sharesSeconds = 30};
        CHECK_EQUAL(kindsOf(evidence), Strings());
        evidence.advancing = true;
        CHECK_EQUAL(kindsOf(evidence), Strings{"slow_rank"});
    }
};

QTEST_GUILESS_MAIN(DiagnosisRulesTest)
#include "test_diagnosis_rules.moc"
