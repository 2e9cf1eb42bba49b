#include "pipeline/volatile_sql.h"
#include "support/sandbox.h"

#include <algorithm>
#include <set>

using namespace trainyard;

namespace {

std::string customers(int rows)
{
    std::string text = "id,label,shop,day\n";
    for (int id = 0; id < rows; ++id)
        text +=
            phrase("%1,%2,shop %3,2024-%4-15\n", id, id % 10 == 0 ? "yes" : "no", id % 50, 1 + id * 7 % 12);
    return text;
}

std::set<Json> distinct(const Json& values)
{
    return {values.begin(), values.end()};
}

} // namespace

class TableStepsTest : public QObject {
    Q_OBJECT

    Json runStep(const std::string& step, int rows = 1000, const std::string& params = "{}")
    {
        m_box.write("data.csv", customers(rows));
        return m_box.runText(phrase("params: %1\nsteps:\n  load: {uses: table.read, with: {path: data.csv}}\n"
                                    "  step: {inputs: {table: load.table}, %2}",
                                    params, step),
                             {"--force", "step"})["steps"]["step"];
    }

    // The training, validation and test rows.
    std::vector<Json> split(const std::string& options, int rows = 1000)
    {
        const Json outputs =
            runStep(phrase("uses: table.split, with: {train: 0.6, validation: 0.2, test: 0.2, %1}", options),
                    rows)["outputs"];
        std::vector<Json> parts;
        std::multiset<Json> ids;
        for (const auto* side : {"train", "validation", "test"}) {
            parts.push_back(m_box.table(outputs.at(side).at("path")));
            ids.insert(parts.back()["id"].begin(), parts.back()["id"].end());
        }
        if (std::ssize(ids) != rows || std::ranges::adjacent_find(ids) != ids.end())
            qFatal("The parts do not hold each row exactly once.");
        return parts;
    }

    Sandbox m_box;

private slots:
    void theSameSeedGivesTheSameRows()
    {
        const auto parts = split("seed: 1");
        CHECK_EQUAL(Json({parts[0]["id"].size(), parts[1]["id"].size(), parts[2]["id"].size()}),
                    {600, 200, 200});
        CHECK_EQUAL(keysOf(parts[0].get<Json::object_t>()), {"day", "id", "label", "shop"});
        QVERIFY(parts == split("seed: 1"));
        QVERIFY(parts != split("seed: 2"));
    }

    void theOrderOfTheRowsDoesNotChangeTheSplit()
    {
        const auto testRows = [&](const std::string& query) {
            const Json run = m_box.runText(phrase(R"(steps:
  rows: {uses: table.sql, with: {query: "%1"}}
  split: {uses: table.split, inputs: {table: rows.table}, with: {stratify: kind}})",
                                                  query));
            const Json ids = m_box.table(run["steps"]["split"]["outputs"]["test"]["path"])["n"];
            return std::multiset<int>(ids.begin(), ids.end());
        };
        const auto inOrder = testRows("SELECT n, n % 3 AS kind, n / 10 AS sum FROM range(600) t(n)");
        CHECK_EQUAL(inOrder.size(), 90);
        CHECK_EQUAL(
            testRows("SELECT n, n % 3 AS kind, n * 0.1::DOUBLE AS sum FROM range(600) t(n) ORDER BY hash(n)"),
            inOrder);
        // Equal rows are spread as any others are.
        const auto copies = testRows("SELECT n % 2 AS n, 0 AS kind FROM range(2000) t(n)");
        QVERIFY(copies.size() == 300 && copies.count(0) > 120 && copies.count(1) > 120);
    }

    void stratifyingKeepsTheShares()
    {
        for (const auto& part : split("stratify: LABEL"))
            CHECK_EQUAL(std::ranges::count(part["label"], "yes") * 10, part["label"].size());
    }

    void aGroupStaysOnOneSide()
    {
        const auto parts = split("group: shop");
        CHECK_EQUAL(Json({distinct(parts[0]["shop"]).size(), distinct(parts[1]["shop"]).size(),
                          distinct(parts[2]["shop"]).size()}),
                    {30, 10, 10});
    }

    void testRowsComeLastInTime()
    {
        const auto parts = split("time: day");
        QVERIFY(*distinct(parts[0]["day"]).rbegin() < *distinct(parts[1]["day"]).begin());
        QVERIFY(*distinct(parts[1]["day"]).rbegin() < *distinct(parts[2]["day"]).begin());
    }

    void aKeyedRowKeepsItsSideWhenTheTableGrows()
    {
        const auto before = split("key: id");
        const auto after = split("key: id", 3000);
        for (std::size_t side = 0; side < 3; ++side)
            QVERIFY(std::ranges::includes(distinct(after[side]["id"]), distinct(before[side]["id"])));
        QVERIFY(std::abs(std::ssize(after[0]["id"]) - 1800) < 100);
        // The rule that docs/tables.md states, worked out elsewhere.
        CHECK_EQUAL(
            before[2]["id"],
            m_box.python("import hashlib\nprint([i for i in range(1000) if "
                         "int(hashlib.md5(f'0:{i}'.encode()).hexdigest()[:13], 16) / 2**52 >= 0.8])"));
    }

    void splitsThatCannotWorkSayWhy()
    {
        CHECK_CONTAINS(runStep("uses: table.split, with: {stratify: lable}")["reason"],
                       "Did you mean 'label'?");
        CHECK_CONTAINS(runStep("uses: table.split", 2)["reason"], "would be empty");
        CHECK_CONTAINS(runStep("uses: table.split, with: {time: shop}")["reason"], "not dates or numbers");
    }

    void validationListsEveryBrokenRule()
    {
        const Json step =
            runStep("uses: table.validate, with: {min_rows: 2000, columns: [shops], unique: [id, shop], "
                    "types: {day: text}, ranges: {id: [0, 989]}, allowed: {label: [no]}}");
        CHECK_EQUAL(step["state"], "failed");
        for (const auto* part : {"1000 rows, fewer than 2000", "Did you mean 'shop'?",
                                 "950 of the values in 'shop' repeat", "is date, not text",
                                 "10 of the values in 'id' are not between 0 and 989, first in data row 991",
                                 "100 of the values in 'label'"})
            CHECK_CONTAINS(step["reason"], part);
        CHECK_EQUAL(trainyard::split(plainText(step["reason"]), '\n').size(), 6);
    }

    void validationFindsMissingValuesAndPassesASoundTableOn()
    {
        m_box.write("gaps.csv", "a,b\n1,x\n2,\n");
        const Json steps = m_box.runText(R"(steps:
  load: {uses: table.read, with: {path: gaps.csv}}
  sound: {uses: table.validate, inputs: {table: load.table}, with: {not_null: a, types: {a: number}, allowed: {a: [1, 2.0]}}}
  gaps: {uses: table.validate, inputs: {table: load.table}, with: {not_null: b}})")["steps"];
        CHECK_EQUAL(steps["sound"]["outputs"], steps["load"]["outputs"]);
        CHECK_CONTAINS(steps["gaps"]["reason"], "1 of the values in 'b' are missing, first in data row 2");
    }

    void sqlParametersStayValues()
    {
        const Json step = runStep(
            R"(uses: table.sql, with: {query: 'SELECT id * ${{ params.n }} AS n, ${{ params.text }} AS text FROM "table"
            WHERE id IN ${{ params.ids }} ORDER BY id; -- done'})",
            1000, R"({n: 2, text: "x'; DROP TABLE t; --", ids: [3, 4]})");
        CHECK_EQUAL(
            step["state"] == "succeeded" ? m_box.table(step["outputs"]["table"]["path"]) : step["reason"],
            Json::parse(R"({"n": [6, 8], "text": ["x'; DROP TABLE t; --", "x'; DROP TABLE t; --"]})"));
    }

    void sqlJoinsAndPivots()
    {
        m_box.write("data.csv", customers(20));
        const Json run = m_box.runText(R"(steps:
  load: {uses: table.read, with: {path: data.csv}}
  sql:
    uses: table.sql
    inputs: {a: load.table, b: load.table}
    with: {query: 'PIVOT (SELECT a.label FROM a JOIN b USING (id)) ON label USING count(*)'})");
        CHECK_EQUAL(run["reason"], "");
        CHECK_EQUAL(m_box.table(run["steps"]["sql"]["outputs"]["table"]["path"]),
                    {{"no", {18}}, {"yes", {2}}});
    }

    void sqlReadsNothingButItsInputs()
    {
        const fs::path outside = m_box.workspace.parent_path() / "outside.csv";
        writeFile(outside, "a\n1\n");
        CHECK_CONTAINS(
            runStep(phrase("uses: table.sql, with: {query: \"FROM read_csv('%1')\"}", outside))["reason"],
            "only the step's inputs");
        CHECK_CONTAINS(runStep(R"(uses: table.sql, with: {query: 'SELECT lable FROM "table"'})")["reason"],
                       "lable");
    }

    void aQueryThatAsksForTheTimeOrForChanceIsNotCached()
    {
        const Sandbox box;
        box.runText(R"(
steps:
  chance: {uses: table.sql, with: {query: SELECT random() AS x}}
  fixed: {uses: table.sql, with: {query: "SELECT 1 AS random, 2 AS age -- now() "}}
  unstable:
    uses: table.sql
    with:
      query: |
        WITH unstable AS (SELECT function_name AS name FROM duckdb_functions() WHERE stability <> 'CONSISTENT')
        FROM unstable UNION SELECT function_name FROM duckdb_functions(), unstable
        WHERE regexp_matches(macro_definition, '\b' || name || '\(') AND name NOT IN ('error', 'current_schema')
)");
        const Json run = box.run();
        CHECK_EQUAL(fieldOfSteps(run)["chance"], "succeeded");
        CHECK_EQUAL(fieldOfSteps(run)["fixed"], "cached");
        Json stable = box.table(run["steps"]["unstable"]["outputs"]["table"]["path"])["name"];
        QVERIFY(contains(stable, Json("random")));
        const auto isVolatile = [](const std::string& text) { return isVolatileSql({{"text", text}}); };
        std::erase_if(stable.get_ref<Json::array_t&>(),
                      [&](const Json& name) { return isVolatile(plainText(name) + "()"); });
        // These give the same in each new database.
        std::ranges::sort(stable.get_ref<Json::array_t&>());
        CHECK_EQUAL(stable, Strings{"error", "in_search_path", "pg_sleep", "sleep_ms", "stats", "write_log"});
        for (const char* text :
             {"SELECT CURRENT_DATE", "FROM t USING SAMPLE 10", "SELECT date('now', '-1 day')",
              "SELECT unixepoch()", "SELECT '--', NOW /* soon */ ()", "SELECT strftime('%s')"})
            QVERIFY2(isVolatile(text), text);
        QVERIFY(isVolatileSql({{"text", "SELECT date($1)"}, {"values", Strings{"now"}}}));
        QVERIFY(!isVolatile("SELECT date(day), strftime(day, '%Y'), average(sample) FROM t"));
    }
};

QTEST_GUILESS_MAIN(TableStepsTest)
#include "test_table_steps.moc"
