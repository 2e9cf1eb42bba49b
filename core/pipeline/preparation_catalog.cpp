#include "pipeline/catalogs.h"
#include "pipeline/pipeline.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

using enum OptionKind;

StepType preparationStep(const char* name, std::string summary, std::vector<Option> options, Strings keywords)
{
    return {.name = name,
            .group = Tr::tr("Tables"),
            .summary = std::move(summary),
            .keywords = std::move(keywords),
            .runner = Runner::TableWorker,
            .inputs = {{"table", PortType::Table}},
            .outputs = {{"table", PortType::Table}},
            .options = std::move(options)};
}

StepType filterStep()
{
    return preparationStep(
        "table.filter", Tr::tr("Keeps the rows that meet a condition."),
        {{"where", Expression, Tr::tr("A condition in SQL, such as age >= 18 AND plan != 'trial'.")},
         {"drop_missing", Columns, Tr::tr("Drops the rows that have no value in one of these columns.")},
         {"drop_duplicates", Boolean, Tr::tr("Keeps only the first of rows that are equal."), false}},
        {"where", "drop", "missing", "duplicates", "clean"});
}

StepType selectStep()
{
    return preparationStep(
        "table.select", Tr::tr("Keeps, drops or renames columns."),
        {{"columns", Columns, Tr::tr("The columns to keep, in this order. All when not given.")},
         {"drop", Columns, Tr::tr("Columns to leave out.")},
         {"rename", TextByColumn, Tr::tr("New names, as in {cust_no: customer_id}.")}},
        {"drop", "rename", "remove"});
}

StepType deriveStep()
{
    return preparationStep(
        "table.derive",
        Tr::tr("Adds or replaces columns by formulas. A model that learns from them computes them itself."),
        {{"columns",
          ExpressionByColumn,
          Tr::tr("An SQL expression for each, as in {price_per_area: price / area}. It may use those before "
                 "it."),
          {},
          true}},
        {"formula", "feature", "calculate", "mutate", "impute", "fill", "cast"});
}

StepType joinStep()
{
    StepType type = preparationStep(
        "table.join", Tr::tr("Adds to each left row the columns of the right rows that have the same key."),
        {{"on", Columns, Tr::tr("The key. When not given, the one column that both tables have.")},
         {"right_on", Columns, Tr::tr("The key in the right table, if it has other names there.")},
         {.name = "how",
          .kind = Choice,
          .help =
              Tr::tr("Which rows without a partner are kept: the left ones, none (inner), or all (full)."),
          .fallback = "left",
          .choices = {"left", "inner", "full"}},
         {"ignore_case", Boolean,
          Tr::tr("Whether text keys match whatever their letter case, the spaces around them and their "
                 "leading zeros."),
          false}},
        {"merge", "lookup", "combine"});
    type.inputs = {{"left", PortType::Table}, {"right", PortType::Table}};
    return type;
}

StepType aggregateStep()
{
    return preparationStep(
        "table.aggregate", Tr::tr("Makes one row of each group of rows."),
        {{"by", Columns,
          Tr::tr("Rows that agree in these columns are a group. When not given, all rows are one.")},
         {"columns",
          ExpressionByColumn,
          Tr::tr("An SQL expression for each new column, as in {orders: count(*), spent: sum(amount)}."),
          {},
          true}},
        {"group by", "sum", "count", "mean", "summarise"});
}

} // namespace

std::vector<StepType> preparationSteps()
{
    return {filterStep(), selectStep(), deriveStep(), joinStep(), aggregateStep()};
}

} // namespace trainyard
