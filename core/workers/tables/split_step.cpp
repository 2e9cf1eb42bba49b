#include "model_format/entities.h"
#include "protocol/metric_lines.h"
#include "workers/sql/duck.h"
#include "workers/tables/steps.h"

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
        m_group = m_job.texts("group");
        if (!isSet("group") && !isSet("key") && !isSet("time"))
            m_group = entityColumn();
        m_duck.execute(phrase("CREATE TABLE places AS SELECT place FROM (%1) ORDER BY row", placesQuery()));
        if (const auto between = m_duck.count("SELECT count(*) - count(place) FROM places"))
            logLine(phrase("%1 rows are left out, since they lie in a gap or outside their part's period.",
                           between));
        const auto total = m_duck.count("SELECT count(*) FROM places");
        std::string place = "place";
        while (findColumn(m_columns, place))
            place += "_";

        MetricLine sizes;
        double from = 0;
        for (const std::string side : {"train", "validation", "test"}) {
            const double fraction = m_job.option(side);
            const double to = cutAt(from + fraction);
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
    bool isSet(std::string_view option) const { return !m_job.option(option).is_null(); }

    Strings entityColumn()
    {
        Strings codes;
        for (const auto& column : m_columns) {
            if (lowered(column.name) != lowered(m_job.text("stratify")) &&
                (column.typeName() == "text" || column.typeName() == "integer"))
                codes.push_back(column.name);
        }
        return repeatingEntity(codes, [this](const std::string& name) {
            const Strings counts = m_duck.query(
                phrase("SELECT count(*), count(%1), count(DISTINCT %1) FROM source", sqlName(name)))[0];
            return ValueCounts{std::stoll(counts[0]), std::stoll(counts[1]), std::stoll(counts[2])};
        });
    }

    std::string limitingFactor() const
    {
        if (!m_job.option("stratify").is_null())
            return phrase(" of each value of '%1'. `stratify` needs a column with few, recurring values",
                          m_job.text("stratify"));
        if (isSet("time") && (isSet("gap") || isSet("key") || !m_group.empty()))
            return ", since rows in a gap or outside their part's period are left out";
        return m_group.empty() && !isSet("time") ? "" : ", since rows with equal values stay together";
    }

    // A row without a place is in no part.
    std::string placesQuery()
    {
        if (isSet("time"))
            return byTime();
        if (isSet("key"))
            return byKey();
        const std::string stratum =
            isSet("stratify") ? sqlName(requireColumn(m_columns, m_job.text("stratify"), "stratify").name)
                              : "0";
        return m_group.empty() ? shuffledWithin(stratum) : byGroup(stratum, "0");
    }

    std::string byKey()
    {
        return phrase("SELECT row, ('0x' || substr(%1, 1, 13))::BIGINT / 2 ^ 52 AS place FROM %2",
                      shuffled("value"), rowsWith(keyText(m_job.texts("key"), "key")));
    }

    // A group has the least of its rows' strata. Groups are in the order of their least `rank`, and then of
    // chance.
    std::string byGroup(const std::string& stratum, const std::string& rank)
    {
        return phrase(R"(SELECT row, (count(*) OVER (PARTITION BY stratum ORDER BY rank, %1) -
                count(*) OVER (PARTITION BY value) / 2) / count(*) OVER (PARTITION BY stratum) AS place
            FROM (SELECT row, value, min(stratum) OVER own AS stratum, min(rank) OVER own AS rank
                FROM (SELECT row_number() OVER () AS row, %2 AS value, %3 AS stratum, %4 AS rank FROM source)
                WINDOW own AS (PARTITION BY value)))",
                      shuffled("value"), keyText(m_group, "group"), stratum, rank);
    }

    // 0, 1 or 2.
    std::string partAt(const std::string& place) const
    {
        const double train = m_job.option("train");
        const double validation = m_job.option("validation");
        return phrase("((%1 >= %2)::INT + (%1 >= %3)::INT)", place, cutAt(train), cutAt(train + validation));
    }

    // The last cut is open, so that rounding cannot leave a row out.
    static double cutAt(double fraction) { return fraction > 1 - 1e-9 ? 2 : fraction; }

    std::string byTime()
    {
        const Column& time = completeColumn(m_job.text("time"), "time");
        if (time.type == "VARCHAR")
            checkSortsByTime(time);
        // Rows with equal values share the place of their middle row.
        std::string rows =
            phrase("SELECT row, value, (count(*) OVER (ORDER BY value) - count(*) OVER (PARTITION BY "
                   "value) / 2) / count(*) OVER () AS place FROM %1",
                   rowsWith(sqlName(time.name)));
        if (!isSet("gap") && !isSet("key") && m_group.empty())
            return rows;

        m_duck.execute(phrase("CREATE TABLE timed AS SELECT *, %1 AS part FROM (%2)", partAt("place"), rows));
        Strings kept;
        if (isSet("gap")) {
            if (time.type == "VARCHAR")
                throw badInput(phrase("gap: column '%1' is text. It takes dates or numbers.", time.name));
            const char* measure = time.isNumeric() ? "%1" : "epoch(%1) / 86400";
            kept.push_back(
                phrase("coalesce(%1 + %2 < next, true)", phrase(measure, "value"), m_job.text("gap")));
            rows = phrase(
                "timed JOIN (SELECT part, lead(%1) OVER (ORDER BY part) AS next FROM timed GROUP BY part) "
                "USING (part)",
                phrase(measure, "min(value)"));
        } else {
            rows = "timed";
        }
        if (isSet("key") || !m_group.empty()) {
            rows += phrase(" JOIN (%1) entities USING (row)",
                           isSet("key") ? byKey() : byGroup("0", sqlName(time.name)));
            kept.push_back("part = " + partAt("entities.place"));
        }
        return phrase("SELECT row, if(%1, timed.place, NULL) AS place FROM %2", join(kept, " AND "), rows);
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

    static std::string rowsWith(const std::string& value)
    {
        return phrase("(SELECT row_number() OVER () AS row, %1 AS value FROM source)", value);
    }

    std::string shuffled(const std::string& text) const
    {
        return phrase("md5(%1 || %2)", sqlText(m_job.text("seed") + ":"), text);
    }

    std::string keyText(const Strings& names, std::string_view option)
    {
        Strings parts;
        for (const auto& name : names) {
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
                phrase("%1: column '%2' is missing in %3 rows, so they belong to no side. Fill it in with "
                       "table.derive, or drop those rows with table.filter.",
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
    Strings m_group;
};

} // namespace

void splitTable(const WorkerJob& job)
{
    Splitter(job).run();
}

} // namespace trainyard
