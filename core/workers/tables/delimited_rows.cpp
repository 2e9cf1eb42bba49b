#include "workers/tables/delimited_rows.h"

#include "base/files.h"

#include <csv.h>
#include <iconv.h>
#include <simdjson.h>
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
    explicit Decoder(const std::string& encoding)
        : m_converter(iconv_open("UTF-8", encoding.c_str())), m_fromUtf8(lowered(encoding) == "utf-8")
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
        // Checking is many times as fast as converting.
        if (m_fromUtf8 && m_pending.empty() && bytes.find('\0') == std::string::npos &&
            simdjson::validate_utf8(bytes))
            return bytes;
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
    bool m_fromUtf8;
    std::string m_pending;
    bool m_failed = false;
};

class RowSplitter {
public:
    explicit RowSplitter(const Dialect& dialect)
        : m_joinsDelimiters(dialect.delimiter == ' ' && dialect.joinsSpaces)
    {
        csv_init(&m_parser, kStrict);
        csv_set_blk_size(&m_parser, kBlockBytes);
        csv_set_delim(&m_parser, static_cast<unsigned char>(dialect.delimiter));
        csv_set_quote(&m_parser, dialect.quoting ? '"' : '\0');
        if (dialect.keepsPadding || dialect.delimiter == ' ')
            csv_set_space_func(&m_parser, [](unsigned char) { return 0; });
        // Left to itself it takes tabs for padding too.
        else if (dialect.delimiter == '\t')
            csv_set_space_func(&m_parser, [](unsigned char c) { return static_cast<int>(c == ' '); });
    }
    RowSplitter(const RowSplitter&) = delete;
    RowSplitter& operator=(const RowSplitter&) = delete;
    ~RowSplitter() { csv_free(&m_parser); }

    void feed(std::string_view text)
    {
        while (true) {
            text.remove_prefix(csv_parse(&m_parser, text.data(), text.size(), onCell, onRowEnd, this));
            if (m_parser.entry_pos > kMaxCellBytes) {
                throw badInput(
                    phrase("Row %1 has a value of more than 16 MB, which is the limit%2.", rowNumber(),
                           m_parser.quoted != 0 ? ", or opens a quote (\") that is not closed" : ""));
            }
            if (text.empty())
                return;
            // A quote inside a value, as in 5" disk, is taken as it stands.
            m_strayQuote = true;
            csv_set_opts(&m_parser, kLenient);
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

    // Those that have ended since the last call. Returns whether to go on.
    bool visitRows(const RowVisitor& visit)
    {
        const bool goesOn = m_rows.forEachRow([&](std::int64_t number, Cells cells) {
            if (number == m_swallowingRow)
                throw unmatchedQuote(number);
            return std::ranges::all_of(cells, [](const Cell& cell) { return trimmed(cell.text).empty(); }) ||
                   visit(number, cells);
        });
        m_rows.dropRows();
        return goesOn;
    }

    std::int64_t rowNumber() const { return m_rowsEnded + 1; }

private:
    static constexpr unsigned char kLenient = CSV_REPALL_NL | CSV_EMPTY_IS_NULL;
    static constexpr unsigned char kStrict = kLenient | CSV_STRICT | CSV_STRICT_FINI;

    static Error unmatchedQuote(std::int64_t row)
    {
        return badInput(
            phrase("Row %1 opens a quote (\") that is not closed where its value ends. Mend the row, or "
                   "set `quoting: false` if quotes are ordinary characters in this file.",
                   row));
    }

    static void onCell(void* bytes, std::size_t size, void* splitter)
    {
        auto& self = *static_cast<RowSplitter*>(splitter);
        const auto cell =
            bytes ? std::string_view(static_cast<const char*>(bytes), size) : std::string_view();
        if (bytes || !self.m_joinsDelimiters)
            self.m_rows.addCell(cell);
        if (std::exchange(self.m_strayQuote, false) && self.m_swallowingRow == 0 &&
            cell.find_first_of("\r\n") != std::string_view::npos)
            self.m_swallowingRow = self.rowNumber();
    }

    static void onRowEnd(int terminator, void* splitter)
    {
        auto& self = *static_cast<RowSplitter*>(splitter);
        const bool endOfCrLf =
            terminator == '\n' && self.m_lastTerminator == '\r' && self.m_rows.openCells() == 0;
        self.m_lastTerminator = terminator;
        if (!endOfCrLf)
            self.m_rows.endRow(++self.m_rowsEnded);
    }

    csv_parser m_parser{};
    bool m_joinsDelimiters;
    RowBlock m_rows;
    std::int64_t m_rowsEnded = 0;
    int m_lastTerminator = 0;
    bool m_strayQuote = false;
    std::int64_t m_swallowingRow = 0; // the first in which a stray quote made a value run over the line's end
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
        if (!splitter.visitRows(visit))
            return;
    }
}

void forEachPiece(const std::string& path, const std::function<bool(std::string_view)>& visit)
{
    ByteSource source(path);
    for (std::string bytes; !(bytes = source.read(kBlockBytes)).empty() && visit(bytes);) {
    }
}

std::string firstBytes(const std::string& path, unsigned count)
{
    return ByteSource(path).read(count);
}

} // namespace trainyard
