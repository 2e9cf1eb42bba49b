#include "model_format/histogram.h"
#include "support/sandbox.h"
#include "workers/serving/drift.h"

#include <random>

using namespace trainyard;

namespace {

using Draw = std::function<double()>;

FeatureValues drawn(int rows, const Draw& draw, const Feature& feature = {})
{
    FeatureValues values(feature);
    for (int row = 0; row < rows; ++row) {
        const double value = draw();
        const bool unseen = feature.categorical && value >= static_cast<double>(feature.categories.size());
        values.add(unseen ? kUnseen : value, unseen ? toText(value) : "");
    }
    return values;
}

FeatureValues drawn(std::mt19937& random, int rows, double shift)
{
    std::normal_distribution values(50 + 10 * shift, 10.0);
    return drawn(rows, [&] { return values(random); });
}

constexpr double kToday = 20'000;

// With the default threshold, among the 40 tests of a model like the churn sample's.
Json stateOf(const FeatureValues& reference, const FeatureValues& live)
{
    return judgeDrift(Histogram::of(reference), live, {0.05, 40, kToday}).at("state");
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
                judgeDrift(Histogram::of(drawn(random, 500, 0)), drawn(random, 100, 0), {}).at("state") ==
                        "alert"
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

    void anOutlierHidesNoShiftAndAConstantHasOneValue()
    {
        std::mt19937 random(4);
        const auto between = [&](double least, double most) {
            return [&, least, most] { return std::uniform_real_distribution(least, most)(random); };
        };
        FeatureValues amounts = drawn(999, between(10, 100));
        amounts.add(2e6);
        CHECK_EQUAL(stateOf(amounts, drawn(1000, between(200, 2000))), "alert");
        CHECK_EQUAL(stateOf(amounts, drawn(1000, between(10, 100))), "quiet");

        const auto always = [](double value) { return drawn(300, [value] { return value; }); };
        CHECK_EQUAL(stateOf(always(0.7), always(0.7F)), "quiet");
        CHECK_EQUAL(stateOf(always(0), always(0.45)), "alert");
        CHECK_EQUAL(stateOf(always(0), always(-1e-6)), "alert");
        CHECK_EQUAL(stateOf(always(0), always(NAN)), "alert");
    }

    void aFewRowsWhereThereWereNoneAlert()
    {
        std::mt19937 random(7);
        for (int round = 0; round < 50; ++round) {
            FeatureValues live = drawn(random, 290, 0);
            for (int row = 0; row < 10; ++row)
                live.add(1000);
            CHECK_EQUAL(stateOf(drawn(random, 2500, 0), live), "alert");
        }
    }

    void manyCategoriesAreJudgedWhetherTheModelKnowsThemOrNot()
    {
        std::mt19937 random(5);
        Feature shop{.categorical = true};
        for (int known = 0; known < 100; ++known)
            shop.categories.push_back(phrase("s%1", known));
        const auto among = [&](unsigned first, unsigned count) {
            return [&, first, count] { return first + random() % count; };
        };
        for (int round = 0; round < 20; ++round) {
            const FeatureValues training = drawn(3000, among(0, 1000), shop);
            CHECK_EQUAL(stateOf(training, drawn(1000, among(0, 1000), shop)), "quiet");
            CHECK_EQUAL(stateOf(training, drawn(1000, among(500, 200), shop)), "alert");
            CHECK_EQUAL(stateOf(training, drawn(1000, among(5000, 100'000), shop)), "alert");
            CHECK_EQUAL(stateOf(drawn(3000, among(0, 100), shop), drawn(500, among(0, 50), shop)), "alert");
        }
    }

    void timeMayPassButNotGoBackOrLeap()
    {
        std::mt19937 random(6);
        const auto days = [&](double first, unsigned count) {
            return drawn(1000, [&] { return first + static_cast<double>(random() % count); },
                         {.type = "date"});
        };
        const FeatureValues orders = days(kToday - 900, 700);
        CHECK_EQUAL(stateOf(orders, days(kToday, 1)), "quiet");
        CHECK_EQUAL(stateOf(orders, days(kToday - 900, 900)), "quiet");
        CHECK_EQUAL(stateOf(days(kToday - 1, 1), days(kToday, 1)), "quiet");
        CHECK_EQUAL(stateOf(orders, days(0, 1)), "alert");
        CHECK_EQUAL(stateOf(orders, days(kToday + 20'000, 10)), "alert");
        const FeatureValues births = days(-8000, 20'000);
        CHECK_EQUAL(stateOf(births, days(-8000, 20'000)), "quiet");
        CHECK_EQUAL(stateOf(births, days(2000, 10'000)), "alert");
        CHECK_EQUAL(stateOf(births, days(kToday, 1)), "alert");
    }
};

QTEST_GUILESS_MAIN(DriftTest)
#include "test_drift.moc"
