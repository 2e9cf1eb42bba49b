#include "features/endpoints/rollout_rules.h"
#include "pipeline/endpoint_options.h"
#include "support/checks.h"
#include "workers/statistics/sequential.h"

#include <QTest>

#include <random>

using namespace trainyard;

namespace {

constexpr double kDay = 86'400;

std::string outcomeOf(const Json& changes, double age, bool needsLabels = false, const char* promote = "auto")
{
    Json evidence = {{"champion", {{"requests", 900}, {"errors", 0}, {"p95", 0.001}}},
                     {"candidate", {{"requests", 100}, {"errors", 0}, {"p95", 0.001}}},
                     {"errors", "fine"},
                     {"latency", "fine"}};
    evidence.merge_patch(changes);
    const RolloutRecord rollout{
        .plan = {.needsLabels = needsLabels, .rules = changedRolloutRules({}, {{"promote", promote}})},
        .started = 100 * kDay,
        .evidence = api::decode<api::RolloutEvidence>(evidence)};
    return rolloutStateName(decideRollout(rollout, rollout.started + age).state);
}

Json labelled(const char* verdict, double gain, bool noWorse = false)
{
    return {{"labels",
             {{"verdict", verdict},
              {"gain", gain},
              {"no_worse", noWorse},
              {"interval", {-1, 1}},
              {"margin", 0.01},
              {"metric", "roc_auc"},
              {"candidate", 0.8 + gain},
              {"champion", 0.8},
              {"rows", 500},
              {"last_label", 100 * kDay}}}};
}

// Whether a verdict comes at any of the looks, between models that are right this often.
bool everDecides(std::mt19937& random, double champion, double candidate, Verdict wanted)
{
    std::vector<Predictions> pair(2, {"y", {"no", "yes"}, 2});
    for (const std::size_t rows : {50, 80, 120, 180, 270, 400, 600, 900}) {
        while (pair[0].size() < rows) {
            const auto actual = static_cast<double>(random() % 2);
            for (const auto& [side, right] : {std::pair(&pair[0], champion), {&pair[1], candidate}}) {
                side->rows.push_back(0);
                side->actual.push_back(actual);
                side->predicted.push_back(std::bernoulli_distribution(right)(random) ? actual : 1 - actual);
            }
        }
        if (sequentialDifference(pair, singleRows(rows), "accuracy", 0.95).verdict() == wanted)
            return true;
    }
    return false;
}

} // namespace

class RolloutRulesTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsClearlyWorseIsWithdrawnWhoeverPromotes()
    {
        for (const Json& evidence :
             {Json{{"errors", "worse"}}, Json{{"latency", "worse"}}, labelled("worse", -0.1)}) {
            CHECK_EQUAL(outcomeOf(evidence, 0), "withdrawn");
            CHECK_EQUAL(outcomeOf(evidence, 0, false, "manual"), "withdrawn");
        }
        CHECK_EQUAL(outcomeOf(labelled("better", 0.1), 30 * kDay, false, "manual"), "running");
    }

    void labelsDecideWhereTheyComeAndTimeWhereTheyDoNot()
    {
        CHECK_EQUAL(outcomeOf(labelled("better", 0.1), 0), "promoted");
        CHECK_EQUAL(outcomeOf(labelled("inconclusive", 0, true), 0), "promoted");
        CHECK_EQUAL(outcomeOf(labelled("inconclusive", 0.01), 6 * kDay), "running");
        CHECK_EQUAL(outcomeOf(labelled("inconclusive", 0.01), 7 * kDay), "promoted");
        CHECK_EQUAL(outcomeOf(labelled("inconclusive", -0.01), 7 * kDay), "expired");
        CHECK_EQUAL(outcomeOf(Json::object(), kDay - 1), "running");
        CHECK_EQUAL(outcomeOf(Json::object(), kDay), "promoted");
        CHECK_EQUAL(outcomeOf(Json::object(), 7 * kDay, true), "expired");
    }

    void noVersionIsPromotedUntriedOrInDoubt()
    {
        for (const Json& doubt : {Json{{"candidate", {{"requests", 99}}}}, Json{{"errors", "inconclusive"}},
                                  Json{{"latency", "inconclusive"}}}) {
            Json evidence = labelled("better", 0.1);
            evidence.update(doubt);
            CHECK_EQUAL(outcomeOf(evidence, 2 * kDay), "running");
            CHECK_EQUAL(outcomeOf(evidence, 7 * kDay), "expired");
        }
    }

    void repeatedLooksRarelyFindADifferenceThatIsNotThere()
    {
        std::mt19937 random(1);
        int mistakes = 0;
        int found = 0;
        for (int round = 0; round < 200; ++round)
            mistakes += everDecides(random, 0.8, 0.8, Verdict::Better) ? 1 : 0;
        for (int round = 0; round < 50; ++round)
            found += everDecides(random, 0.8, 0.7, Verdict::Worse) ? 1 : 0;
        QVERIFY2(mistakes <= 5, toText(mistakes).c_str());
        QVERIFY2(found >= 45, toText(found).c_str());
    }

    void errorsThatBothShareAreNotHeldAgainstTheCandidate()
    {
        std::mt19937 random(2);
        const auto everWorse = [&](double rate) {
            std::array<Proportion, 2> sides;
            for (int request = 0; request < 20'000; ++request) {
                Proportion& side = sides.at(request % 10 == 0 ? 0 : 1);
                side = {side.hits +
                            (std::bernoulli_distribution(request % 10 == 0 ? rate : 0.03)(random) ? 1 : 0),
                        side.count + 1};
                if (request % 20 == 0 && compareProportions(sides[0], sides[1], 0.002) == Verdict::Worse)
                    return 1;
            }
            return 0;
        };
        int mistakes = 0;
        int found = 0;
        for (int round = 0; round < 100; ++round) {
            mistakes += everWorse(0.03);
            found += everWorse(0.08);
        }
        QVERIFY2(mistakes <= 2, toText(mistakes).c_str());
        CHECK_EQUAL(found, 100);
    }
};

QTEST_GUILESS_MAIN(RolloutRulesTest)
#include "test_rollout_rules.moc"
