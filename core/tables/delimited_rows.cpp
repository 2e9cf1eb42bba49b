#include "tables/delimited_rows.h"

#include "base/files.h"

#include <csv.h>
#include <iconv.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>

#include <memory>

namespace trainyard {
namespace {

constexpr unsigned kBlockBytes = 64 * 1024;
constexpr std::size_t kMaxCellBytes = std::size_t{16} * 1024 * 1024;

class ByteSource {
public:
    explicit ByteSource(const std::string& path) : m_file(gzopen(path.c_str(), "rb"), gzclose)
    {
        if (!m_file)
            throw systemError("read", path);
    }

    std::string read(unsigned count)
    {
        std::string bytes(count, '\0');
        const int got = gzread(m_file.get(), bytes.data(), count);
        int status = Z_OK;
        gzerror(m_file.get(), &status);
        if (got < 0 || status != Z_OK)
            throw badInput("The gzip file is damaged or cut short.");
        bytes.resize(static_cast<std::size_t>(got));
        return bytes;
    }

private:
    std::unique_ptr<gzFile_s, int (*)(gzFile)> m_file;
};

class Decoder {
public:
    explicit Decoder(const std::string& encoding) : m_converter(iconv_open("UTF-8", encoding.c_str()))
    {
        if (reinterpret_cast<std::intptr_t>(m_converter) == -1)
            throw badInput(
                phrase("Unknown encoding '%1'. Common ones are utf-8, utf-16 and windows-1252.", encoding));
    }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { iconv_close(m_converter); }

    // Returns the text up to the first byte that does not fit the encoding.
    std::string decode(const std::string& bytes)
    {
        m_pending += bytes;
        std::string text(m_pending.size() * 4, '\0');
        char* in = m_pending.data();
        char* out = text.data();
        std::size_t inLeft = m_pending.size();
        std::size_t outLeft = text.size();
        const bool stopped = iconv(m_converter, &in, &inLeft, &out, &outLeft) == static_cast<std::size_t>(-1);
        m_failed = stopped && (errno == EILSEQ || bytes.empty());
        m_pending.erase(0, m_pending.size() - inLeft);
        text.resize(text.size() - outLeft);
        if (const auto zero = text.find('\0'); zero != std::string::npos) {
            text.resize(zero);
            m_failed = true;
        }
        return text;
    }

    bool failed() const { return m_failed; }

private:
    iconv_t m_converter;
    std::string m_pending;
    bool m_failed = false;
};

class RowSplitter {
public:
    struct Row {
        std::int64_t number;
        Strings cells;
        bool swallowedRows; // a stray quote made a value run over the end of its line
    };

    explicit RowSplitter(const Dialect& dialect)
    {
        csv_init(&m_parser, kStrict);
        csv_set_blk_size(&m_parser, kBlockBytes);
        csv_set_delim(&m_parser, static_cast<unsigned char>(dialect.delimiter));
        csv_set_quote(&m_parser, dialect.quoting ? '"' : '\0');
        csv_set_space_func(&m_parser, [](unsigned char c) { return static_cast<int>(c == ' '); });
    }
    RowSplitter(const RowSplitter&) = delete;
    RowSplitter& operator=(const RowSplitter&) = delete;
    ~RowSplitter() { csv_free(&m_parser); }

    void feed(std::string_view text)
    {
        while (true) {
            text.remove_prefix(csv_parse(&m_parser, text.data(), text.size(), onCell, onRowEnd, this));
            if (csv_get_buffer_size(&m_parser) > kMaxCellBytes)
                throw unmatchedQuote(rowNumber());
            if (text.empty())
                return;
            // A quote inside a value, as in 5" disk, is taken as it stands.
            m_strayQuote = true;
            csv_set_opts(&m_parser, CSV_REPALL_NL);
            csv_parse(&m_parser, text.data(), 1, onCell, onRowEnd, this);
            csv_set_opts(&m_parser, kStrict);
            text.remove_prefix(1);
        }
    }

    void finish()
    {
        if (csv_fini(&m_parser, onCell, onRowEnd, this) != 0)
            throw unmatchedQuote(rowNumber());
    }

    std::vector<Row> takeRows() { return std::exchange(m_rows, {}); }
    std::int64_t rowNumber() const { return m_rowsEnded + 1; }

    static Error unmatchedQuote(std::int64_t row)
    {
        return badInput(
            phrase("Row %1 opens a quote (\") that is not closed where its value ends. Mend the row, or "
                   "set `quoting: false` if quotes are ordinary characters in this file.",
                   row));
    }

private:
    static constexpr unsigned char kStrict = CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL;

    static void onCell(void* bytes, std::size_t size, void* splitter)
    {
        auto& self = *static_cast<RowSplitter*>(splitter);
        const std::string& cell = self.m_cells.emplace_back(
            size == 0 ? std::string_view() : std::string_view(static_cast<const char*>(bytes), size));
        if (std::exchange(self.m_strayQuote, false) && cell.find_first_of("\r\n") != std::string::npos)
            self.m_swallowedRows = true;
    }

    static void onRowEnd(int terminator, void* splitter)
    {
        auto& self = *static_cast<RowSplitter*>(splitter);
        const bool endOfCrLf = terminator == '\n' && self.m_lastTerminator == '\r' && self.m_cells.empty();
        self.m_lastTerminator = terminator;
        if (endOfCrLf)
            return;
        ++self.m_rowsEnded;
        if (std::ranges::any_of(self.m_cells, [](const std::string& cell) { return !trimmed(cell).empty(); }))
            self.m_rows.push_back(
                {self.m_rowsEnded, std::move(self.m_cells), std::exchange(self.m_swallowedRows, false)});
        self.m_cells.clear();
    }

    csv_parser m_parser{};
    Strings m_cells;
    std::vector<Row> m_rows;
    std::int64_t m_rowsEnded = 0;
    int m_lastTerminator = 0;
    bool m_strayQuote = false;
    bool m_swallowedRows = false;
};

} // namespace

void forEachRow(const std::string& path, const Dialect& dialect, const RowVisitor& visit)
{
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    ByteSource source(path);
    Decoder decoder(dialect.encoding);
    RowSplitter splitter(dialect);
    for (bool first = true, last = false; !last; first = false) {
        const std::string bytes = source.read(kBlockBytes);
        last = bytes.empty();
        const std::string text = decoder.decode(bytes);
        splitter.feed(std::string_view(text).substr(first && text.starts_with(kByteOrderMark) ? 3 : 0));
        if (decoder.failed()) {
            throw badInput(
                phrase("Row %1 is not %2 text. Save the file as UTF-8, or name its `encoding`, such as "
                       "windows-1252 or utf-16.",
                       splitter.rowNumber(), dialect.encoding));
        }
        if (last)
            splitter.finish();
        for (const auto& row : splitter.takeRows()) {
            if (row.swallowedRows)
                throw RowSplitter::unmatchedQuote(row.number);
            if (!visit(row.number, row.cells))
                return;
        }
    }
}

std::string firstBytes(const std::string& path, unsigned count)
{
    return ByteSource(path).read(count);
}

} // namespace trainyard
