#include "models/histogram.h"
#include "serving/drift.h"
#include "support/sandbox.h"

#include <random>

using namespace trainyard;

namespace {

std::vector<std::int64_t> drawn(std::mt19937& random, int rows, double shift)
{
    Histogram histogram({.mean = 50, .scale = 10});
    std::normal_distribution values(50 + 10 * shift, 10.0);
    for (int row = 0; row < rows; ++row)
        histogram.add(values(random));
    return histogram.counts();
}

// With the default threshold, among the 40 tests of a model like the churn sample's.
Json stateOf(const std::vector<std::int64_t>& reference, const std::vector<std::int64_t>& live)
{
    return judgeDrift(reference, live, false, 0.2, 40).at("state");
}

} // namespace

class DriftTest : public QObject {
    Q_OBJECT

private slots:
    void distancesAndSignificanceAreScipys()
    {
        const std::vector<std::int64_t> first{120, 300, 45, 0, 35};
        const std::vector<std::int64_t> second{90, 150, 80, 25, 20};
        const Json expected = Sandbox().python("import sys, json; from scipy import spatial, stats\n"
                                               "a, b = map(json.loads, sys.argv[1:])\n"
                                               "print([float(spatial.distance.jensenshannon(a, b, 2)), "
                                               "float(stats.chi2_contingency([a, b]).pvalue)])",
                                               {jsonText(first), jsonText(second)});
        const Divergence found = divergenceOf(first, second);
        QCOMPARE(found.jensenShannon, expected[0].get<double>());
        QVERIFY(std::abs(found.pValue / expected[1].get<double>() - 1) < 1e-9);
        QCOMPARE(found.lInfinity, 300.0 / 500 - 150.0 / 365);
    }

    void anUnchangedDistributionStaysQuietAtAnySize()
    {
        std::mt19937 random(1);
        for (int round = 0; round < 200; ++round)
            CHECK_EQUAL(stateOf(drawn(random, 1000, 0), drawn(random, 1000, 0)), "quiet");
        CHECK_EQUAL(stateOf(drawn(random, 1'000'000, 0), drawn(random, 1'000'000, 0)), "quiet");
        // Significant at that size, and of no consequence.
        CHECK_EQUAL(stateOf(drawn(random, 1'000'000, 0), drawn(random, 1'000'000, 0.05)), "quiet");
    }

    void withoutAThresholdFalseAlarmsStayRare()
    {
        std::mt19937 random(2);
        int alarms = 0;
        for (int round = 0; round < 2000; ++round)
            alarms +=
                judgeDrift(drawn(random, 500, 0), drawn(random, 100, 0), false, 0, 1).at("state") == "alert"
                    ? 1
                    : 0;
        // 20 are expected, with a standard deviation of 4.5.
        QVERIFY2(alarms <= 35, toText(alarms).c_str());
    }

    void aShiftOfOneSigmaAlertsUnlessThereAreTooFewRows()
    {
        std::mt19937 random(3);
        for (int round = 0; round < 100; ++round)
            CHECK_EQUAL(stateOf(drawn(random, 1000, 0), drawn(random, 200, round % 2 == 0 ? 1 : -1)),
                        "alert");
        CHECK_EQUAL(stateOf(drawn(random, 1000, 0), drawn(random, 8, 5)), "not enough data");
    }
};

QTEST_GUILESS_MAIN(DriftTest)
#include "test_drift.moc"
