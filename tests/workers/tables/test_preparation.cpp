#include "support/sandbox.h"

using namespace trainyard;

class PreparationTest : public QObject {
    Q_OBJECT

    Sandbox m_box;

    // `step` has the inputs people.table and orders.table at hand.
    Json runStep(const std::string& step) const
    {
        return m_box
            .runText(phrase(R"(params: {least: 30, name: "O'Neil') OR true --", cities: [Oslo, Rome]}
steps:
  people: {uses: table.read, with: {path: people.csv}}
  orders: {uses: table.read, with: {path: orders.csv}}
  step: {%1})",
                            step))
            .at("steps")
            .at("step");
    }

    Json onPeople(const std::string& verb, const std::string& with) const
    {
        return runStep(phrase("uses: table.%1, inputs: {table: people.table}, with: {%2}", verb, with));
    }

    Json joined(const std::string& with) const
    {
        return runStep(
            phrase("uses: table.join, inputs: {left: people.table, right: orders.table}, with: {%1}", with));
    }

    Json tableOf(const Json& step) const
    {
        return step.at("state") == "failed" ? step.at("reason")
                                            : m_box.table(step.at("outputs").at("table").at("path"));
    }

private slots:
    void initTestCase()
    {
        m_box.write("people.csv",
                    "id,Full name,age,city\nA1,Ann,41,Oslo\nA2,Bo,,Rome\nA3,Cy,25,Bern\nA1,Ann,41,Oslo\n"
                    "A4,O'Neil') OR true --,30,\n");
        m_box.write("orders.csv", "ID;amount;city\nA3;5;Paris\nA3;7;Lyon\n a2;1;Nice\nA9;2;Metz\n");
    }

    void aFilterKeepsTheOrderAndSaysWhatMissingValuesCost()
    {
        const Json step = onPeople("filter", R"(where: "age >= ${{ params.least }}")");
        CHECK_EQUAL(tableOf(step).at("id"), Strings{"A1", "A1", "A4"});
        CHECK_CONTAINS(jsonText(step.at("warnings")),
                       "1 rows are left out because `where` meets a missing value");
        CHECK_EQUAL(tableOf(onPeople("filter", "drop_missing: [CITY], drop_duplicates: true")).at("id"),
                    Strings{"A1", "A2", "A3"});
        CHECK_EQUAL(tableOf(onPeople("filter", R"(where: '"Full name" = ${{ params.name }}')")).at("id"),
                    Strings{"A4"});
        CHECK_EQUAL(tableOf(onPeople("filter", R"(where: "city IN ${{ params.cities }}")")).at("id").size(),
                    3);
    }

    void columnsAreKeptDroppedAndRenamed()
    {
        const Json table = tableOf(onPeople(
            "select", "columns: [age, full NAME, id], drop: [id], rename: {age: Full name, Full name: age}"));
        CHECK_EQUAL(table.size(), 2);
        CHECK_EQUAL(table.at("Full name").at(0), 41);
        CHECK_EQUAL(table.at("age").at(0), "Ann");
    }

    void derivedColumnsFollowInTheOrderWritten()
    {
        const Json step = onPeople("derive", "columns: {z: 'coalesce(age, 0)', age: z + 1, a: age * 2, rank: "
                                             "rank() OVER (ORDER BY age DESC)}");
        CHECK_EQUAL(tableOf(step).at("a"), {84, 2, 52, 84, 62});
        CHECK_EQUAL(tableOf(step).at("rank"), {1, 5, 4, 1, 3});
        CHECK_CONTAINS(jsonText(step.at("warnings")), "'rank' does not follow from its own row alone");

        onPeople("derive", "columns: {today: current_date}");
        CHECK_EQUAL(fieldOfSteps(m_box.run()).at("step"), "succeeded");
    }

    void aJoinCountsLonelyAndMultipliedRows()
    {
        const Json step = joined("on: id");
        CHECK_EQUAL(tableOf(step).at("city_right"), {nullptr, nullptr, "Paris", "Lyon", nullptr, nullptr});
        CHECK_EQUAL(
            step.at("warnings"),
            Strings{
                "4 of the 5 left rows found no partner, and have missing values. 1 of them would with "
                "`ignore_case`.",
                "1 left rows found several partners, and become 2 rows. If that is not meant, aggregate the "
                "right table first."});
        CHECK_EQUAL(step.at("metrics").at("unmatched_right"), 2);
        CHECK_EQUAL(tableOf(joined("on: id, how: inner, ignore_case: true")).at("amount"), {1, 5, 7});
        CHECK_EQUAL(tableOf(joined("on: id, how: full, ignore_case: true")).at("id").back(), "A9");
        CHECK_EQUAL(tableOf(joined("on: age, right_on: city, how: inner")).at("id"), Json::array());
    }

    void groupsAreSummedInTheOrderOfTheirKeys()
    {
        CHECK_EQUAL(
            tableOf(onPeople("aggregate", "by: id, columns: {rows: count(*), years: sum(age)}")),
            {{"id", {"A1", "A2", "A3", "A4"}}, {"rows", {2, 1, 1, 1}}, {"years", {82, nullptr, 25, 30}}});
        CHECK_EQUAL(tableOf(onPeople("aggregate", "columns: {oldest: max(age)}")).at("oldest"),
                    Json::array({41}));
    }

    void aMistakeIsNamed()
    {
        const auto reason = [&](const std::string& verb, const std::string& with) {
            return plainText(onPeople(verb, with).at("reason"));
        };
        CHECK_CONTAINS(reason("filter", "where: agee > 1"),
                       R"(where: Binder Error: Referenced column "agee" not found)");
        CHECK_CONTAINS(reason("filter", "where: age"), "not true or false");
        CHECK_CONTAINS(reason("derive", "columns: {a: 1 FROM people}"),
                       "Column 'a': it must be one expression");
        CHECK_CONTAINS(reason("derive", "columns: {a: age +}"), "Column 'a': syntax error");
        CHECK_CONTAINS(reason("derive", phrase("columns: {a: %1}",
                                               jsonText("(SELECT content FROM read_text('/etc/hostname'))"))),
                       "can read only the step's inputs");
        CHECK_CONTAINS(reason("select", "drop: [agee]"),
                       "drop: the table has no column 'agee'. Did you mean 'age'?");
        CHECK_CONTAINS(reason("select", "rename: {age: CITY}"), "Two columns would be named");
        CHECK_CONTAINS(reason("aggregate", "by: id, columns: {a: age}"), "Column 'a': ");
        CHECK_CONTAINS(plainText(joined("").at("reason")), "The tables share id, city.");
    }
};

QTEST_GUILESS_MAIN(PreparationTest)
#include "test_preparation.moc"
