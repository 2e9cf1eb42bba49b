#include "protocol/table_files.h"
#include "workers/tables/delimited_rows.h"
#include "workers/tables/parquet_files.h"
#include "workers/tables/sources.h"
#include "workers/tables/steps.h"
#include "workers/tables/typed_table.h"

namespace trainyard {
namespace {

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
    const bool json = start.starts_with("{\"") || start.starts_with("[{") || start.starts_with("[[") ||
                      head.find("}\n{\"") != std::string::npos;
    return json ? "jsonl" : "csv";
}

void readOneFile(const JobInput& file, const ReadingOptions& options)
{
    const WorkerJob& job = options.job();
    const bool copies = job.outputs.contains("as_written");
    const std::string format = formatOf(file, job);
    Duck duck(job);
    if (format == "parquet") {
        duck.createView("source", file);
        writeResult(duck, selectFromParquet(duck, "source", options), job);
        if (copies)
            fs::create_symlink(rowsFileOf(file.path), job.outputs.at("as_written"));
        return;
    }
    const std::vector<CellSource> cells{openCells(file, format, options)};
    reportTableSize(writeTyped(duck, cells, options, job.outputs.at("table")).total(), cells[0].names.size());
    if (copies)
        writeAsWritten(duck, cells[0], job.outputs.at("as_written"));
}

} // namespace

std::string formatOf(const JobInput& file, const WorkerJob& job)
{
    std::string format =
        job.text("format").empty() ? detectFormat(rowsFileOf(file.path)) : job.text("format");
    if (format != "sqlite" && !(job.option("table").is_null() && job.option("query").is_null()))
        throw badInput(
            "`table` and `query` are for SQLite databases. Use a table.sql step to query this file.");
    if (format != "xlsx" && !job.option("sheet").is_null())
        throw badInput("`sheet` is for Excel workbooks, and this file is not one.");
    return format;
}

CellSource openCells(const JobInput& file, const std::string& format, const ReadingOptions& options)
{
    return format == "sqlite"  ? openSqlite(file, options.job())
           : format == "xlsx"  ? openWorkbook(file, options.job())
           : format == "jsonl" ? openJson(file, options.job())
                               : openDelimited(file, options);
}

void readTable(const WorkerJob& job)
{
    const JobInput& file = job.inputs.contains("file") ? job.inputs.at("file") : job.files.at("path");
    const ReadingOptions options(job);
    aboutFile(file.label, [&] {
        if (fs::is_directory(file.path) && !hasImageFiles(file.path))
            readFolder(file, options);
        else
            readOneFile(file, options);
    });
}

} // namespace trainyard
