#include "workers/tables/chunk_writer.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace trainyard {
namespace {

struct FileBlock {
    std::size_t file = 0;
    RowBlock rows;
};

// Reads blocks of rows on its own thread, a few ahead.
class BlockQueue {
public:
    explicit BlockQueue(const RowStream& stream)
        : m_reader([this, &stream](const std::stop_token& stop) { read(stream, stop); })
    {
    }

    // Nothing at the end. Throws what reading threw.
    std::optional<FileBlock> take()
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] { return !m_blocks.empty() || m_ended; });
        if (m_blocks.empty() && m_failure)
            std::rethrow_exception(m_failure);
        if (m_blocks.empty())
            return std::nullopt;
        FileBlock block = std::move(m_blocks.front());
        m_blocks.pop_front();
        m_bytes -= block.rows.byteCount();
        m_changed.notify_all();
        return block;
    }

private:
    // Enough to go on reading while DuckDB compresses a row group.
    static constexpr std::size_t kBytesAhead = 16 << 20;

    bool put(FileBlock& block, const std::stop_token& stop)
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, stop, [this] { return m_bytes < kBytesAhead; });
        m_bytes += block.rows.byteCount();
        if (block.rows.rowCount() > 0)
            m_blocks.push_back(block);
        block.rows.dropRows();
        m_changed.notify_all();
        return !stop.stop_requested();
    }

    void read(const RowStream& stream, const std::stop_token& stop)
    {
        const std::size_t mostRows = duckdb_vector_size();
        std::exception_ptr failure;
        try {
            for (FileBlock block; block.file < stream.fileCount && !stop.stop_requested(); ++block.file) {
                stream.read(block.file, [&](std::int64_t number, Cells cells) {
                    block.rows.addRow(number, cells);
                    return (block.rows.rowCount() < mostRows && block.rows.byteCount() < kBytesAhead / 2) ||
                           put(block, stop);
                });
                put(block, stop);
            }
        } catch (const std::exception&) {
            failure = std::current_exception();
        }
        const std::scoped_lock lock(m_mutex);
        m_failure = failure;
        m_ended = true;
        m_changed.notify_all();
    }

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::deque<FileBlock> m_blocks;
    std::size_t m_bytes = 0;
    bool m_ended = false;
    std::exception_ptr m_failure;
    std::jthread m_reader;
};

struct Feed {
    const RowStream& stream;
    BlockQueue blocks{stream};
    std::exception_ptr failure;
};

void declareColumns(duckdb_bind_info info)
{
    constexpr std::array kDuckTypes = {DUCKDB_TYPE_VARCHAR, DUCKDB_TYPE_BIGINT, DUCKDB_TYPE_DOUBLE,
                                       DUCKDB_TYPE_BOOLEAN, DUCKDB_TYPE_DATE,   DUCKDB_TYPE_TIMESTAMP};
    const RowStream& stream = static_cast<Feed*>(duckdb_bind_get_extra_info(info))->stream;
    for (std::size_t column = 0; column < stream.names.size(); ++column) {
        auto* type = duckdb_create_logical_type(kDuckTypes[static_cast<std::size_t>(stream.types[column])]);
        duckdb_bind_add_result_column(info, stream.names[column].c_str(), type);
        duckdb_destroy_logical_type(&type);
    }
}

void fillChunk(duckdb_function_info info, duckdb_data_chunk chunk)
{
    Feed& feed = *static_cast<Feed*>(duckdb_function_get_extra_info(info));
    try {
        const auto block = feed.blocks.take();
        std::vector<ColumnChunk> columns;
        columns.reserve(feed.stream.names.size());
        for (std::size_t column = 0; column < feed.stream.names.size(); ++column)
            columns.emplace_back(duckdb_data_chunk_get_vector(chunk, column));
        if (block)
            feed.stream.convert(block->file, block->rows, columns);
        duckdb_data_chunk_set_size(chunk, block ? block->rows.rowCount() : 0);
    } catch (const std::exception& failure) {
        feed.failure = std::current_exception();
        duckdb_function_set_error(info, failure.what());
    }
}

} // namespace

void ColumnChunk::setNull(std::size_t row) const
{
    duckdb_vector_ensure_validity_writable(m_vector);
    duckdb_validity_set_row_invalid(duckdb_vector_get_validity(m_vector), row);
}

void ColumnChunk::setText(std::size_t row, std::string_view text) const
{
    duckdb_vector_assign_string_element_len(m_vector, row, text.data(), text.size());
}

std::int64_t writeRows(Duck& duck, const RowStream& stream, const std::string& path,
                       const Notations& notations)
{
    static int functions = 0;
    const std::string name = phrase("streamed_rows_%1", ++functions);
    Feed feed{stream};
    auto* function = duckdb_create_table_function();
    duckdb_table_function_set_name(function, name.c_str());
    duckdb_table_function_set_extra_info(function, &feed, nullptr);
    duckdb_table_function_set_bind(function, declareColumns);
    duckdb_table_function_set_init(function, [](duckdb_init_info) {});
    duckdb_table_function_set_function(function, fillChunk);
    duckdb_register_table_function(duck.connection(), function);
    duckdb_destroy_table_function(&function);
    try {
        return duck.writeParquet(phrase("FROM %1()", name), path, notations);
    } catch (const Error&) {
        if (feed.failure)
            std::rethrow_exception(feed.failure);
        throw;
    }
}

} // namespace trainyard
