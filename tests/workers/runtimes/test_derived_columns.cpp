#include "features/endpoints/serving_box.h"
#include "support/tracking.h"

#include <QDate>

#include <random>

using namespace trainyard;

namespace {

// Columns are replaced, renamed, dropped and used by later ones, on both sides of a join.
constexpr auto kPreparation = R"(params: {factor: 2}
steps:
  load: {uses: table.read, with: {path: houses.csv}}
  sales: {uses: table.read, with: {path: sales.csv}}
  totals: {uses: table.aggregate, inputs: {table: sales.table}, with: {by: town, columns: {sold: sum(count)}}}
  first:
    uses: table.derive
    inputs: {table: load.table}
    with:
      columns:
        area: ln(coalesce(area, 50))
        crowding: rooms // 2 / area * ${{ params.factor }}
        kind: style.upper() || if(garden, '+', '')
        month: month(built)
        since: built + 30
  join: {uses: table.join, inputs: {left: first.table, right: totals.table}, with: {on: town}}
  second: {uses: table.derive, inputs: {table: join.table}, with: {columns: {demand: sold * crowding}}}
  select: {uses: table.select, inputs: {table: second.table}, with: {drop: [rooms, style, sold], rename: {town: place}}}
  filter: {uses: table.filter, inputs: {table: select.table}, with: {where: price > 0}}
  split: {uses: table.split, inputs: {table: filter.table}}
)";

void writeHouses(const Sandbox& box)
{
    std::mt19937 chance(3);
    std::string houses = "town;area;rooms;style;garden;built;price\n";
    for (int row = 0; row < 400; ++row) {
        const auto area = 30 + chance() % 170;
        const auto rooms = 1 + chance() % 7;
        houses += phrase("t%1;%2;%3;%4;%5;%6;%7\n", row % 5, row % 20 == 0 ? "n/a" : phrase("%1,5", area),
                         rooms, row % 3 == 0 ? "flat" : "house", row % 2 == 0 ? "true" : "false",
                         QDate(2001, 1, 13)
                             .addDays(static_cast<int>(chance() % 3000))
                             .toString("dd.MM.yyyy")
                             .toStdString(),
                         area * 10 + rooms * 200 + static_cast<unsigned>(row % 3 * 100));
    }
    box.write("houses.csv", houses);
    box.write("sales.csv", "town,count\nt0,1\nt0,2\nt1,5\nt2,7\nt3,1\nt4,4\n");
    // What a caller has: the raw row, and the aggregate.
    std::string raw;
    for (const auto& line : split(trimmed(houses), '\n'))
        raw += line + ";" +
               (raw.empty() ? "sold"
                            : toText(std::array{3, 5, 7, 1, 4}.at(static_cast<std::size_t>(line[1] - '0')))) +
               "\n";
    box.write("raw.csv", raw);
}

Json predictionsAt(const Sandbox& box, const Json& run, const std::string& step)
{
    return box.table(run.at("steps").at(step).at("outputs").at("predictions").at("path")).at("prediction");
}

bool areClose(const Json& one, const Json& other)
{
    return !one.empty() && std::ranges::equal(one, other, [](double a, double b) {
        return std::abs(a - b) < 1e-4 * std::abs(a);
    });
}

} // namespace

class DerivedColumnsTest : public QObject {
    Q_OBJECT

private slots:
    void rawRowsGetTheAnswersOfPreparedOnes_data()
    {
        QTest::addColumn<QString>("trainer");
        QTest::newRow("trees") << "train.trees, with: {target: price, rounds: 20}";
        QTest::newRow("network") << "train.network, with: {target: price, epochs: 3}, compute: {workers: 2}";
        QTest::newRow("ensemble") << "train.auto, with: {target: price, time_limit: 2s}";
    }

    void rawRowsGetTheAnswersOfPreparedOnes()
    {
        QFETCH(QString, trainer);
        const Sandbox box;
        writeHouses(box);
        const Json run = box.runText(kPreparation + phrase(R"(
  train: {inputs: {train: split.train}, uses: %1}
  evaluate: {uses: model.evaluate, inputs: {model: train.model, table: split.test}}
  register: {uses: model.register, inputs: {model: train.model, evaluation: evaluate.evaluation}, with: {name: houses}}
  raw: {uses: table.read, with: {path: raw.csv}}
  queried: {uses: table.sql, inputs: {rows: select.table}, with: {query: FROM rows}}
  ofRaw: {uses: model.predict, inputs: {model: train.model, table: raw.table}}
  ofPrepared: {uses: model.predict, inputs: {model: train.model, table: select.table}}
  ofQueried: {uses: model.predict, inputs: {model: train.model, table: queried.table}}
)",
                                                           trainer.toStdString()));
        CHECK_EQUAL(run.at("reason"), "");
        const Json expected = predictionsAt(box, run, "ofPrepared");
        QVERIFY(areClose(predictionsAt(box, run, "ofRaw"), expected));
        CHECK_EQUAL(predictionsAt(box, run, "ofQueried"), expected);

        const fs::path model = plainText(run.at("steps").at("train").at("outputs").at("model").at("path"));
        const Json manifest = parseJson(readFile(model / "model.json"), "The manifest");
        Strings inputs = fieldOfEach(manifest.at("inputs"), "name");
        std::ranges::sort(inputs);
        CHECK_EQUAL(inputs, Strings{"area", "built", "garden", "rooms", "sold", "style", "town"});
        CHECK_EQUAL(manifest.at("derivations").at("supplied").at("sold").at("step"), "table.aggregate");

        Json scored;
        for (const auto& line : split(trimmed(box.trainyard({"predict", "houses", "raw.csv"}).out), '\n')) {
            if (const auto value = parseNumber(split(line, ',').back()))
                scored.push_back(*value);
        }
        QVERIFY(areClose(scored, expected));

        const Json answers = callWith(box, deployed(box, {"houses", "houses"}), R"(
raw = list(csv.DictReader(open("raw.csv"), delimiter=";"))
numbers = lambda rows: [one["prediction"] for one in predict(rows)["predictions"]]
lacking = {name: value for name, value in raw[1].items() if name != "sold"}
show([numbers(raw), numbers([raw[1], raw[2] | {"rooms": 2.5}]), call({"instances": [lacking]})])
)");
        QVERIFY(areClose(answers.at(0), expected));
        QVERIFY(areClose(Json::array({answers.at(1).at(0)}), Json::array({expected.at(1)})) &&
                answers[1].at(1).is_number());
        CHECK_CONTAINS(jsonText(answers.at(2)), "lacks 'sold'");
    }

    void aColumnIsNeverDerivedTwiceOrInAnotherWay()
    {
        const Sandbox box;
        writeHouses(box);
        const Json run = box.runText(R"(steps:
  load: {uses: table.read, with: {path: houses.csv}}
  logs: {uses: table.derive, inputs: {table: load.table}, with: {columns: {area: ln(area), price: ln(price)}}}
  roots: {uses: table.derive, inputs: {table: load.table}, with: {columns: {area: sqrt(area)}}}
  train: {uses: train.trees, inputs: {train: logs.table}, with: {target: price, rounds: 20}}
  same: {uses: model.evaluate, inputs: {model: train.model, table: logs.table}}
  other: {uses: model.predict, inputs: {model: train.model, table: roots.table}}
  raw: {uses: model.evaluate, inputs: {model: train.model, table: load.table}}
)");
        QVERIFY(fieldOfSteps(run, "metrics").at("same").at("r2") > 0.8);
        const Json reasons = fieldOfSteps(run, "reason");
        CHECK_CONTAINS(plainText(reasons.at("other")), "from the raw 'area', which roots.table has replaced");
        CHECK_CONTAINS(plainText(reasons.at("raw")), "The model predicts ln(price)");
    }

    void aModelsOwnSqlCannotReadFiles()
    {
        const Sandbox box;
        writeHouses(box);
        const Json run = box.runText(R"(steps:
  load: {uses: table.read, with: {path: houses.csv}}
  derive: {uses: table.derive, inputs: {table: load.table}, with: {columns: {twice: abs(rooms)}}}
  train: {uses: train.trees, inputs: {train: derive.table}, with: {target: price, rounds: 2}}
)");
        box.execute("cp", {"-r", "--no-preserve=mode",
                           run.at("steps").at("train").at("outputs").at("model").at("path"), "edited"});
        box.replaceIn("edited/model.json", "abs(rooms)", "(SELECT size FROM read_text('/etc/hostname'))");
        box.json({"models", "register", "edited", "edited"});
        CHECK_CONTAINS(box.trainyard({"predict", "edited", "houses.csv"}).err, "cannot derive its columns");
    }
};

QTEST_GUILESS_MAIN(DerivedColumnsTest)
#include "test_derived_columns.moc"
