#include "workers/statistics/scores.h"
#include "workers/training/reference.h"

#include <random>

using namespace trainyard;

namespace {

void compareWithScikitLearn(const std::string& function, const Json& cases, const Json& results)
{
    const Sandbox box;
    box.write("cases.json", jsonText(cases));
    const Json expected = withScikitLearn(
        box, phrase("print(json.dumps([reference.%1(*case) for case in json.load(open('cases.json'))]))",
                    function));
    CHECK_EQUAL(firstDifference(results, expected), "");
}

} // namespace

class ScoresTest : public QObject {
    Q_OBJECT

private slots:
    void classificationEqualsScikitLearnWithTies()
    {
        std::mt19937 random(1);
        Json cases;
        Json results;
        for (std::size_t round = 0; round < 90; ++round) {
            const std::size_t classes = 2 + round % 3;
            // One level ties every score; two also give probabilities of exactly 0 and 1.
            const std::size_t levels = std::array<std::size_t, 5>{1, 2, 3, 10, 100'000}.at(round % 5);
            std::vector<std::size_t> actual(classes + random() % 120);
            std::vector<double> flat;
            Json rows;
            for (std::size_t row = 0; row < actual.size(); ++row) {
                actual[row] = row < classes ? row : random() % classes;
                std::vector<double> weights(classes);
                std::ranges::generate(weights, [&] { return static_cast<double>(random() % levels); });
                weights[levels == 1 ? 0 : random() % classes] += 1;
                const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
                for (double& weight : weights)
                    flat.push_back(weight /= total);
                rows.push_back(weights);
            }
            const auto scores = scoreClassification(actual, flat, classes);
            const Ranking& ranking = scores.rankings[1];
            cases.push_back({actual, rows});
            results.push_back({{"metrics", scores.metrics},
                               {"confusion", scores.confusion},
                               {"roc", {ranking.roc.x, ranking.roc.y}},
                               {"pr", {ranking.precisionRecall.x, ranking.precisionRecall.y}}});
        }
        compareWithScikitLearn("classification", cases, results);
    }

    void regressionEqualsScikitLearn()
    {
        std::mt19937 random(2);
        std::normal_distribution<double> noise;
        Json cases = Json::parse("[[[3, 3], [3, 3]], [[3, 3], [3, 4]]]");
        for (int round = 0; round < 30; ++round) {
            std::vector<double> actual(2 + random() % 100);
            std::ranges::generate(actual, [&] { return 1e5 + noise(random) * 100; });
            std::vector<double> predicted = actual;
            for (double& value : predicted)
                value += noise(random) * round * 10;
            cases.push_back({actual, predicted});
        }
        Json results;
        for (const auto& values : cases)
            results.push_back({{"metrics", scoreRegression(values[0], values[1])}});
        compareWithScikitLearn("regression", cases, results);
    }

    void whatIsUndefinedIsNotANumber()
    {
        const auto oneClass = scoreClassification({1, 1}, {0.2, 0.8, 0.4, 0.6}, 2).metrics;
        QVERIFY(std::isnan(oneClass.at("roc_auc")));
        CHECK_EQUAL(oneClass.at("accuracy"), 1);
        for (const auto& metric : scoreClassification({0, 1}, {NAN, NAN, 0.4, 0.6}, 2).metrics)
            QVERIFY2(std::isnan(metric.second), metric.first.c_str());
        QVERIFY(std::isnan(scoreRegression({1}, {1}).at("r2")));
    }

    void aClassThatTheModelLacksIsAnError()
    {
        const auto scores = scoreClassification({0, 1, 2}, {0.9, 0.1, 0.2, 0.8, 0.3, 0.7}, 2);
        CHECK_EQUAL(scores.confusion, {{1, 0, 0}, {0, 1, 0}, {0, 1, 0}});
        CHECK_EQUAL(scores.metrics.at("precision"), 0.5);
    }
};

QTEST_GUILESS_MAIN(ScoresTest)
#include "test_scores.moc"
