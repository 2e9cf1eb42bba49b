#include "protocol/metric_lines.h"
#include "tables/duck.h"
#include "tables/steps.h"

// Every method gives each row a place between 0 and 1, and the fractions cut that line in three. Chance comes
// from MD5 rather than a random generator, so the result depends on neither DuckDB's version nor its threads.
namespace trainyard {
namespace {

class Splitter {
public:
    explicit Splitter(const WorkerJob& job) : m_job(job), m_duck(job)
    {
        m_duck.createView("source", job.inputs.at("table"));
        m_columns = m_duck.columnsOf("source");
    }

    void run()
    {
        m_duck.execute(phrase("CREATE TABLE places AS SELECT place FROM (%1) ORDER BY row", placesQuery()));
        const auto total = m_duck.count("SELECT count(*) FROM places");
        std::string place = "place";
        while (findColumn(m_columns, place))
            place += "_";

        MetricLine sizes;
        double from = 0;
        for (const std::string side : {"train", "validation", "test"}) {
            const double fraction = m_job.option(side);
            // The last cut is open, so that rounding cannot leave a row out.
            const double to = from + fraction > 1 - 1e-9 ? 2 : from + fraction;
            const auto rows = m_duck.writeTable(
                phrase(
                    "SELECT source.* FROM source POSITIONAL JOIN places p(%1) WHERE p.%1 >= %2 AND p.%1 < %3",
                    place, from, to),
                m_job.outputs.at(side));
            if (rows == 0 && fraction > 0) {
                throw badInput(
                    phrase("The %1 part would be empty: %2 rows are too few for a fraction of %3%4.", side,
                           total, roundedText(fraction), limitingFactor()));
            }
            logLine(phrase("%1: %2 rows", side, rows));
            sizes.values.emplace_back(side + "_rows", static_cast<double>(rows));
            from = to;
        }
        MetricWriter().write(sizes);
    }

private:
    std::string limitingFactor() const
    {
        if (!m_job.option("stratify").is_null())
            return phrase(" of each value of '%1'. `stratify` needs a column with few, recurring values",
                          m_job.text("stratify"));
        return m_job.option("group").is_null() && m_job.option("time").is_null()
                   ? ""
                   : ", since rows with equal values stay together";
    }

    std::string placesQuery()
    {
        if (!m_job.option("key").is_null()) {
            return phrase("SELECT row, ('0x' || substr(%1, 1, 13))::BIGINT / 2 ^ 52 AS place FROM %2",
                          shuffled("value"), rowsWith(keyText("key")));
        }
        if (!m_job.option("group").is_null())
            return keepingTogether(keyText("group"), shuffled("value"));
        if (!m_job.option("time").is_null()) {
            const Column& time = completeColumn(m_job.text("time"), "time");
            if (time.type == "VARCHAR")
                checkSortsByTime(time);
            return keepingTogether(sqlName(time.name), "value");
        }
        const std::string stratum =
            m_job.option("stratify").is_null()
                ? "0"
                : sqlName(requireColumn(m_columns, m_job.text("stratify"), "stratify").name);
        return shuffledWithin(stratum);
    }

    // A row's chance comes from its content, so the order of the rows does not matter. Sums that differ in
    // their last bits from run to run count as equal.
    std::string contentHash() const
    {
        std::map<std::string, std::string> texts;
        for (const auto& column : m_columns) {
            texts[lowered(column.name)] =
                phrase(column.type == "BLOB"     ? "coalesce(md5(%1), '')"
                       : column.type == "DOUBLE" ? "coalesce(try_cast(%1 AS FLOAT)::VARCHAR, '')"
                                                 : "coalesce(%1::VARCHAR, '')",
                       sqlName(column.name));
        }
        Strings parts{sqlText(m_job.text("seed"))};
        for (const auto& [name, text] : texts)
            parts.push_back(text);
        return phrase("md5_number_lower(concat_ws(chr(31), %1))", join(parts));
    }

    // Each stage is one sort into a table, which DuckDB can do in little memory.
    std::string shuffledWithin(const std::string& stratum)
    {
        Strings fractions{"0"};
        for (const auto& column : m_columns) {
            if (column.type == "DOUBLE")
                fractions.push_back(sqlName(column.name));
        }
        m_duck.execute(
            phrase("CREATE TABLE alike AS SELECT row_number() OVER () AS row, %1 AS value, %2 AS content, "
                   "hash(%3) AS exact FROM source",
                   stratum, contentHash(), join(fractions)));
        m_duck.execute(
            "CREATE TABLE strata AS SELECT value, count(*) AS size, sum(count(*)) OVER (ORDER BY value) - "
            "count(*) AS start FROM alike GROUP BY value");
        // Equal rows are numbered, or else all of them would fall on one side.
        m_duck.execute(
            "CREATE TABLE shuffled AS SELECT row, value FROM (SELECT row, value, content, row_number() OVER "
            "(PARTITION BY content ORDER BY exact, row) AS copy FROM alike) ORDER BY value, "
            "if(copy = 1, content, md5_number_lower(content || ':' || copy)); DROP TABLE alike");
        return "SELECT row, (shuffled.rowid - start + 0.5) / size AS place FROM shuffled JOIN strata ON "
               "shuffled.value IS NOT DISTINCT FROM strata.value";
    }

    // Rows with equal values share the place of their middle row.
    static std::string keepingTogether(const std::string& value, const std::string& order)
    {
        return phrase(
            "SELECT row, (count(*) OVER (ORDER BY %1) - count(*) OVER (PARTITION BY value) / 2) / count(*) "
            "OVER () AS place FROM %2",
            order, rowsWith(value));
    }

    static std::string rowsWith(const std::string& value)
    {
        return phrase("(SELECT row_number() OVER () AS row, %1 AS value FROM source)", value);
    }

    std::string shuffled(const std::string& text) const
    {
        return phrase("md5(%1 || %2)", sqlText(m_job.text("seed") + ":"), text);
    }

    std::string keyText(std::string_view option)
    {
        Strings parts;
        for (const auto& name : m_job.texts(option)) {
            const Column& column = completeColumn(name, option);
            // 7 keeps its side if the column turns from integers into fractions as the table grows.
            parts.push_back(
                phrase(column.isNumeric() ? R"(regexp_replace(%1::VARCHAR, '\.0+$', ''))" : "%1::VARCHAR",
                       sqlName(column.name)));
        }
        return join(parts, " || chr(31) || ");
    }

    const Column& completeColumn(const std::string& name, std::string_view option)
    {
        const Column& column = requireColumn(m_columns, name, option);
        if (const auto missing =
                m_duck.count(phrase("SELECT count(*) - count(%1) FROM source", sqlName(column.name)))) {
            throw badInput(
                phrase("%1: column '%2' is missing in %3 rows, so they belong to no side. Fill it in or "
                       "drop those rows with a table.sql step.",
                       option, column.name, missing));
        }
        return column;
    }

    // Text such as 2024-03 sorts in time order; other text does not.
    void checkSortsByTime(const Column& time)
    {
        const auto misfits = m_duck.query(phrase(
            R"(SELECT %1 FROM source WHERE NOT regexp_matches(%1, '^\d{4}[-/]?(\d\d|Q\d|W\d\d)') LIMIT 1)",
            sqlName(time.name)));
        if (!misfits.empty()) {
            throw badInput(
                phrase("time: column '%1' holds text such as '%2', not dates or numbers. Give table.read "
                       "its `types` and `date_format`.",
                       time.name, shortened(misfits[0][0])));
        }
    }

    const WorkerJob& m_job;
    Duck m_duck;
    Columns m_columns;
};

} // namespace

void splitTable(const WorkerJob& job)
{
    Splitter(job).run();
}

} // namespace trainyard
