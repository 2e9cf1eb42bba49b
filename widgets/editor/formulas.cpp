#include "editor/formulas.h"

#include <QCoreApplication>

namespace trainyard {
namespace {

// In their names and their SQL, %1 stands for the column.
struct Formulas {
    Q_DECLARE_TR_FUNCTIONS(trainyard::Formulas)

public:
    static std::vector<Formula> conditions(const std::string& type)
    {
        std::vector<Formula> all{{tr("Has a value"), {}, "%1 IS NOT NULL"}};
        if (type == "text")
            all.insert(all.end(), {{tr("Is"), {}, "%1 = ''"},
                                   {tr("Is not"), {}, "%1 IS DISTINCT FROM ''"},
                                   {tr("Contains"), {}, "contains(lower(%1), '')"}});
        else if (type == "boolean")
            all.insert(all.end(), {{tr("Is true"), {}, "%1"}, {tr("Is false"), {}, "NOT %1"}});
        else if (isTime(type))
            all.insert(all.end(),
                       {{tr("From"), {}, "%1 >= '2000-01-01'"}, {tr("Before"), {}, "%1 < '2100-01-01'"}});
        else
            all.insert(all.end(),
                       {{tr("At least"), {}, "%1 >= 0"}, {tr("Between"), {}, "%1 BETWEEN 0 AND 100"}});
        return all;
    }

    static std::vector<Formula> derivations(const std::string& type)
    {
        std::vector<Formula> all{{tr("Whether it is missing"), "%1_missing", "%1 IS NULL"}};
        if (type == "text")
            all.insert(all.end(), {{tr("Tidy its case and spaces"), "%1", "lower(trim(%1))"},
                                   {tr("Fill in missing values"), "%1", "coalesce(%1, 'unknown')"},
                                   {tr("As a number"), "%1_number", "try_cast(%1 AS DOUBLE)"},
                                   {tr("Its length"), "%1_length", "length(%1)"}});
        else if (isTime(type))
            all.insert(all.end(), {{tr("Its year"), "%1_year", "year(%1)"},
                                   {tr("Its month"), "%1_month", "month(%1)"},
                                   {tr("Its weekday"), "%1_weekday", "dayname(%1)"}});
        else if (type != "boolean")
            all.insert(all.end(), {{tr("Fill in missing values"), "%1", "coalesce(%1, 0)"},
                                   {tr("Its logarithm"), "log_%1", "sign(%1) * ln(1 + abs(%1))"},
                                   {tr("Keep within bounds"), "%1", "if(%1 < 0, 0, if(%1 > 100, 100, %1))"}});
        return all;
    }

    static std::vector<Formula> aggregates(const std::string& type)
    {
        std::vector<Formula> all{{tr("Number of rows"), "rows", "count(*)"},
                                 {tr("Number of different values"), "%1_count", "count(DISTINCT %1)"},
                                 {tr("Least"), "%1_min", "min(%1)"},
                                 {tr("Greatest"), "%1_max", "max(%1)"}};
        if (type == "integer" || type == "number")
            all.insert(all.begin(), {{tr("Sum"), "%1_sum", "sum(%1)"}, {tr("Mean"), "%1_mean", "avg(%1)"}});
        return all;
    }

private:
    static bool isTime(const std::string& type) { return type == "date" || type == "timestamp"; }
};

} // namespace

std::string quotedColumn(const std::string& name)
{
    return phrase("\"%1\"", replaced(name, "\"", "\"\""));
}

std::vector<Formula> formulasFor(const std::string& uses, const api::PreviewColumn& column)
{
    std::vector<Formula> formulas = uses == "table.filter"      ? Formulas::conditions(column.type)
                                    : uses == "table.derive"    ? Formulas::derivations(column.type)
                                    : uses == "table.aggregate" ? Formulas::aggregates(column.type)
                                                                : std::vector<Formula>();
    for (auto& formula : formulas) {
        formula.name = phrase(formula.name, column.name);
        formula.sql = phrase(formula.sql, quotedColumn(column.name));
    }
    return formulas;
}

} // namespace trainyard
