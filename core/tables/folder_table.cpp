#include "protocol/unfinished_files.h"
#include "tables/parquet_files.h"
#include "tables/sources.h"
#include "tables/typed_table.h"

#include <algorithm>
#include <charconv>
#include <set>

namespace trainyard {
namespace {

// Files that follow one another and are read together.
struct Part {
    std::string name; // the first one's
    std::string select;
    Columns columns; // one without any value has no type
};

// What Spark and its kin leave beside the rows.
bool isJobLitter(const std::string& name)
{
    return contains(Strings{"_SUCCESS", "_temporary", "_metadata", "_common_metadata", "_spark_metadata"},
                    name) ||
           name.starts_with("_committed_") || name.starts_with("_started_") || name.ends_with("_$folder$");
}

// Their files hold deleted and outdated rows too, and only their logs tell which.
void refuseVersionedTable(const fs::path& name)
{
    const char* format =
        name.filename() == "_delta_log" ? "a Delta Lake"
        : name.filename() == ".hoodie"  ? "an Apache Hudi"
        : name.native().ends_with(".metadata.json") && name.parent_path().filename() == "metadata"
            ? "an Apache Iceberg"
            : nullptr;
    if (format)
        throw badInput(
            phrase("This is %1 table, which cannot be read: its files hold outdated rows too. Export "
                   "it to plain Parquet first.",
                   format));
}

Strings tableFilesIn(const fs::path& folder)
{
    Strings names;
    for (fs::recursive_directory_iterator entry(folder); entry != fs::recursive_directory_iterator();
         ++entry) {
        const std::string name = entry->path().filename();
        refuseVersionedTable(entry->path());
        if (isHiddenOrUnfinished(name) || isJobLitter(name))
            entry.disable_recursion_pending();
        else if (entry->is_regular_file())
            names.push_back(entry->path().lexically_relative(folder));
    }
    if (names.empty())
        throw badInput("The folder has no file to read.");
    std::ranges::sort(names);
    for (const auto& name : names) {
        if ((name.ends_with("-wal") || name.ends_with("-journal")) &&
            std::ranges::binary_search(names, name.substr(0, name.rfind('-'))))
            throw badInput(
                phrase("%1 is a SQLite database that is in use. Give it as the `path` of a step of its own.",
                       name.substr(0, name.rfind('-'))));
    }
    return names;
}

std::string percentDecoded(std::string_view text)
{
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned char byte = 0;
        const bool escaped =
            text[at] == '%' && at + 2 < text.size() &&
            std::from_chars(&text[at + 1], &text[at + 2] + 1, byte, 16).ptr == &text[at + 2] + 1;
        decoded += escaped ? static_cast<char>(byte) : text[at];
        at += escaped ? 2 : 0;
    }
    return decoded;
}

// The columns that folders such as region=north give a file's rows. An empty value is missing.
std::vector<std::pair<std::string, std::string>> partitionsOf(const fs::path& file)
{
    std::vector<std::pair<std::string, std::string>> partitions;
    for (const auto& folder : file.parent_path()) {
        const std::string& name = folder.native();
        if (const auto equals = name.find('='); equals != std::string::npos && equals > 0)
            partitions.emplace_back(
                percentDecoded(name.substr(0, equals)),
                replaced(percentDecoded(name.substr(equals + 1)), "__HIVE_DEFAULT_PARTITION__", ""));
    }
    return partitions;
}

// DuckDB would make text of a partition of whole numbers in which one is missing.
std::string partitionOptions(std::span<const std::string> files)
{
    std::map<std::string, bool> areWhole;
    for (const auto& file : files) {
        for (const auto& [name, value] : partitionsOf(file))
            areWhole.emplace(name, true).first->second &=
                value.empty() || toText(parseInteger(value).value_or(0)) == value;
    }
    Strings types;
    for (const auto& [name, whole] : areWhole) {
        if (whole)
            types.push_back(sqlText(name) + ": BIGINT");
    }
    return phrase("hive_partitioning = %1%2", areWhole.empty() ? "false" : "true",
                  types.empty() ? "" : phrase(", hive_types = {%1}", join(types)));
}

void addPartitionColumns(CellSource& file)
{
    Strings values;
    for (const auto& partition : partitionsOf(file.label)) {
        if (std::ranges::none_of(file.names,
                                 [&](const auto& own) { return lowered(own) == lowered(partition.first); })) {
            file.names.push_back(partition.first);
            values.push_back(partition.second);
        }
    }
    if (values.empty())
        return;
    file.forEachRow = [own = std::move(file.forEachRow), values](const RowVisitor& visit) {
        std::vector<Cell> all;
        own([&](std::int64_t number, Cells cells) {
            all.assign(cells.begin(), cells.end());
            for (const auto& value : values)
                all.push_back({value, CellType::Number});
            return visit(number, all);
        });
    };
}

// For each of the first file's columns, its place in the other.
std::vector<std::size_t> matchColumns(const std::string& firstFile, const Strings& firstNames,
                                      const std::string& otherFile, const Strings& otherNames)
{
    const auto lacking = [](const std::string& has, const std::string& name, const std::string& lacks) {
        return badInput(phrase("%1 has a column '%2', and %3 has none.", has, name, lacks));
    };
    std::map<std::string, std::size_t> unmatched;
    for (const auto& name : otherNames)
        unmatched.emplace(lowered(name), unmatched.size());
    std::vector<std::size_t> places;
    for (const auto& name : firstNames) {
        const auto found = unmatched.extract(lowered(name));
        if (!found)
            throw lacking(firstFile, name, otherFile);
        places.push_back(found.mapped());
    }
    if (!unmatched.empty())
        throw lacking(otherFile, otherNames[unmatched.begin()->second], firstFile);
    return places;
}

void orderColumnsAs(const CellSource& first, CellSource& file)
{
    const auto places = matchColumns(first.label, first.names, file.label, file.names);
    file.names = first.names;
    if (std::ranges::is_sorted(places))
        return;
    file.forEachRow = [own = std::move(file.forEachRow), places](const RowVisitor& visit) {
        std::vector<Cell> ordered(places.size());
        own([&](std::int64_t number, Cells cells) {
            std::ranges::transform(places, ordered.begin(), [&](std::size_t place) { return cells[place]; });
            return visit(number, ordered);
        });
    };
}

Strings namesOf(const Columns& columns)
{
    Strings names;
    for (const auto& column : columns)
        names.push_back(column.name);
    return names;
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

class FolderReader {
public:
    FolderReader(const JobInput& folder, const ReadingOptions& options)
        : m_options(options), m_job(options.job()), m_duck(m_job)
    {
        // DuckDB would find partitions and patterns in the folder's own path too.
        fs::create_directory_symlink(folder.path, kLink);
    }

    void read()
    {
        const Strings names = tableFilesIn(kLink);
        for (const auto& name : names) {
            const JobInput file{fs::absolute(kLink) / name, {}, name};
            std::string format;
            aboutFile(name, [&] { format = formatOf(file, m_job); });
            if (format == "parquet") {
                endCells();
                m_parquet.push_back(name);
                continue;
            }
            endParquet();
            aboutFile(name, [&] { m_cells.push_back(openCells(file, format, m_options)); });
            m_cells.back().label = name;
            addPartitionColumns(m_cells.back());
            orderColumnsAs(m_cells.front(), m_cells.back());
        }
        if (m_cells.size() == names.size()) {
            reportTableSize(writeTyped(m_duck, m_cells, m_options, m_job.outputs.at("table")),
                            m_cells[0].names.size());
            return;
        }
        endCells();
        endParquet();
        writeResult(m_duck, m_parts.size() == 1 ? m_parts[0].select : joinParts(), m_job);
    }

private:
    static constexpr auto kLink = "folder";

    void endCells()
    {
        if (m_cells.empty())
            return;
        const std::string view = phrase("part_%1", m_parts.size());
        const std::string path = fs::absolute(view + ".parquet");
        writeTyped(m_duck, m_cells, m_options, path);
        m_duck.createView(view, {path});
        m_parts.push_back({m_cells.front().label, "FROM " + view});
        m_cells.clear();
    }

    static std::string listOf(const Strings& names)
    {
        Strings paths;
        for (const auto& name : names)
            paths.push_back(sqlText(phrase(
                "%1/%2", kLink, replaced(replaced(replaced(name, "[", "[[]"), "*", "[*]"), "?", "[?]"))));
        return phrase("[%1]", join(paths));
    }

    // DuckDB reads files with one schema as one.
    void endParquet()
    {
        if (m_parquet.empty())
            return;
        checkParquet(m_duck, listOf(m_parquet));
        std::map<std::string, std::string> schemas;
        for (const auto& row : m_duck.query(phrase("SELECT file_name, sum(hash(name, type, converted_type, "
                                                   "logical_type::VARCHAR, scale)) FROM parquet_schema(%1) "
                                                   "GROUP BY file_name",
                                                   listOf(m_parquet))))
            schemas[row[0]] = row[1];
        const auto layoutOf = [&](const std::string& name) {
            return std::pair(schemas[phrase("%1/%2", kLink, name)], partitionsOf(name).size());
        };
        for (auto first = m_parquet.begin(); first != m_parquet.end();) {
            const auto end = std::find_if(
                first, m_parquet.end(), [&](const auto& name) { return layoutOf(name) != layoutOf(*first); });
            const std::string relation =
                phrase("read_parquet(%1, %2)", listOf({first, end}), partitionOptions({first, end}));
            aboutFile(*first,
                      [&] { m_parts.push_back({*first, selectFromParquet(m_duck, relation, m_options)}); });
            first = end;
        }
        m_parquet.clear();
    }

    std::string joinParts()
    {
        for (auto& part : m_parts) {
            part.columns = m_duck.columnsOf(phrase("(%1)", part.select));
            matchColumns(m_parts[0].name, namesOf(m_parts[0].columns), part.name, namesOf(part.columns));
            const Strings filled =
                m_duck.query(phrase("SELECT count(COLUMNS(*)) FROM (%1)", part.select)).at(0);
            for (std::size_t column = 0; column < filled.size(); ++column) {
                if (filled[column] == "0")
                    part.columns[column].type.clear();
            }
        }
        Strings columns;
        for (const auto& column : m_parts[0].columns)
            columns.push_back(phrase("%1 %2", sqlName(column.name), commonType(m_parts, column.name)));
        m_duck.execute(phrase("CREATE TABLE whole (%1)", join(columns)));
        for (const auto& part : m_parts)
            m_duck.execute(phrase("INSERT INTO whole BY NAME (%1)", part.select));
        return "FROM whole";
    }

    const ReadingOptions& m_options;
    const WorkerJob& m_job;
    Duck m_duck;
    std::vector<CellSource> m_cells; // the files since the last part, which are these
    Strings m_parquet;               // or these
    std::vector<Part> m_parts;
};

} // namespace

void readFolder(const JobInput& folder, const ReadingOptions& options)
{
    FolderReader(folder, options).read();
}

} // namespace trainyard
