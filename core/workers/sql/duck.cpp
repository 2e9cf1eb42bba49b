#include "workers/sql/duck.h"

#include "protocol/metric_lines.h"
#include "protocol/table_files.h"

#include <algorithm>
#include <cmath>
#include <memory>

namespace trainyard {
namespace {

// Calls one of DuckDB's destroy functions on leaving the scope.
template <typename Handle>
auto destroyedLater(Handle& handle, void (*destroy)(Handle*))
{
    return std::unique_ptr<Handle, void (*)(Handle*)>(&handle, destroy);
}

std::string cellText(duckdb_result& result, idx_t column, idx_t row)
{
    const std::unique_ptr<char, void (*)(void*)> text(duckdb_value_varchar(&result, column, row),
                                                      duckdb_free);
    return text ? text.get() : "";
}

Error errorSaying(const std::string& message)
{
    if (message.starts_with("Out of Memory"))
        return badInput("The step needs more memory. Raise its `compute.memory`.");
    if (message.starts_with("Permission Error"))
        return badInput("A query can read only the step's inputs. Bring the file in with a table.read step.");
    // The line that it quotes is of a statement that the user has not written.
    return badInput(std::string(trimmed(message.substr(0, message.find("\nLINE 1: DESCRIBE")))));
}

Error errorIn(duckdb_result& result)
{
    return errorSaying(duckdb_result_error(&result));
}

duckdb_state bindList(duckdb_prepared_statement statement, idx_t index, const Json& list)
{
    const auto allAre = [&](bool (Json::*test)() const noexcept) {
        return !list.empty() && std::ranges::all_of(list, test);
    };
    // DuckDB casts each item to the list's type.
    auto* type = duckdb_create_logical_type(allAre(&Json::is_number_integer) ? DUCKDB_TYPE_BIGINT
                                            : allAre(&Json::is_number)       ? DUCKDB_TYPE_DOUBLE
                                                                             : DUCKDB_TYPE_VARCHAR);
    std::vector<duckdb_value> items;
    items.reserve(list.size() + 1);
    for (const auto& item : list)
        items.push_back(duckdb_create_varchar(plainText(item).c_str()));
    items.push_back(duckdb_create_list_value(type, items.data(), list.size()));
    const auto state = items.back() ? duckdb_bind_value(statement, index, items.back()) : DuckDBError;
    for (auto& item : items)
        duckdb_destroy_value(&item);
    duckdb_destroy_logical_type(&type);
    return state;
}

duckdb_state bindValue(duckdb_prepared_statement statement, idx_t index, const Json& value)
{
    if (value.is_boolean())
        return duckdb_bind_boolean(statement, index, value.get<bool>());
    if (value.is_number_integer())
        return duckdb_bind_int64(statement, index, value.get<std::int64_t>());
    if (value.is_number())
        return duckdb_bind_double(statement, index, value.get<double>());
    if (value.is_array())
        return bindList(statement, index, value);
    const std::string text = plainText(value);
    return duckdb_bind_varchar_length(statement, index, text.data(), text.size());
}

} // namespace

std::string sqlName(std::string_view name)
{
    return phrase("\"%1\"", replaced(std::string(name), "\"", "\"\""));
}

std::string sqlText(std::string_view text)
{
    return phrase("'%1'", replaced(std::string(text), "'", "''"));
}

std::string sqlTextList(const Strings& texts)
{
    Strings quoted;
    for (const auto& text : texts)
        quoted.push_back(sqlText(text));
    return phrase("(%1)", quoted.empty() ? "SELECT '' WHERE false" : join(quoted));
}

std::string sqlInputPath(const std::string& path)
{
    static int links = 0;
    const std::string link = phrase("input-%1", ++links);
    fs::create_symlink(path, link);
    return sqlText(link);
}

bool Column::isNumeric() const
{
    return type == "DOUBLE" || type == "FLOAT" || type == "INTEGER" || type == "UINTEGER" ||
           type.ends_with("INT") || type.starts_with("DECIMAL");
}

std::string Column::typeName() const
{
    if (isNumeric())
        return type.find("INT") == std::string::npos ? "number" : "integer";
    return type == "VARCHAR" ? "text" : type.starts_with("TIMESTAMP") ? "timestamp" : lowered(type);
}

const Column* findColumn(const Columns& columns, const std::string& name)
{
    const auto found = std::ranges::find_if(
        columns, [wanted = lowered(name)](const Column& c) { return lowered(c.name) == wanted; });
    return found == columns.end() ? nullptr : &*found;
}

const Column& requireColumn(const Columns& columns, const std::string& name, std::string_view option)
{
    if (const Column* column = findColumn(columns, name))
        return *column;
    Strings names;
    for (const auto& column : columns)
        names.push_back(column.name);
    throw badInput(phrase("%1: the table has no column '%2'.%3", option, name, suggestion(name, names)));
}

Duck::Duck(const WorkerJob& job)
{
    duckdb_config config = nullptr;
    duckdb_create_config(&config);
    const auto configGuard = destroyedLater(config, duckdb_destroy_config);
    duckdb_set_config(config, "autoinstall_known_extensions", "false");
    duckdb_set_config(config, "autoload_known_extensions", "false");
    duckdb_set_config(config, "threads", std::to_string(job.threads).c_str());
    // The limit covers only its buffers. Parquet's pages and the program itself come on top.
    if (constexpr double kLeastBuffers = 64e6; job.memory > 0)
        duckdb_set_config(
            config, "memory_limit",
            phrase("%1B", std::llround(std::max(job.memory * 0.6 - 60e6, kLeastBuffers))).c_str());
    duckdb_set_config(config, "temp_directory", "duckdb-spill");
    if (duckdb_open_ext(nullptr, &m_database, config, nullptr) != DuckDBSuccess ||
        duckdb_connect(m_database, &m_connection) != DuckDBSuccess)
        throw Error(ErrorCode::Internal, "DuckDB did not start.");
    // The machine's time zone is not part of a cache key, so it must not change a result.
    execute("SET TimeZone = 'UTC'");
}

Duck::~Duck()
{
    duckdb_disconnect(&m_connection);
    duckdb_close(&m_database);
}

std::vector<Strings> Duck::query(const std::string& sql)
{
    duckdb_result result{};
    const auto guard = destroyedLater(result, duckdb_destroy_result);
    if (duckdb_query(m_connection, sql.c_str(), &result) != DuckDBSuccess)
        throw errorIn(result);
    std::vector<Strings> rows(duckdb_row_count(&result));
    for (idx_t row = 0; row < rows.size(); ++row) {
        for (idx_t column = 0; column < duckdb_column_count(&result); ++column)
            rows[row].push_back(cellText(result, column, row));
    }
    return rows;
}

std::int64_t Duck::count(const std::string& sql)
{
    return parseInteger(query(sql).at(0).at(0)).value_or(0);
}

void Duck::executeBound(const std::string& sql, const Json& values)
{
    duckdb_extracted_statements statements = nullptr;
    const auto statementsGuard = destroyedLater(statements, duckdb_destroy_extracted);
    // DuckDB expands a PIVOT into several statements.
    const idx_t total = duckdb_extract_statements(m_connection, sql.c_str(), &statements);
    if (total == 0)
        throw badInput(duckdb_extract_statements_error(statements));
    for (idx_t next = 0; next < total; ++next) {
        duckdb_prepared_statement statement = nullptr;
        const auto statementGuard = destroyedLater(statement, duckdb_destroy_prepare);
        if (duckdb_prepare_extracted_statement(m_connection, statements, next, &statement) != DuckDBSuccess)
            throw errorSaying(duckdb_prepare_error(statement));
        for (idx_t index = 1; index <= duckdb_nparams(statement); ++index) {
            if (index > values.size() || bindValue(statement, index, values[index - 1]) != DuckDBSuccess)
                throw badInput(
                    "The query has a placeholder with no value. Write ${{ params.NAME }} in its place.");
        }
        duckdb_result result{};
        const auto resultGuard = destroyedLater(result, duckdb_destroy_result);
        if (duckdb_execute_prepared(statement, &result) != DuckDBSuccess)
            throw errorIn(result);
    }
}

Columns Duck::columnsOf(const std::string& relation)
{
    Columns columns;
    for (const auto& row : query("DESCRIBE SELECT * FROM " + relation))
        columns.push_back({row.at(0), row.at(1)});
    return columns;
}

void Duck::createView(const std::string& name, const JobInput& table)
{
    const std::string path = sqlInputPath(rowsFileOf(table.path));
    checkParquet(*this, path);
    execute(phrase("CREATE VIEW %1 AS FROM read_parquet(%2)", sqlName(name), path));
    for (const auto& row :
         query(phrase("SELECT decode(key), decode(value) FROM parquet_kv_metadata(%1) WHERE key IN %2", path,
                      sqlTextList({kNotationsKey, kDerivationsKey})))) {
        if (row[0] == kNotationsKey) {
            adoptNotations(parseNotations(row[1]));
            continue;
        }
        Derivations own = Derivations::fromJson(parseJson(row[1], "The table's derivations"));
        m_derivations.derived.merge(own.derived);
        m_derivations.supplied.merge(own.supplied);
    }
    if (hasImageFiles(table.path))
        m_imageTables.emplace_back(table.path);
}

void Duck::openInputs(const WorkerJob& job)
{
    Strings files{job.outputs.at("table")};
    for (const auto& [name, input] : job.inputs) {
        createView(name, input);
        files.push_back(rowsFileOf(input.path));
    }
    // A file that a query read by itself would be missing from the cache key, and could go stale unnoticed.
    confineTo(files);
}

void Duck::confineTo(const Strings& files)
{
    Strings quoted;
    std::ranges::transform(files, std::back_inserter(quoted), sqlText);
    if (!files.empty())
        execute(phrase("SET allowed_directories = [%1]; SET allowed_paths = [%2]",
                       sqlText(fs::current_path().native()), join(quoted)));
    execute("SET enable_external_access = false; SET lock_configuration = true");
}

std::int64_t Duck::writeParquet(const std::string& select, const std::string& path,
                                const Notations& notations, const Derivations& derivations)
{
    Strings entries;
    if (!notations.empty())
        entries.push_back(
            phrase("%1: encode(%2)", sqlText(kNotationsKey), sqlText(notationsText(notations))));
    if (!derivations.empty())
        entries.push_back(
            phrase("%1: encode(%2)", sqlText(kDerivationsKey), sqlText(jsonText(derivations.toJson()))));
    return count(phrase(
        "COPY (%1) TO %2 (FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1, USE_TMP_FILE false%3)",
        select, sqlText(path), entries.empty() ? "" : phrase(", KV_METADATA {%1}", join(entries))));
}

std::int64_t Duck::writeTable(const std::string& select, const std::string& path)
{
    const Columns columns = m_notations.empty() && m_derivations.empty() && m_imageTables.empty()
                                ? Columns()
                                : columnsOf(phrase("(%1)", select));
    Notations kept;
    Strings names;
    for (const auto& column : columns) {
        if (const auto found = m_notations.find(lowered(names.emplace_back(column.name)));
            found != m_notations.end())
            kept.insert(*found);
    }
    const auto rows = writeParquet(select, path, kept, m_derivations.only(names));
    if (!m_imageTables.empty())
        takeImagesAlong(path, columns);
    return rows;
}

// As links, so that the store keeps each image once.
void Duck::takeImagesAlong(const fs::path& table, const Columns& columns)
{
    Strings names;
    for (const auto& column : columns) {
        if (column.type != "BLOB")
            continue;
        for (const auto& row :
             query(phrase("SELECT DISTINCT regexp_extract(%1::VARCHAR, '^%2/[0-9a-z.-]{5,} ') FROM "
                          "read_parquet(%3) WHERE octet_length(%1) < 200",
                          sqlName(column.name), kTableImagesFolder, sqlText(table.native()))))
            names.emplace_back(trimmed(row[0]));
    }
    std::erase(names, "");
    if (names.empty())
        return;
    const TemporaryPath rows(table.parent_path());
    fs::rename(table, rows.path());
    fs::create_directories(table / kTableImagesFolder);
    fs::rename(rows.path(), table / kTableRowsFile);
    for (const auto& name : names) {
        const auto holder = std::ranges::find_if(
            m_imageTables, [&](const fs::path& source) { return fs::exists(source / name); });
        if (holder != m_imageTables.end() && !fs::exists(table / name))
            fs::create_symlink(*holder / name, table / name);
    }
}

void checkParquet(Duck& duck, const std::string& files)
{
    constexpr auto kRemedy = "Save the file again with another program, such as pyarrow";
    std::vector<Strings> wide;
    std::vector<Strings> oldCodec;
    try {
        wide = duck.query(
            phrase("SELECT name, precision FROM parquet_schema(%1) WHERE precision > 38 LIMIT 1", files));
        oldCodec =
            duck.query(phrase("SELECT 1 FROM parquet_metadata(%1) WHERE compression = 'LZ4' LIMIT 1", files));
    } catch (const Error& error) {
        throw badInput(phrase(
            "The Parquet file is damaged, cut short, or of a kind that cannot be read. %1. The cause: %2",
            kRemedy, split(error.what(), '\n').front()));
    }
    if (!wide.empty())
        throw badInput(phrase(
            "Column '%1' has decimals of %2 digits; the limit is 38. %3, with that column as double or text.",
            wide[0][0], wide[0][1], kRemedy));
    if (!oldCodec.empty())
        throw badInput(phrase(
            "The Parquet file is compressed with Hadoop's old LZ4 codec. %1, with zstd or snappy.", kRemedy));
}

void reportTableSize(std::int64_t rows, std::size_t columns)
{
    logLine(phrase("%1 rows, %2 columns", rows, columns));
    MetricWriter().write(
        {.values = {{"rows", static_cast<double>(rows)}, {"columns", static_cast<double>(columns)}}});
}

std::int64_t writeResult(Duck& duck, const std::string& select, const WorkerJob& job)
{
    const auto rows = duck.writeTable(select, job.outputs.at("table"));
    reportTableSize(rows, duck.columnsOf(phrase("(%1)", select)).size());
    return rows;
}

} // namespace trainyard
