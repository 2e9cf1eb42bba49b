#include "pipeline/tuning/early_stopping.h"
#include "pipeline/tuning/search.h"
#include "support/checks.h"

#include <algorithm>
#include <random>
#include <set>

using namespace trainyard;
using enum DimensionKind;

namespace {

using Loss = std::function<std::optional<double>(const Json&)>;

std::vector<Observation> explore(const Tuning& tuning, const Loss& loss)
{
    std::vector<Observation> trials;
    while (std::ssize(trials) < tuning.trials) {
        const auto values = nextValues(tuning, trials);
        if (!values)
            break;
        trials.push_back({*values, loss(*values)});
    }
    return trials;
}

std::vector<Json> valuesOf(const std::vector<Observation>& trials)
{
    std::vector<Json> values;
    std::ranges::transform(trials, std::back_inserter(values), &Observation::values);
    return values;
}

Dimension listed(const char* name, DimensionKind kind, Json values)
{
    return {.name = name, .kind = kind, .values = std::move(values)};
}

LossRecord recordOf(const std::vector<double>& losses)
{
    LossRecord record;
    for (const double loss : losses)
        record.add(loss);
    return record;
}

} // namespace

class SearchesTest : public QObject {
    Q_OBJECT

private slots:
    void aGridCountsThroughTheSpaceInOrder()
    {
        const Tuning tuning{.search = SearchKind::Grid,
                            .trials = 99,
                            .space = {{{"n", Integer, -1, 0}, listed("c", Categorical, {"x", "y"})}}};
        CHECK_EQUAL(valuesOf(explore(tuning, [](const Json&) { return 0; })),
                    Json::parse(R"([{"n":-1,"c":"x"}, {"n":-1,"c":"y"}, {"n":0,"c":"x"}, {"n":0,"c":"y"}])"));
        CHECK_EQUAL((Dimension{"rate", Double, 1e-4, 0.1, true}.spacedValues(4)),
                    Json{1e-4, 1e-3, 0.01, 0.1});
        CHECK_EQUAL((Dimension{"n", Integer, 1, 3}.spacedValues(9)), Json{1, 2, 3});
    }

    void aFiniteSpaceIsUsedUpWithoutARepeat()
    {
        std::mt19937 random(1);
        for (int seed = 0; seed < 30; ++seed) {
            const Tuning tuning{
                .search = static_cast<SearchKind>(seed % 3),
                .trials = kMaxTrials,
                .seed = seed,
                .space = {{{"n", Integer, 1, 2.0 + static_cast<int>(random() % 6), seed % 2 == 0},
                           listed("d", Discrete, {0.5, 2}),
                           listed("c", Categorical, {"a", Json{1, 2}, true})}}};
            // Some are still running, or have failed.
            const auto values = valuesOf(explore(tuning, [&](const Json& trial) {
                return random() % 3 == 0 ? std::nullopt : std::optional(trial.at("n").get<double>());
            }));
            CHECK_EQUAL(values.size(), tuning.space.count());
            CHECK_EQUAL(std::set(values.begin(), values.end()).size(), values.size());
        }
    }

    void valuesStayInTheirRangeHoweverNarrow()
    {
        for (const Dimension& range :
             {Dimension{"x", Double, 1.0000001, 1.0000002}, Dimension{"x", Double, 1e-300, 1e15, true},
              Dimension{"x", Double, -1e15, 1e15}, Dimension{"x", Integer, -1e15, 1e15},
              Dimension{"x", Integer, 1, 1e15, true}}) {
            const auto values = valuesOf(explore({.trials = 40, .space = {{range}}}, [](const Json& trial) {
                return trial.at("x").get<double>();
            }));
            CHECK_EQUAL(std::set(values.begin(), values.end()).size(), 40);
            for (const auto& trial : values) {
                QVERIFY(trial.at("x") >= range.least && trial.at("x") <= range.most);
                QCOMPARE(trial.at("x").is_number_integer(), range.kind == Integer);
            }
        }
    }

    void randomDrawsAreEvenOnTheirScale()
    {
        const Tuning tuning{.search = SearchKind::Random,
                            .trials = 400,
                            .space = {{{"rate", Double, 1e-4, 1, true}, {"n", Integer, 1, 4}}}};
        std::map<int, int> decades;
        std::map<int, int> numbers;
        for (const auto& trial : explore(tuning, [](const Json&) { return 0; })) {
            ++decades[static_cast<int>(-std::log10(trial.values.at("rate").get<double>()))];
            ++numbers[trial.values.at("n").get<int>() - 1];
        }
        // 3.5 standard deviations.
        for (int quarter = 0; quarter < 4; ++quarter)
            QVERIFY(std::abs(decades[quarter] - 100) < 30 && std::abs(numbers[quarter] - 100) < 30);
    }

    void tpeBeatsRandomAndFollowsItsSeed()
    {
        const Loss loss = [](const Json& trial) {
            return std::pow(std::log10(trial.at("rate").get<double>()) + 3, 2) +
                   std::pow(trial.at("n").get<double>() - 7, 2) / 20 + (trial.at("c") == "b" ? 0 : 0.5);
        };
        Tuning tuning{.trials = 50,
                      .space = {{{"rate", Double, 1e-6, 1, true},
                                 {"n", Integer, 1, 30},
                                 listed("c", Categorical, {"a", "b", "c"})}}};
        const auto lowest = [&](SearchKind search) {
            tuning.search = search;
            return std::ranges::min(explore(tuning, loss), {}, &Observation::loss).loss;
        };
        int wins = 0;
        for (; tuning.seed < 20; ++tuning.seed)
            wins += lowest(SearchKind::Random) > lowest(SearchKind::Tpe) ? 1 : 0;
        QVERIFY2(wins >= 15, qPrintable(QString::number(wins)));

        const auto once = valuesOf(explore(tuning, loss));
        CHECK_EQUAL(valuesOf(explore(Tuning::fromJson(Json::parse(jsonText(tuning.toJson()))), loss)), once);
        ++tuning.seed;
        QVERIFY(valuesOf(explore(tuning, loss)) != once);
    }

    void theMedianRuleStopsOnlyWhatIsBehind()
    {
        const std::vector finished{recordOf({9, 5, 3, 2, 1}), recordOf({9, 6, 4, 3, 2}),
                                   recordOf({9, 7, 5, 4, 3})};
        const auto stops = [&](const std::vector<double>& losses, int warmup = 0) {
            return isFallingBehind(recordOf(losses), finished, warmup);
        };
        QVERIFY(stops({9, 6.5}));
        QVERIFY(stops({NAN, NAN}));
        QVERIFY(!stops({9, 6}));
        QVERIFY2(!stops({4, 99, 99}), "its best so far counts");
        QVERIFY2(!stops({99}) && !stops({99, 99}, 3), "it is warming up");
        QVERIFY(stops({99}, 1));
        QVERIFY2(!stops({9, 9, 9, 9, 9}), "it is as good as done");
        QVERIFY(stops({9, 9, 9, 9, 9, 9}));
        QVERIFY2(!isFallingBehind(recordOf({99, 99}), {finished[0], finished[1]}, 0),
                 "too few have finished");
    }
};

QTEST_GUILESS_MAIN(SearchesTest)
#include "test_searches.moc"
