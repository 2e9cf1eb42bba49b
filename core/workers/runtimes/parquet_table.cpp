#include "workers/runtimes/parquet_table.h"

#include "model_format/mixing.h"
#include "protocol/table_files.h"

#include <arrow/array.h>
#include <arrow/builder.h>
#include <arrow/compute/api_vector.h>
#include <arrow/compute/cast.h>
#include <arrow/io/file.h>
#include <arrow/table.h>
#include <arrow/util/byte_size.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/writer.h>

#include <algorithm>
#include <cmath>
#include <numeric>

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
    if (id == arrow::Type::BINARY)
        return "bytes";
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
    // Otherwise a whole row group, or the whole file, is read ahead.
    parquet::ReaderProperties pages;
    pages.enable_buffered_stream();
    parquet::ArrowReaderProperties batches;
    batches.set_pre_buffer(false);

    parquet::arrow::FileReaderBuilder builder;
    const auto opened = builder.Open(checked(arrow::io::ReadableFile::Open(rowsFileOf(table.path))), pages);
    if (!opened.ok())
        throw badInput(phrase("%1 is not a Parquet table: %2", table.label, opened.message()));
    return checked(builder.properties(batches)->Build());
}

// Empty if the file has no such entry.
std::string metadataOf(const JobInput& table, const char* key)
{
    const auto metadata = openParquet(table)->parquet_reader()->metadata()->key_value_metadata();
    return metadata && metadata->Contains(key) ? checked(metadata->Get(key)) : "";
}

// Fewer when rows are large, as images are.
std::int64_t rowsAtOnce(const parquet::FileMetaData& file, bool namesImages)
{
    constexpr std::int64_t kImageFilesAtOnce = 128;
    if (namesImages)
        return kImageFilesAtOnce;
    constexpr std::int64_t kBytesAtOnce = 16 << 20;
    std::int64_t bytes = 1;
    for (int group = 0; group < file.num_row_groups(); ++group)
        bytes += file.RowGroup(group)->total_byte_size();
    return std::clamp<std::int64_t>(kBytesAtOnce / (bytes / (file.num_rows() + 1) + 1), 1, 8192);
}

using RecordBatchPtr = std::shared_ptr<arrow::RecordBatch>;

// For as long as `visit` returns true.
void forEachRecordBatch(const JobInput& table, const std::string& only,
                        const std::function<bool(const RecordBatchPtr&)>& visit)
{
    const auto file = openParquet(table);
    const auto metadata = file->parquet_reader()->metadata();
    file->set_batch_size(rowsAtOnce(*metadata, hasImageFiles(table.path)));
    std::vector<int> groups(static_cast<std::size_t>(metadata->num_row_groups()));
    std::iota(groups.begin(), groups.end(), 0);
    const int column = only.empty() ? -1 : metadata->schema()->ColumnIndex(only);
    const auto batches =
        checked(column < 0 ? file->GetRecordBatchReader() : file->GetRecordBatchReader(groups, {column}));
    auto batch = checked(batches->Next());
    if (!batch)
        batch = checked(arrow::RecordBatch::MakeEmpty(batches->schema()));
    while (batch && visit(batch))
        batch = checked(batches->Next());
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
    if (const auto* labels = std::get_if<Labels>(&column.values)) {
        arrow::StringBuilder builder;
        for (const auto& label : *labels)
            check(label ? builder.Append(*label) : builder.AppendNull());
        return checked(builder.Finish());
    }
    if (const auto* blobs = std::get_if<Blobs>(&column.values))
        return build<arrow::BinaryBuilder>(blobs->values);
    return build<arrow::Int64Builder>(std::get<std::vector<std::int64_t>>(column.values));
}

RowBatch readRowsWhere(const JobInput& table, std::int64_t last,
                       const std::function<bool(std::int64_t)>& wanted)
{
    std::vector<RecordBatchPtr> parts;
    std::int64_t seen = 0;
    forEachRecordBatch(table, {}, [&](const RecordBatchPtr& batch) {
        std::vector<std::int64_t> places;
        for (std::int64_t place = 0; place < batch->num_rows(); ++place) {
            if (wanted(seen++))
                places.push_back(place);
        }
        parts.push_back(
            std::ssize(places) == batch->num_rows()
                ? batch
                : checked(arrow::compute::Take(batch, build<arrow::Int64Builder>(places))).record_batch());
        return seen <= last;
    });
    return {checked(checked(arrow::Table::FromRecordBatches(parts))->CombineChunksToBatch()), table};
}

} // namespace

RowBatch::RowBatch(std::shared_ptr<arrow::RecordBatch> batch, JobInput table)
    : m_batch(std::move(batch)), m_table(std::move(table))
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
    for (int index = m_places.empty() ? 0 : m_batch->num_columns(); index < m_batch->num_columns(); ++index)
        m_places.emplace(lowered(m_batch->column_name(index)), index);
    const auto found = m_places.find(lowered(name));
    return found == m_places.end() ? -1 : found->second;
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
    throw badInput(phrase("%1 has no column '%2', which %3 needs.%4", label(), name, wantedBy,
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
            phrase("Column '%1' of %2 must hold numbers. %3", name, label(), converted.status().message()));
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

std::vector<std::string_view> RowBatch::bytes(const std::string& name) const
{
    if (requireColumn(name, "the model").type != "bytes")
        throw badInput(phrase("Column '%1' of %2 does not hold images from images.read.", name, label()));
    const auto values = std::dynamic_pointer_cast<arrow::BinaryArray>(m_batch->column(indexOf(name)));
    if (!values)
        throw badInput(phrase("Column '%1' of %2 must not be dictionary-encoded.", name, label()));
    std::vector<std::string_view> result;
    for (const auto value : *values)
        result.push_back(value.value_or(std::string_view()));
    return result;
}

RowBatch RowBatch::subset(const std::vector<std::int64_t>& places) const
{
    return {checked(arrow::compute::Take(m_batch, build<arrow::Int64Builder>(places))).record_batch(),
            m_table};
}

RowBatch readHeader(const JobInput& table)
{
    std::shared_ptr<arrow::Schema> schema;
    check(openParquet(table)->GetSchema(&schema));
    return {checked(arrow::RecordBatch::MakeEmpty(schema)), table};
}

Notations readNotations(const JobInput& table)
{
    const std::string text = metadataOf(table, kNotationsKey);
    return text.empty() ? Notations() : parseNotations(text);
}

Derivations readDerivations(const JobInput& table)
{
    const std::string text = metadataOf(table, kDerivationsKey);
    return Derivations::fromJson(text.empty() ? Json() : parseJson(text, "The table's derivations"));
}

RowBatch readSample(const JobInput& table)
{
    constexpr double kMaxCells = 1e7;
    const auto file = openParquet(table)->parquet_reader()->metadata();
    const double share = kMaxCells / (static_cast<double>(file->num_rows()) * file->num_columns() + 1);
    return readRowsWhere(table, file->num_rows(), [&](std::int64_t row) {
        return share >= 1 || static_cast<double>(mixed(row)) < share * 0x1p64;
    });
}

RowBatch readRows(const JobInput& table, const std::vector<std::int64_t>& numbers)
{
    return readRowsWhere(table, numbers.empty() ? 0 : numbers.back(),
                         [&](std::int64_t row) { return std::ranges::binary_search(numbers, row); });
}

void forEachBatch(const JobInput& table, const std::function<void(const RowBatch&)>& visit,
                  const std::string& only)
{
    forEachRecordBatch(table, only, [&](const RecordBatchPtr& batch) {
        visit({batch, table});
        return true;
    });
}

struct ParquetWriter::Sink {
    std::shared_ptr<arrow::io::FileOutputStream> file;
    std::unique_ptr<parquet::arrow::FileWriter> writer;
    std::int64_t bufferedBytes = 0;
};

ParquetWriter::ParquetWriter(std::string path, Notations notations)
    : m_path(std::move(path)), m_notations(std::move(notations))
{
}

ParquetWriter::~ParquetWriter() = default;

void ParquetWriter::append(const std::vector<OutputColumn>& columns, const RowBatch* rows,
                           const Strings& kept)
{
    constexpr std::int64_t kRowGroupBytes = 16 << 20;
    arrow::FieldVector fields;
    arrow::ArrayVector arrays;
    for (const auto& name : kept) {
        arrays.push_back(rows->m_batch->column(rows->indexOf(name)));
        fields.push_back(arrow::field(name, arrays.back()->type()));
    }
    for (const auto& column : columns) {
        arrays.push_back(arrayOf(column));
        fields.push_back(arrow::field(column.name, arrays.back()->type()));
    }
    const auto schema = arrow::schema(fields);
    if (!m_sink) {
        auto file = checked(arrow::io::FileOutputStream::Open(m_path));
        auto writer = checked(parquet::arrow::FileWriter::Open(*schema, arrow::default_memory_pool(), file));
        m_sink = std::make_unique<Sink>(Sink{std::move(file), std::move(writer)});
    } else if (m_sink->bufferedBytes > kRowGroupBytes) {
        // A row group stays in memory until it ends.
        check(m_sink->writer->NewBufferedRowGroup());
        m_sink->bufferedBytes = 0;
    }
    for (const auto& array : arrays)
        m_sink->bufferedBytes += arrow::util::TotalBufferSize(*array);
    check(
        m_sink->writer->WriteRecordBatch(*arrow::RecordBatch::Make(schema, arrays.at(0)->length(), arrays)));
}

void ParquetWriter::close()
{
    if (!m_notations.empty())
        check(m_sink->writer->AddKeyValueMetadata(
            arrow::key_value_metadata({kNotationsKey}, {notationsText(m_notations)})));
    check(m_sink->writer->Close());
    check(m_sink->file->Close());
}

} // namespace trainyard
