#include "protocol/unfinished_files.h"
#include "tables/sources.h"

#include <algorithm>
#include <set>

namespace trainyard {
namespace {

struct Part {
    std::string name;
    std::string parquet;
    Columns columns; // one without any value has no type
};

Strings tableFilesIn(const fs::path& folder)
{
    Strings names;
    for (fs::recursive_directory_iterator entry(folder); entry != fs::recursive_directory_iterator();
         ++entry) {
        const std::string name = entry->path().filename();
        if (isHiddenOrUnfinished(name) || name == "_SUCCESS")
            entry.disable_recursion_pending();
        else if (entry->is_regular_file())
            names.push_back(entry->path().lexically_relative(folder));
    }
    if (names.empty())
        throw badInput("The folder has no file to read.");
    std::ranges::sort(names);
    return names;
}

// Each file is typed by itself, since one may have been saved with other separators or dates than the next.
Part readPart(const JobInput& folder, const std::string& name, std::size_t number, const WorkerJob& job)
{
    try {
        Part part{name, fs::absolute(phrase("part-%1.parquet", number))};
        Duck duck(job.threads);
        const auto rows = duck.writeParquet(
            selectFromFile(duck, {fs::path(folder.path) / name, {}, name}, job), part.parquet);
        logLine(phrase("%1: %2 rows", name, rows));
        duck.createView("part", {part.parquet});
        part.columns = duck.columnsOf("part");
        const Strings filled = duck.query("SELECT count(COLUMNS(*)) FROM part").at(0);
        for (std::size_t column = 0; column < filled.size(); ++column) {
            if (filled[column] == "0")
                part.columns[column].type.clear();
        }
        return part;
    } catch (const Error& error) {
        throw Error(error.code(), phrase("%1: %2", name, error.what()));
    }
}

void requireColumnsOf(const Part& model, const Part& part)
{
    for (const auto& column : model.columns) {
        if (!findColumn(part.columns, column.name))
            throw badInput(
                phrase("%1 has a column '%2', and %3 has none.", model.name, column.name, part.name));
    }
}

std::string commonType(const std::vector<Part>& parts, const std::string& name)
{
    Column common{name, {}};
    std::string decidedBy;
    for (const auto& part : parts) {
        const Column& own = requireColumn(part.columns, name, "path");
        if (own.type.empty() || own.type == common.type)
            continue;
        const std::set<std::string> both{common.typeName(), own.typeName()};
        if (common.type.empty())
            std::tie(common.type, decidedBy) = std::tuple(own.type, part.name);
        else if (common.isNumeric() && own.isNumeric())
            common.type = both.contains("number") ? "DOUBLE" : "BIGINT";
        else if (both == std::set<std::string>{"date", "timestamp"} ||
                 both == std::set<std::string>{"timestamp"})
            common.type = "TIMESTAMP";
        else
            throw badInput(phrase("Column '%1' is %2 in %3, but %4 in %5. Set its type in `types`.", name,
                                  common.typeName(), decidedBy, own.typeName(), part.name));
    }
    return common.type.empty() ? "VARCHAR" : common.type;
}

} // namespace

void readFolder(const JobInput& folder, const WorkerJob& job)
{
    std::vector<Part> parts;
    for (const auto& name : tableFilesIn(folder.path)) {
        parts.push_back(readPart(folder, name, parts.size(), job));
        requireColumnsOf(parts.front(), parts.back());
        requireColumnsOf(parts.back(), parts.front());
    }
    Strings columns;
    for (const auto& column : parts.front().columns)
        columns.push_back(phrase("%1 %2", sqlName(column.name), commonType(parts, column.name)));

    Duck duck(job.threads);
    duck.execute(phrase("CREATE TABLE whole (%1)", join(columns)));
    for (const auto& part : parts)
        duck.execute(phrase("INSERT INTO whole BY NAME FROM read_parquet(%1)", sqlInputPath(part.parquet)));
    writeResult(duck, "FROM whole", job);
}

} // namespace trainyard
