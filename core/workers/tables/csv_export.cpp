#include "protocol/formula_guard.h"
#include "workers/sql/duck.h"
#include "workers/tables/cells.h"
#include "workers/tables/steps.h"

#include <algorithm>

namespace trainyard {
namespace {

constexpr auto kSignedNumber = R"([+-][\d.,]+([eE][+-]?\d+)?)";

std::string textCell(const std::string& value)
{
    return phrase("CASE WHEN length(%1) > 1 AND contains(%2, %1[1]) AND NOT regexp_full_match(%1, %3) THEN "
                  "'''' || %1 ELSE %1 END",
                  value, sqlText(kFormulaStarts), sqlText(kSignedNumber));
}

} // namespace

void exportTable(const WorkerJob& job)
{
    Duck duck(job);
    duck.createView("table", job.inputs.at("table"));
    duck.execute(phrase("COPY \"table\" TO %1 (FORMAT csv, HEADER)", sqlText(job.outputs.at("csv"))));
}

void exportPredictions(const WorkerJob& job)
{
    Duck duck(job);
    // Its time grows with the square of the columns, and there is nothing here to optimise.
    duck.execute("PRAGMA disable_optimizer");
    Strings values;
    Strings header;
    // The predictions keep their names if the table has columns of the same name.
    for (const auto* part : {"predictions", "table"}) {
        if (!job.inputs.contains(part))
            continue;
        duck.createView(part, job.inputs.at(part));
        for (const auto& column : duck.columnsOf(sqlName(part))) {
            // An image's bytes are of no use in a spreadsheet.
            if (column.type == "BLOB")
                continue;
            const std::string value = phrase("%1.%2", sqlName(part), sqlName(column.name));
            values.push_back(column.type == "VARCHAR" ? textCell(value) : value);
            const bool formula = kFormulaStarts.find(column.name[0]) != std::string_view::npos;
            header.push_back(formula ? "'" + column.name : column.name);
        }
    }
    header = uniqueColumnNames(header);
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] += " AS " + sqlName(header[i]);
    const bool predicted = job.inputs.contains("predictions");
    if (predicted)
        std::ranges::rotate(values, values.begin() + std::ssize(duck.columnsOf("predictions")));
    duck.execute(phrase("COPY (SELECT %1 FROM \"table\"%2) TO %3 (FORMAT csv, HEADER)", join(values),
                        predicted ? " POSITIONAL JOIN predictions" : "", sqlText(job.outputs.at("csv"))));
}

} // namespace trainyard
