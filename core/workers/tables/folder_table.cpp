#include "protocol/notice_kinds.h"
#include "workers/tables/folder_files.h"
#include "workers/tables/folder_memo.h"
#include "workers/tables/parquet_files.h"
#include "workers/tables/sources.h"

#include <algorithm>
#include <set>

namespace trainyard {
namespace {

constexpr auto kLink = "folder";

// Files that follow one another and are read together.
struct Part {
    std::string name; // the first one's
    std::string select;
    std::size_t files = 1;
    Columns columns; // one without any value has no type
};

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

// A column that the file lacks is empty.
CellSource withColumns(CellSource file, const Strings& names)
{
    if (file.names == names)
        return file;
    std::map<std::string, std::size_t> own;
    for (const auto& name : file.names)
        own.emplace(lowered(name), own.size());
    std::vector<std::size_t> places;
    for (const auto& name : names)
        places.push_back(own.emplace(lowered(name), SIZE_MAX).first->second);
    file.names = names;
    file.forEachRow = [rows = std::move(file.forEachRow), places](const RowVisitor& visit) {
        std::vector<Cell> ordered(places.size());
        rows([&](std::int64_t number, Cells cells) {
            std::ranges::transform(places, ordered.begin(), [&](std::size_t place) {
                return place == SIZE_MAX ? Cell() : cells[place];
            });
            return visit(number, ordered);
        });
    };
    return file;
}

Strings namesOf(const Columns& columns)
{
    Strings names;
    for (const auto& column : columns)
        names.push_back(column.name);
    return names;
}

std::string commonType(std::vector<Part> parts, const std::string& name)
{
    // The fewer files are the ones at fault.
    std::ranges::stable_sort(parts, std::greater(), &Part::files);
    Column common{name, {}};
    std::string decidedBy;
    for (const auto& part : parts) {
        const Column own = findColumn(part.columns, name) ? *findColumn(part.columns, name) : Column();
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
            throw badInput(phrase("%5: Column '%1' is %2 in %3, but %4 in %5. Set its type in `types`.", name,
                                  common.typeName(), decidedBy, own.typeName(), part.name));
    }
    return common.type.empty() ? "VARCHAR" : common.type;
}

class FolderReader {
public:
    FolderReader(const JobInput& folder, const ReadingOptions& options)
        : m_options(options), m_job(options.job()), m_duck(m_job), m_memo(m_job.text("memo"))
    {
        // DuckDB would find partitions and patterns in the folder's own path too.
        fs::create_directory_symlink(folder.path, kLink);
    }

    void read()
    {
        for (const auto& name : tableFilesIn(kLink))
            m_files.emplace(name, File());
        m_total = m_files.size();
        while (!tryReading()) {
        }
        for (const auto& fault : m_setAside)
            logWarning(std::string(kSetAsidePrefix) + fault.what());
    }

private:
    struct File {
        bool opened = false;
        std::optional<CellSource> cells; // none for Parquet
    };

    static JobInput inputOf(const std::string& name) { return {fs::absolute(kLink) / name, {}, name}; }

    // Returns false if it has set files aside, and must be called again.
    bool tryReading()
    {
        try {
            if (!extendEarlierTable())
                readAll();
            return true;
        } catch (const BadFiles& bad) {
            for (const auto& fault : bad.faults())
                setAside(fault);
        } catch (const Error& fault) {
            setAside(fault);
        }
        return false;
    }

    // An error about a file starts with its name.
    std::map<std::string, File>::iterator culpritOf(const Error& fault)
    {
        return std::ranges::find_if(m_files, [&](const auto& file) {
            return std::string_view(fault.what()).starts_with(file.first + ": ");
        });
    }

    void setAside(const Error& fault)
    {
        // Each may cost another pass over the others.
        constexpr std::size_t kMostSetAside = 100;
        const auto culprit = culpritOf(fault);
        if (culprit == m_files.end() || fault.code() == ErrorCode::Internal ||
            m_job.text("bad_files") == "fail")
            throw Error(fault);
        m_files.erase(culprit);
        m_setAside.push_back(fault);
        if (m_setAside.size() > std::min(m_total / 2, kMostSetAside))
            throw badInput(
                m_total == 1 ? fault.what()
                             : phrase("%1 (Too many of the folder's files cannot be read to set them aside.)",
                                      m_setAside.front().what()));
    }

    // Opens those that are `wanted`, and drops the empty ones.
    void open(const std::function<bool(const std::string&)>& wanted)
    {
        for (auto file = m_files.begin(); file != m_files.end();) {
            const JobInput input = inputOf(file->first);
            if (!file->second.opened && wanted(file->first)) {
                if (isBlankFile(input.path)) {
                    logLine(phrase("%1 is empty.", file->first));
                    file = m_files.erase(file);
                    continue;
                }
                aboutFile(input.label, [&, &own = file->second] {
                    if (const std::string format = formatOf(input, m_job); format != "parquet") {
                        own.cells = openCells(input, format, m_options);
                        own.cells->label = input.label;
                        addPartitionColumns(*own.cells);
                    }
                    own.opened = true;
                });
            }
            ++file;
        }
        if (m_files.empty())
            throw m_setAside.empty() ? badInput("All of the folder's files are empty.") : m_setAside.front();
    }

    // Reads only the files that have come since the memo was written, if they change nothing about the
    // others.
    bool extendEarlierTable()
    {
        if (!m_memo.holdsOnly(
                [&](const std::string& name) { return m_files.contains(name) ? inputOf(name).path : ""; }))
            return false;
        open([&](const std::string& name) { return !m_memo.columnsOf(name); });
        std::vector<FileLayout> layouts;
        std::vector<CellSource> added;
        for (const auto& [name, file] : m_files) {
            if (const Strings* known = m_memo.columnsOf(name)) {
                layouts.push_back({name, *known});
                continue;
            }
            const auto& cells = file.cells;
            if (!cells) {
                // A damaged one is set aside, and then changes nothing.
                aboutFile(name, [&, &own = name] { checkParquet(m_duck, listOf({own})); });
                return false;
            }
            layouts.push_back({name, cells->names});
            added.push_back(withColumns(*cells, m_memo.columns()));
        }
        refuseOddLayouts(layouts);
        if (columnsOfAll(layouts) != m_memo.columns())
            return false;
        try {
            if (const auto rows = m_memo.extend(m_duck, layouts, added, m_options, kLink)) {
                logLine(phrase("Read %1 of the %2 files. The others are as they were last time.",
                               added.size(), layouts.size()));
                reportTableSize(*rows, m_memo.columns().size());
                return true;
            }
        } catch (const Error& fault) {
            if (culpritOf(fault) != m_files.end())
                throw;
        }
        return false;
    }

    void readAll()
    {
        m_memo.forget();
        open([](const std::string&) { return true; });
        std::vector<FileLayout> layouts;
        for (const auto& [name, file] : m_files) {
            if (file.cells)
                layouts.push_back({name, file.cells->names});
        }
        if (!layouts.empty())
            refuseOddLayouts(layouts);
        const Strings columns = columnsOfAll(layouts);

        m_cells.clear();
        m_parquet.clear();
        m_parts.clear();
        for (const auto& [name, file] : m_files) {
            file.cells ? endParquet() : endCells();
            file.cells ? m_cells.push_back(withColumns(*file.cells, columns)) : m_parquet.push_back(name);
        }
        if (m_cells.size() == m_files.size()) {
            const TypedRows typed = writeTyped(m_duck, m_cells, m_options, m_job.outputs.at("table"));
            reportTableSize(typed.total(), columns.size());
            m_memo.write(layouts, typed, m_job.outputs.at("table"), kLink);
            return;
        }
        endCells();
        endParquet();
        writeResult(m_duck, m_parts.size() == 1 ? m_parts[0].select : joinParts(), m_job);
    }

    void endCells()
    {
        if (m_cells.empty())
            return;
        const std::string view = phrase("part_%1", ++m_views);
        const std::string path = fs::absolute(view + ".parquet");
        writeTyped(m_duck, m_cells, m_options, path);
        m_duck.createView(view, {path});
        m_parts.push_back({m_cells.front().label, "FROM " + view, m_cells.size()});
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
        try {
            checkParquet(m_duck, listOf(m_parquet));
        } catch (const Error&) {
            for (const auto& name : m_parquet)
                aboutFile(name, [&] { checkParquet(m_duck, listOf({name})); });
            throw;
        }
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
            aboutFile(*first, [&] {
                m_parts.push_back({*first, selectFromParquet(m_duck, relation, m_options),
                                   static_cast<std::size_t>(end - first)});
            });
            first = end;
        }
        m_parquet.clear();
    }

    std::string joinParts()
    {
        std::vector<FileLayout> layouts;
        for (auto& part : m_parts) {
            part.columns = m_duck.columnsOf(phrase("(%1)", part.select));
            layouts.push_back({part.name, namesOf(part.columns), part.files});
            const Strings filled =
                m_duck.query(phrase("SELECT count(COLUMNS(*)) FROM (%1)", part.select)).at(0);
            for (std::size_t column = 0; column < filled.size(); ++column) {
                if (filled[column] == "0")
                    part.columns[column].type.clear();
            }
        }
        refuseOddLayouts(layouts);
        Strings columns;
        for (const auto& name : columnsOfAll(layouts))
            columns.push_back(phrase("%1 %2", sqlName(name), commonType(m_parts, name)));
        m_duck.execute(phrase("CREATE TABLE whole (%1)", join(columns)));
        for (const auto& part : m_parts)
            m_duck.execute(phrase("INSERT INTO whole BY NAME (%1)", part.select));
        return "FROM whole";
    }

    const ReadingOptions& m_options;
    const WorkerJob& m_job;
    Duck m_duck;
    FolderMemo m_memo;
    std::map<std::string, File> m_files; // without those that are empty or set aside
    std::size_t m_total = 0;
    std::vector<Error> m_setAside;
    std::vector<CellSource> m_cells; // the files since the last part, which are these
    Strings m_parquet;               // or these
    std::vector<Part> m_parts;
    int m_views = 0;
};

} // namespace

void readFolder(const JobInput& folder, const ReadingOptions& options)
{
    FolderReader(folder, options).read();
}

} // namespace trainyard
