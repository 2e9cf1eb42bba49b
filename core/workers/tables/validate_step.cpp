#include "protocol/metric_lines.h"
#include "workers/sql/duck.h"
#include "workers/tables/steps.h"

namespace trainyard {
namespace {

// Collects every broken rule, so that one run shows them all.
class TableChecker {
public:
    explicit TableChecker(const WorkerJob& job) : m_duck(job)
    {
        m_duck.createView("source", job.inputs.at("table"));
        m_columns = m_duck.columnsOf("source");
        m_rows = m_duck.count("SELECT count(*) FROM source");
    }

    std::int64_t rows() const { return m_rows; }
    const Strings& failures() const { return m_failures; }

    void checkRowCount(const Json& least, const Json& most)
    {
        if (least.is_number() && least > m_rows)
            m_failures.push_back(
                phrase("min_rows: the table has %1 rows, fewer than %2.", m_rows, plainText(least)));
        if (most.is_number() && most < m_rows)
            m_failures.push_back(
                phrase("max_rows: the table has %1 rows, more than %2.", m_rows, plainText(most)));
    }

    const Column* column(const std::string& name, std::string_view rule)
    {
        try {
            return &requireColumn(m_columns, name, rule);
        } catch (const Error& error) {
            m_failures.emplace_back(error.what());
            return nullptr;
        }
    }

    void checkType(const std::string& name, const std::string& type)
    {
        const Column* found = column(name, "types");
        if (!found)
            return;
        const std::string actual = found->typeName();
        if (actual != type && !(type == "number" && actual == "integer"))
            m_failures.push_back(phrase("types: column '%1' is %2, not %3.", name, actual, type));
    }

    void checkNotNull(const std::string& name)
    {
        if (const Column* found = column(name, "not_null"))
            countRows("not_null", *found,
                      found->isNumeric() ? "value IS NULL OR isnan(value)" : "value IS NULL", "are missing");
    }

    void checkUnique(const std::string& name)
    {
        if (const Column* found = column(name, "unique")) {
            countRows("unique", *found,
                      "value IS NOT NULL AND row_number() OVER (PARTITION BY value ORDER BY row) > 1",
                      "repeat an earlier one");
        }
    }

    void checkRange(const std::string& name, const Json& range)
    {
        const Column* found = column(name, "ranges");
        if (found && !found->isNumeric()) {
            m_failures.push_back(phrase("ranges: column '%1' does not hold numbers.", name));
        } else if (found) {
            const std::string least = range[0].is_null() ? "-Infinity" : plainText(range[0]);
            const std::string most = range[1].is_null() ? "Infinity" : plainText(range[1]);
            countRows("ranges", *found,
                      phrase("value NOT BETWEEN %1::DOUBLE AND %2::DOUBLE", sqlText(least), sqlText(most)),
                      phrase("are not between %1 and %2", least, most));
        }
    }

    void checkAllowed(const std::string& name, const Strings& allowed)
    {
        if (const Column* found = column(name, "allowed")) {
            Strings values;
            for (const auto& value : allowed)
                values.push_back(phrase("try_cast(%1 AS %2)", sqlText(value),
                                        found->isNumeric() ? "DOUBLE" : found->type));
            countRows("allowed", *found,
                      phrase("value IS NOT NULL AND NOT list_contains([%1], value)", join(values)),
                      phrase("are not one of %1", shortened(join(allowed))));
        }
    }

private:
    void countRows(std::string_view rule, const Column& checked, const std::string& broken,
                   const std::string& complaint)
    {
        const Strings found = m_duck.query(phrase(
            "SELECT count(*), min(row), arg_min(value, row)::VARCHAR FROM (SELECT *, %1 AS broken FROM "
            "(SELECT row_number() OVER () AS row, %2 AS value FROM source)) WHERE broken",
            broken, sqlName(checked.name)))[0];
        if (found[0] != "0") {
            m_failures.push_back(phrase("%1: %2 of the values in '%3' %4, first in data row %5%6.", rule,
                                        found[0], checked.name, complaint, found[1],
                                        found[2].empty() ? "" : phrase(" ('%1')", shortened(found[2]))));
        }
    }

    Duck m_duck;
    Columns m_columns;
    std::int64_t m_rows = 0;
    Strings m_failures;
};

} // namespace

void validateTable(const WorkerJob& job)
{
    TableChecker checker(job);
    checker.checkRowCount(job.option("min_rows"), job.option("max_rows"));
    for (const auto& name : job.texts("columns"))
        checker.column(name, "columns");
    for (const auto& [name, type] : job.option("types").items())
        checker.checkType(name, type);
    for (const auto& name : job.texts("not_null"))
        checker.checkNotNull(name);
    for (const auto& name : job.texts("unique"))
        checker.checkUnique(name);
    for (const auto& [name, range] : job.option("ranges").items())
        checker.checkRange(name, range);
    for (const auto& [name, values] : job.option("allowed").items())
        checker.checkAllowed(name, values);

    MetricWriter().write({.values = {{"rows", static_cast<double>(checker.rows())}}});
    if (!checker.failures().empty())
        throw badInput(join(checker.failures(), "\n"));
    logLine(phrase("All checks passed on %1 rows.", checker.rows()));
    fs::create_symlink(job.inputs.at("table").path, job.outputs.at("table"));
}

} // namespace trainyard
