#include "workers/sql/expressions.h"
#include "workers/tables/steps.h"

namespace trainyard {

void aggregateRows(const WorkerJob& job)
{
    constexpr auto kInput = "\"table\"";
    Duck duck(job);
    duck.openInputs(job);
    const Columns columns = duck.columnsOf(kInput);
    Columns keys;
    Strings items;
    for (const auto& name : job.texts("by"))
        items.push_back(sqlName(keys.emplace_back(requireColumn(columns, name, "by")).name));
    const std::string grouping =
        keys.empty() ? "GROUP BY ()" : phrase("GROUP BY %1 ORDER BY %1", join(items));
    for (const auto& written : job.option("columns")) {
        const std::string name = written.at("name");
        const std::string option = phrase("Column '%1'", name);
        if (findColumn(keys, name))
            throw badInput(option + " is in `by` already. Give it another name.");
        std::string sql = expressionSql(duck, written, option);
        try {
            // Parquet would hold a sum of integers as a fraction.
            if (duck.columnsOf(phrase("(SELECT %1 FROM %2 %3)", sql, kInput, grouping)).at(0).type ==
                "HUGEINT")
                sql = phrase("CAST(%1 AS BIGINT)", sql);
        } catch (const Error& error) {
            throw badInput(phrase("%1: %2", option, error.what()));
        }
        items.push_back(phrase("%1 AS %2", sql, sqlName(name)));
        duck.notations().erase(lowered(name));
        duck.derivations().derived.erase(lowered(name));
        duck.derivations().markSupplied(name, job.uses);
    }
    writeResult(duck, phrase("SELECT %1 FROM %2 %3", join(items), kInput, grouping), job);
}

} // namespace trainyard
