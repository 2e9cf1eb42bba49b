#include "tables/cell_table.h"
#include "tables/column_types.h"
#include "tables/delimited_rows.h"
#include "tables/steps.h"

namespace trainyard {
namespace {

// By content, because a file's name is not part of a cache key and so must not change the result.
std::string detectFormat(const std::string& path)
{
    const std::string head = firstBytes(path, 4096);
    if (head.starts_with("PAR1"))
        return "parquet";
    if (head.starts_with("SQLite format 3"))
        return "sqlite";
    if (head.starts_with("PK\x03\x04"))
        return "xlsx";
    if (head.starts_with("\xD0\xCF\x11\xE0"))
        throw badInput(
            "This is an old .xls workbook, or one with a password. Save it as a plain .xlsx or CSV.");
    std::string start = replaced(head, "\xEF\xBB\xBF", "");
    std::erase_if(start, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
    return start.starts_with("{\"") || start.starts_with("[{") || head.find("}\n{\"") != std::string::npos
               ? "jsonl"
               : "csv";
}

// A cast would round them.
void refuseFractions(Duck& duck, const std::string& name, const std::string& value)
{
    const auto found = duck.query(
        phrase("SELECT %1::VARCHAR FROM source WHERE try_cast(%1 AS DOUBLE) % 1 != 0 LIMIT 1", value));
    if (!found.empty())
        throw badInput(
            phrase("Column '%1' has %2, which is no integer. Set `types: {%1: number}`.", name, found[0][0]));
}

std::string selectFromParquet(Duck& duck, const JobInput& file, const WorkerJob& job)
{
    duck.createView("source", file);
    Strings names;
    for (const auto& column : duck.columnsOf("source"))
        names.push_back(column.name);
    const auto types = requestedTypes(names, job);
    Strings missing;
    for (const auto& word : job.option("missing").is_null() ? Strings() : job.texts("missing"))
        missing.push_back(lowered(word));
    Strings columns;
    for (const auto& name : names) {
        std::string value = sqlName(name);
        if (!missing.empty())
            value = phrase("if(lower(%1::VARCHAR) IN %2, NULL, %1)", value, sqlTextList(missing));
        if (const auto type = types.find(lowered(name)); type != types.end()) {
            if (type->second == "integer")
                refuseFractions(duck, name, value);
            value = phrase("%1::%2", value, duckType(type->second));
        }
        columns.push_back(phrase("%1 AS %2", value, sqlName(name)));
    }
    return phrase("SELECT %1 FROM source", join(columns));
}

CellSource loadJsonLines(Duck& duck, const JobInput& file)
{
    const bool gzipped = readRange(file.path, 0, 2) == "\x1F\x8B";
    duck.execute(phrase("CREATE TABLE objects AS SELECT json FROM read_json_objects(%1, format = 'auto', "
                        "compression = '%2')",
                        sqlInputPath(file.path), gzipped ? "gzip" : "uncompressed"));
    const auto misfits =
        duck.query("SELECT rowid + 1 FROM objects WHERE json_type(json) != 'OBJECT' LIMIT 1");
    if (!misfits.empty())
        throw badInput(phrase("Row %1 is not a JSON object.", misfits[0][0]));

    const auto keys =
        duck.query(phrase("SELECT key FROM (SELECT rowid AS row, unnest(json_keys(json)) AS key, "
                          "generate_subscripts(json_keys(json), 1) AS place FROM objects) GROUP BY key ORDER "
                          "BY min((row, place)) "
                          "LIMIT %1",
                          kMaxColumns + 1));
    if (keys.empty() || keys.size() > kMaxColumns)
        throw badInput(phrase("The objects must have between 1 and %1 different keys.", kMaxColumns));
    Strings header;
    Strings pointers;
    Strings cells;
    for (const auto& key : keys) {
        cells.push_back(phrase("nullif(trim(found[%1]), '') AS c%2", header.size() + 1, header.size()));
        pointers.push_back(sqlText("/" + replaced(replaced(key[0], "~", "~0"), "/", "~1")));
        header.push_back(key[0]);
    }
    duck.execute(phrase("CREATE TABLE cells AS SELECT position, %1 FROM (SELECT rowid + 1 AS position, "
                        "json_extract_string(json, [%2]) AS found FROM objects)",
                        join(cells), join(pointers)));
    return {uniqueColumnNames(header)};
}

struct Selects {
    std::string typed;
    std::string asWritten;
};

Selects selectFrom(Duck& duck, const JobInput& file, const WorkerJob& job)
{
    if (fs::is_directory(file.path))
        throw badInput("This is a folder. Name one file in it.");
    const std::string format = job.text("format").empty() ? detectFormat(file.path) : job.text("format");
    if (format != "sqlite" && !(job.option("table").is_null() && job.option("query").is_null()))
        throw badInput(
            "`table` and `query` are for SQLite databases. Use a table.sql step to query this file.");
    if (format != "xlsx" && !job.option("sheet").is_null())
        throw badInput("`sheet` is for Excel workbooks, and this file is not one.");
    if (format == "parquet")
        return {selectFromParquet(duck, file, job), "FROM source"};
    const CellSource source = format == "sqlite"  ? loadSqlite(duck, file, job)
                              : format == "xlsx"  ? loadWorkbook(duck, file, job)
                              : format == "jsonl" ? loadJsonLines(duck, file)
                                                  : loadDelimited(duck, file, job);
    Strings cells;
    for (std::size_t column = 0; column < source.names.size(); ++column) {
        if (!source.names[column].empty())
            cells.push_back(phrase("c%1 AS %2", column, sqlName(source.names[column])));
    }
    return {typedSelect(duck, source, job), phrase("SELECT %1 FROM cells", join(cells))};
}

} // namespace

std::string selectFromFile(Duck& duck, const JobInput& file, const WorkerJob& job)
{
    return selectFrom(duck, file, job).typed;
}

void readTable(const WorkerJob& job)
{
    const JobInput& file = job.inputs.contains("file") ? job.inputs.at("file") : job.files.at("path");
    try {
        if (fs::is_directory(file.path) && !job.outputs.contains("as_written")) {
            readFolder(file, job);
            return;
        }
        Duck duck(job.threads);
        const Selects selects = selectFrom(duck, file, job);
        writeResult(duck, selects.typed, job);
        if (job.outputs.contains("as_written"))
            duck.writeParquet(selects.asWritten, job.outputs.at("as_written"));
    } catch (const Error& error) {
        throw Error(error.code(), phrase("%1: %2", file.label, error.what()));
    }
}

} // namespace trainyard
