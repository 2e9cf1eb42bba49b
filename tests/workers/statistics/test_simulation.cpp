#include "support/checks.h"
#include "workers/statistics/made_up.h"
#include "workers/statistics/slices.h"

using namespace trainyard;

// The two models of a trial come from one distribution, so their true scores are equal.
namespace {

constexpr double kLevel = 0.95;
constexpr int kTrials = 1000;

double rateOf(const std::string& what, const std::function<bool(std::mt19937&)>& happens,
              int trials = kTrials)
{
    std::mt19937 random(1);
    int count = 0;
    for (int trial = 0; trial < trials; ++trial)
        count += happens(random) ? 1 : 0;
    qInfo("%s: %d of %d", what.c_str(), count, trials);
    return static_cast<double>(count) / trials;
}

// With three standard errors of the simulation itself.
double allowing(double rate)
{
    return rate + 3 * std::sqrt(rate * (1 - rate) / kTrials);
}

Difference differenceOf(const std::vector<Predictions>& versions, const Units& units,
                        const std::string& metric)
{
    return PairedBootstrap(versions, units, {metric}, resamplesFor(versions[0]), 2).difference(1, 0, kLevel);
}

double calledBetter(const std::string& what, const MadeUpRows::Shape& shape, const std::string& metric,
                    bool byGroup = true)
{
    return rateOf(phrase("%1, %2", metric, what), [&](std::mt19937& random) {
        MadeUpRows rows(shape, random);
        return differenceOf({rows.model(), rows.model()},
                            byGroup ? unitsOf(rows.groups) : singleRows(shape.rows), metric)
                   .verdict() == Verdict::Better;
    });
}

} // namespace

class SimulationTest : public QObject {
    Q_OBJECT

private slots:
    void equalModelsAreCalledBetterNoMoreOftenThanTheIntervalsTail()
    {
        const std::vector<std::tuple<std::string, MadeUpRows::Shape, std::string>> cases = {
            {"300 rows", {.rows = 300}, "roc_auc"},
            {"150 rows, 10% positive", {.rows = 150, .positives = 0.1}, "roc_auc"},
            {"150 rows, 10% positive", {.rows = 150, .positives = 0.1}, "pr_auc"},
            {"30 rows", {.rows = 30}, "accuracy"},
            {"100 rows", {.rows = 100}, "f1"},
            {"100 rows of 4 classes", {.rows = 100, .classes = 4}, "log_loss"},
            {"30 rows", {.rows = 30, .classes = 0}, "rmse"},
            {"20 groups of 10 rows", {.rows = 200, .groupSize = 10}, "roc_auc"}};
        for (const auto& [what, shape, metric] : cases)
            QVERIFY2(calledBetter(what, shape, metric) <= allowing((1 - kLevel) / 2), what.c_str());
    }

    void ignoringGroupsWouldBreakThat()
    {
        QVERIFY(calledBetter("20 groups of 10 rows, drawn singly", {.rows = 200, .groupSize = 10}, "roc_auc",
                             false) > allowing(1 - kLevel));
    }

    void aBetterModelIsMostlyFound()
    {
        QVERIFY(rateOf(
                    "roc_auc, 300 rows, a better model",
                    [](std::mt19937& random) {
                        MadeUpRows rows({.rows = 300}, random);
                        return differenceOf({rows.model(1.5), rows.model(1.8)}, singleRows(300), "roc_auc")
                                   .verdict() == Verdict::Better;
                    },
                    200) > 0.7);
    }

    void aModelThatIsWorseByTheMarginRarelyPasses()
    {
        // The true class wins when its lead, normal with a variance of 2.5, is above 0.
        const auto accuracy = [](double skill) { return std::erfc(-skill / std::sqrt(5.0)) / 2; };
        QVERIFY(rateOf("accuracy, 200 rows, worse by the margin", [&](std::mt19937& random) {
                    MadeUpRows rows({}, random);
                    return differenceOf({rows.model(1.5), rows.model(1.3)}, singleRows(200), "accuracy")
                        .isNoWorseThan(accuracy(1.5) - accuracy(1.3), 200);
                }) <= allowing((1 - kLevel) / 2));
    }

    void manySlicesRaiseNoMoreFalseAlarmsThanOne()
    {
        const double rate =
            rateOf("roc_auc, any of 12 slices of 60 rows called worse", [](std::mt19937& random) {
                MadeUpRows rows({.rows = 720}, random);
                std::vector<Slice> slices(12);
                for (std::size_t place = 0; place < 720; ++place)
                    slices[place % slices.size()].places.push_back(place);
                const Predictions baseline = rows.model();
                return std::ranges::any_of(
                    judgeSlices(baseline, rows.model(), singleRows(720), slices, "roc_auc", kLevel),
                    [](const SliceResult& slice) { return slice.difference.verdict() == Verdict::Worse; });
            });
        QVERIFY(rate <= allowing((1 - kLevel) / 2));
    }
};

QTEST_GUILESS_MAIN(SimulationTest)
#include "test_simulation.moc"
