#include "workers/statistics/diagrams.h"
#include "workers/statistics/made_up.h"
#include "workers/statistics/slices.h"
#include "workers/training/reference.h"

using namespace trainyard;

namespace {

Json jsonOf(const Predictions& model)
{
    return {{"actual", model.actual}, {"predicted", model.predicted}, {"probabilities", model.probabilities}};
}

// Each call is the name of a function in statistics_reference.py, and its arguments.
Json inPython(const Json& calls)
{
    const Sandbox box;
    box.write("calls.json", jsonText(calls));
    return box.python(
        "import json, sys\nsys.dont_write_bytecode = True\nsys.path.insert(0, sys.argv[1])\n"
        "import statistics_reference as reference\n"
        "print(json.dumps([getattr(reference, c[0])(*c[1:]) for c in json.load(open('calls.json'))]))",
        {sourceFolder() / "tests/workers/statistics"});
}

Difference differenceOf(const std::vector<Predictions>& versions, const Units& units,
                        const std::string& metric)
{
    return PairedBootstrap(versions, units, {metric}, 2000).difference(1, 0, 0.95);
}

} // namespace

class StatisticsTest : public QObject {
    Q_OBJECT

    std::mt19937 m_random{1};

private slots:
    void metricsOfResamplesEqualScikitLearn()
    {
        Json calls;
        Json results;
        for (std::size_t round = 0; round < 45; ++round) {
            Predictions model =
                MadeUpRows({.rows = 120, .classes = std::array<std::size_t, 3>{2, 4, 0}.at(round % 3)},
                           m_random)
                    .model();
            // Ties.
            for (std::size_t row = 0; model.isBinary() && round % 2 == 0 && row < model.size(); ++row) {
                model.probabilities[2 * row + 1] = std::round(model.probabilities[2 * row + 1] * 4) / 4;
                model.probabilities[2 * row] = 1 - model.probabilities[2 * row + 1];
            }
            RowWeights weights(model.size());
            std::ranges::generate(weights, [&] { return m_random() % 4; });
            calls.push_back({"scores", jsonOf(model), weights});
            results.push_back(WeightedMetrics(model, metricNames(model))(weights));
        }
        CHECK_EQUAL(firstDifference(results, inPython(calls)), "");
    }

    void intervalsAgreeWithSciPy()
    {
        Json calls;
        std::vector<Interval> ours;
        for (const std::size_t groupSize : {std::size_t{1}, std::size_t{5}}) {
            MadeUpRows rows({.rows = 600, .groupSize = groupSize}, m_random);
            const std::vector versions{rows.model(1.2), rows.model(1.6)};
            ours.push_back(differenceOf(versions, unitsOf(rows.groups), "roc_auc").interval);
            calls.push_back({"interval", jsonOf(versions[0]), jsonOf(versions[1]), groupSize});
        }
        const Json theirs = inPython(calls);
        for (std::size_t i = 0; i < ours.size(); ++i) {
            // Each end is itself an estimate, good to about 2% of the width.
            CHECK_EQUAL(
                firstDifference(intervalJson(ours[i]), theirs.at(i), 0.07 * (ours[i].high - ours[i].low)),
                "");
        }
    }

    void studentsBoundAgreesWithSciPy()
    {
        Json calls;
        Json results;
        for (const double tail : {0.25, 0.025, 1e-3, 1e-5}) {
            for (const double freedom : {19.0, 50.0, 1e5}) {
                calls.push_back({"student_bound", tail, freedom});
                results.push_back(studentBound(tail, freedom));
            }
        }
        CHECK_EQUAL(firstDifference(results, inPython(calls), 1e-3), "");
    }

    void diagramsEqualScikitLearnAndNumPy()
    {
        const Predictions model = MadeUpRows({.rows = 400}, m_random).model();
        const Json drawn = classDiagrams(model);
        const Json& calibration = drawn["curves"]["1"]["calibration"];
        const Json& counts = drawn["thresholds"];
        MadeUpRows quantities({.rows = 2500, .classes = 0}, m_random);
        const std::vector versions{quantities.model(1), quantities.model(2)};
        const Json residuals = residualDiagrams(versions)[0];
        CHECK_EQUAL(residuals["row"].size(), 2000);
        CHECK_EQUAL(
            firstDifference(
                {{calibration["x"], calibration["y"], counts["tn"], counts["fp"], counts["fn"], counts["tp"]},
                 residuals["histogram"]["rows"]},
                inPython({{"diagrams", jsonOf(model)},
                          {"histogram", jsonOf(versions[0]), residuals["histogram"]["edges"]}})),
            "");
    }

    void verdictsFollowTheMetricsDirection()
    {
        for (const std::size_t classes : {std::size_t{0}, std::size_t{2}, std::size_t{3}}) {
            MadeUpRows rows({.rows = 300, .classes = classes}, m_random);
            const Predictions poor = rows.model(0.5);
            const Predictions good = rows.model(2.5);
            for (const auto& metric : metricNames(poor)) {
                const auto verdict = [&](const Predictions& baseline, const Predictions& candidate) {
                    return verdictName(
                        differenceOf({baseline, candidate}, singleRows(300), metric).verdict());
                };
                CHECK_EQUAL(Strings({metric, verdict(poor, good), verdict(good, poor), verdict(good, good)}),
                            Strings{metric, "better", "worse", "inconclusive"});
            }
        }
    }

    void threadsDoNotChangeAnInterval()
    {
        MadeUpRows rows({}, m_random);
        const std::vector versions{rows.model(), rows.model()};
        CHECK_EQUAL(
            intervalJson(
                PairedBootstrap(versions, singleRows(200), {"f1"}, 2000, 3).difference(1, 0, 0.95).interval),
            intervalJson(differenceOf(versions, singleRows(200), "f1").interval));
    }

    void tooFewRowsAreInconclusiveHoweverGreatTheDifference()
    {
        for (const auto& [shape, lack] : {std::pair<MadeUpRows::Shape, std::string>{{.rows = 29}, "30 rows"},
                                          {{.rows = 190, .groupSize = 10}, "20 groups"},
                                          {{.rows = 200, .positives = 0.02}, "10 rows of the class '1'"},
                                          {{.rows = 0}, "there are 0"}}) {
            MadeUpRows rows(shape, m_random);
            const std::vector versions{rows.model(-3), rows.model(9)};
            const Difference difference = differenceOf(versions, unitsOf(rows.groups), "roc_auc");
            QVERIFY(difference.verdict() == Verdict::Inconclusive &&
                    !difference.isNoWorseThan(1, shape.rows));
            CHECK_CONTAINS(shortage(versions[0], unitsOf(rows.groups), "roc_auc"), lack);
        }
    }

    void agreementOnFewRowsDoesNotShowATinyMargin()
    {
        const Predictions model = MadeUpRows({.rows = 100}, m_random).model();
        const Difference none = differenceOf({model, model}, singleRows(100), "accuracy");
        QVERIFY(none.isNoWorseThan(0.05, 100) && !none.isNoWorseThan(0.01, 100));
    }

    void aDivergedModelIsNeverBetter()
    {
        MadeUpRows rows({}, m_random);
        std::vector versions{rows.model(0), rows.model(3)};
        versions[1].probabilities[7] = std::nan("");
        for (const auto& metric : metricNames(versions[0]))
            QVERIFY(differenceOf(versions, singleRows(200), metric).verdict() == Verdict::Inconclusive);
    }

    void slicesHaveEachRowOnceAndKeepEqualValuesTogether()
    {
        for (std::size_t round = 0; round < 100; ++round) {
            Numbers values(m_random() % 200);
            std::vector<std::optional<std::string>> texts;
            for (double& value : values) {
                value = m_random() % 9 == 0 ? std::nan("") : static_cast<double>(m_random() % (round + 1));
                texts.push_back(std::isnan(value) ? std::nullopt : std::optional(toText(value)));
            }
            for (const auto& slices :
                 {sliceNumbers("x", values, [&](std::size_t place) { return toText(values[place]); }),
                  sliceTexts("x", texts)}) {
                Places all;
                std::map<std::string, std::size_t> homes;
                for (const auto& slice : slices) {
                    for (const std::size_t place : slice.places) {
                        all.push_back(place);
                        CHECK_EQUAL(homes.emplace(toText(values[place]), slice.index).first->second,
                                    slice.index);
                    }
                }
                std::ranges::sort(all);
                CHECK_EQUAL(all, allPlaces(values.size()));
            }
        }
    }

    void classesInAnotherOrderAreTheSameClasses()
    {
        std::vector<Predictions> versions{
            {"y", {"no", "yes"}, 2, {0, 1}, {0, 1}, {0, 0}, {0.9, 0.1, 0.6, 0.4}},
            {"y", {"yes", "no"}, 2, {0, 1}, {1, 0}, {1, 0}, {0.2, 0.8, 0.7, 0.3}}};
        shareClasses(versions);
        CHECK_EQUAL(jsonOf(versions[1]),
                    {{"actual", {0, 1}}, {"predicted", {0, 1}}, {"probabilities", {0.8, 0.2, 0.3, 0.7}}});
        const Numbers changes = rowChanges(versions[0], versions[1]);
        QVERIFY(changes[0] == 0 && changes[1] > 0);
    }
};

QTEST_GUILESS_MAIN(StatisticsTest)
#include "test_statistics.moc"
