#include "models/parquet_table.h"

#include <arrow/array.h>
#include <arrow/builder.h>
#include <arrow/compute/cast.h>
#include <arrow/io/file.h>
#include <arrow/table.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/writer.h>

#include <algorithm>
#include <cmath>

namespace trainyard {
namespace {

void check(const arrow::Status& status)
{
    if (!status.ok())
        throw Error(ErrorCode::Internal, status.message());
}

template <typename T>
T checked(arrow::Result<T> result)
{
    check(result.status());
    return std::move(result).ValueUnsafe();
}

std::string typeName(const arrow::DataType& type)
{
    const auto id = type.id();
    if (id == arrow::Type::DICTIONARY)
        return typeName(*static_cast<const arrow::DictionaryType&>(type).value_type());
    if (arrow::is_integer(id))
        return "integer";
    if (arrow::is_floating(id) || arrow::is_decimal(id) || id == arrow::Type::NA)
        return "number";
    if (arrow::is_string(id) || id == arrow::Type::STRING_VIEW)
        return "text";
    if (id == arrow::Type::DATE32 || id == arrow::Type::DATE64)
        return "date";
    if (id == arrow::Type::TIMESTAMP)
        return "timestamp";
    return id == arrow::Type::BOOL ? "boolean" : "";
}

std::shared_ptr<arrow::Array> cast(const arrow::Array& values, const std::shared_ptr<arrow::DataType>& type)
{
    return checked(arrow::compute::Cast(values, type, arrow::compute::CastOptions::Unsafe()));
}

std::unique_ptr<parquet::arrow::FileReader> openParquet(const JobInput& table)
{
    auto reader = parquet::arrow::OpenFile(checked(arrow::io::ReadableFile::Open(table.path)),
                                           arrow::default_memory_pool());
    if (!reader.ok())
        throw badInput(phrase("%1 is not a Parquet table: %2", table.label, reader.status().message()));
    return std::move(reader).ValueUnsafe();
}

template <typename Builder, typename Values>
std::shared_ptr<arrow::Array> build(const Values& values)
{
    Builder builder;
    check(builder.AppendValues(values));
    return checked(builder.Finish());
}

std::shared_ptr<arrow::Array> arrayOf(const OutputColumn& column)
{
    if (const auto* numbers = std::get_if<Numbers>(&column.values))
        return build<arrow::DoubleBuilder>(*numbers);
    if (const auto* texts = std::get_if<Strings>(&column.values))
        return build<arrow::StringBuilder>(*texts);
    return build<arrow::Int64Builder>(std::get<std::vector<std::int64_t>>(column.values));
}

} // namespace

RowBatch::RowBatch(std::shared_ptr<arrow::RecordBatch> batch, std::string label)
    : m_batch(std::move(batch)), m_label(std::move(label))
{
}

std::size_t RowBatch::size() const
{
    return static_cast<std::size_t>(m_batch->num_rows());
}

std::vector<TableColumn> RowBatch::columns() const
{
    std::vector<TableColumn> columns;
    for (const auto& field : m_batch->schema()->fields())
        columns.push_back({field->name(), typeName(*field->type())});
    return columns;
}

int RowBatch::indexOf(const std::string& name) const
{
    if (const int exact = m_batch->schema()->GetFieldIndex(name); exact >= 0)
        return exact;
    for (int index = 0; index < m_batch->num_columns(); ++index) {
        if (lowered(m_batch->column_name(index)) == lowered(name))
            return index;
    }
    return -1;
}

std::optional<TableColumn> RowBatch::findColumn(const std::string& name) const
{
    const int index = indexOf(name);
    if (index < 0)
        return std::nullopt;
    return TableColumn{m_batch->column_name(index), typeName(*m_batch->column(index)->type())};
}

TableColumn RowBatch::requireColumn(const std::string& name, std::string_view wantedBy) const
{
    if (auto column = findColumn(name))
        return *column;
    throw badInput(phrase("%1 has no column '%2', which %3 needs.%4", m_label, name, wantedBy,
                          suggestion(name, m_batch->schema()->field_names())));
}

Numbers RowBatch::numbers(const std::string& name) const
{
    const std::string type = requireColumn(name, "the model").type;
    auto values = m_batch->column(indexOf(name));
    double unit = 1;
    if (type == "date" || type == "timestamp") {
        values = cast(*cast(*values, arrow::timestamp(arrow::TimeUnit::MILLI)), arrow::int64());
        unit = 86'400'000;
    }
    const auto converted =
        arrow::compute::Cast(*values, arrow::float64(), arrow::compute::CastOptions::Unsafe());
    if (!converted.ok())
        throw badInput(
            phrase("Column '%1' of %2 must hold numbers. %3", name, m_label, converted.status().message()));
    const auto& doubles = static_cast<const arrow::DoubleArray&>(**converted);
    Numbers result(size());
    for (std::int64_t row = 0; row < doubles.length(); ++row)
        result[static_cast<std::size_t>(row)] = doubles.IsNull(row) ? NAN : doubles.Value(row) / unit;
    return result;
}

Labels RowBatch::labels(const std::string& name) const
{
    Labels result(size());
    // One spelling for 1 and 1.0, whichever type the column has in this table.
    if (requireColumn(name, "the model").type == "number") {
        std::ranges::transform(numbers(name), result.begin(), [](double value) {
            return std::isnan(value) ? std::nullopt : std::optional(numberText(value + 0.0));
        });
        return result;
    }
    const auto converted = cast(*m_batch->column(indexOf(name)), arrow::large_utf8());
    const auto& texts = static_cast<const arrow::LargeStringArray&>(*converted);
    for (std::int64_t row = 0; row < texts.length(); ++row) {
        if (texts.IsValid(row))
            result[static_cast<std::size_t>(row)] = texts.GetString(row);
    }
    return result;
}

RowBatch readAllRows(const JobInput& table)
{
    const auto file = openParquet(table);
    const auto rows = checked(checked(file->GetRecordBatchReader())->ToTable());
    return {checked(rows->CombineChunksToBatch()), table.label};
}

void forEachBatch(const JobInput& table, const std::function<void(const RowBatch&)>& visit)
{
    const auto file = openParquet(table);
    file->set_batch_size(8192);
    const auto batches = checked(file->GetRecordBatchReader());
    auto batch = checked(batches->Next());
    if (!batch)
        batch = checked(arrow::RecordBatch::MakeEmpty(batches->schema()));
    for (; batch; batch = checked(batches->Next()))
        visit({batch, table.label});
}

struct ParquetWriter::Sink {
    std::shared_ptr<arrow::io::FileOutputStream> file;
    std::unique_ptr<parquet::arrow::FileWriter> writer;
};

ParquetWriter::ParquetWriter(std::string path) : m_path(std::move(path)) {}

ParquetWriter::~ParquetWriter() = default;

void ParquetWriter::append(const std::vector<OutputColumn>& columns)
{
    arrow::FieldVector fields;
    arrow::ArrayVector arrays;
    for (const auto& column : columns) {
        arrays.push_back(arrayOf(column));
        fields.push_back(arrow::field(column.name, arrays.back()->type()));
    }
    const auto schema = arrow::schema(fields);
    if (!m_sink) {
        auto file = checked(arrow::io::FileOutputStream::Open(m_path));
        auto writer = checked(parquet::arrow::FileWriter::Open(*schema, arrow::default_memory_pool(), file));
        m_sink = std::make_unique<Sink>(Sink{std::move(file), std::move(writer)});
    }
    check(
        m_sink->writer->WriteRecordBatch(*arrow::RecordBatch::Make(schema, arrays.at(0)->length(), arrays)));
}

void ParquetWriter::close()
{
    check(m_sink->writer->Close());
    check(m_sink->file->Close());
}

} // namespace trainyard
