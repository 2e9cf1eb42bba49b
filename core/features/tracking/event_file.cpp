#include "features/tracking/event_file.h"

#include "base/clock.h"
#include "features/tracking/event_media.h"

#include <isa-l/crc.h>

#include <bit>

// A record is a length, its checksum, an Event message and its checksum. The numbers below are the field
// numbers of TensorFlow's event.proto, summary.proto and tensor.proto.
namespace trainyard {
namespace {

constexpr std::size_t kHeaderBytes = 12;
constexpr std::size_t kFooterBytes = 4;
constexpr std::size_t kPieceBytes = std::size_t{1} << 20U;
// A larger record is a graph or a video, and is passed over unread.
constexpr std::uint64_t kLargestRecord = std::uint64_t{64} << 20U;

// `bytes` ends with the masked CRC-32C of the rest.
bool isIntact(std::string_view bytes)
{
    const std::size_t size = bytes.size() - 4;
    auto* start = reinterpret_cast<unsigned char*>(const_cast<char*>(bytes.data()));
    const std::uint32_t crc = ~crc32_iscsi(start, static_cast<int>(size), ~0U);
    return std::rotr(crc, 15) + 0xA282EAD8U == littleEndian<std::uint32_t>(bytes.substr(size));
}

template <typename T>
std::optional<double> loneValue(std::string_view content)
{
    return content.size() == sizeof(T) ? std::optional(static_cast<double>(littleEndian<T>(content)))
                                       : std::nullopt;
}

std::optional<double> scalarIn(pbf_reader tensor)
{
    std::int32_t type = 0;
    std::string_view content;
    while (tensor.next()) {
        switch (tensor.tag_and_type()) {
        case protoField(1, pbf_wire_type::varint):
            type = tensor.get_enum();
            break;
        case protoField(
            4): // tensor_content, and the packed float_val and double_val, which have the same bytes
        case protoField(5):
        case protoField(6):
            content = protoBytes(tensor);
            break;
        default:
            tensor.skip();
        }
    }
    return type == 1   ? loneValue<float>(content)
           : type == 2 ? loneValue<double>(content)
           : type == 3 ? loneValue<std::int32_t>(content)
           : type == 9 ? loneValue<std::int64_t>(content)
                       : std::nullopt;
}

std::string pluginIn(pbf_reader metadata)
{
    if (!metadata.next(1, pbf_wire_type::length_delimited))
        return {};
    pbf_reader plugin = metadata.get_message();
    return plugin.next(1, pbf_wire_type::length_delimited) ? plugin.get_string() : "";
}

struct SummaryValue {
    std::string tag;
    std::string plugin;
    std::optional<double> number;
};

SummaryValue valueIn(pbf_reader message)
{
    SummaryValue value;
    while (message.next()) {
        switch (message.tag_and_type()) {
        case protoField(1):
            value.tag = message.get_string();
            break;
        case protoField(2, pbf_wire_type::fixed32):
            value.number = message.get_float();
            break;
        case protoField(8):
            value.number = scalarIn(message.get_message());
            break;
        case protoField(9):
            value.plugin = pluginIn(message.get_message());
            break;
        default:
            message.skip();
        }
    }
    return value;
}

// PyTorch's writer adds this to the tag of a text.
std::string withoutTextEnding(const std::string& tag)
{
    constexpr std::string_view kEnding = "/text_summary";
    return tag.ends_with(kEnding) ? tag.substr(0, tag.size() - kEnding.size()) : tag;
}

struct Event {
    double time = 0;
    std::int64_t step = 0;
    pbf_reader summary;
    bool startsSession = false;
    bool startsFile = false;
};

Event eventIn(pbf_reader message)
{
    Event event;
    while (message.next()) {
        switch (message.tag_and_type()) {
        case protoField(1, pbf_wire_type::fixed64):
            event.time = message.get_double();
            break;
        case protoField(2, pbf_wire_type::varint):
            event.step = message.get_int64();
            break;
        case protoField(3): // file_version
            event.startsFile = true;
            message.skip();
            break;
        case protoField(5):
            event.summary = message.get_message();
            break;
        case protoField(7): {
            pbf_reader log = message.get_message();
            event.startsSession = log.next(1, pbf_wire_type::varint) && log.get_enum() == 1;
            break;
        }
        default:
            message.skip();
        }
    }
    event.time = std::isfinite(event.time) && event.time > 0 ? event.time : 0;
    return event;
}

} // namespace

EventFile::EventFile(fs::path path, std::string prefix, std::uint64_t cursor)
    : m_path(std::move(path)), m_prefix(std::move(prefix)), m_cursor(cursor), m_fromStart(cursor == 0)
{
}

std::optional<double> EventFile::creationTime(const fs::path& path)
{
    constexpr std::size_t kLongestFirstRecord = 1024;
    const std::string bytes = readRange(path, 0, kHeaderBytes + kLongestFirstRecord + kFooterBytes);
    if (bytes.size() < kHeaderBytes)
        return std::nullopt;
    const auto length = littleEndian<std::uint64_t>(bytes);
    if (!isIntact(std::string_view(bytes).substr(0, kHeaderBytes)) || length > kLongestFirstRecord)
        return 0;
    if (bytes.size() < kHeaderBytes + length + kFooterBytes)
        return std::nullopt;
    try {
        const Event first = eventIn({bytes.data() + kHeaderBytes, length});
        return first.startsFile ? first.time : 0;
    } catch (const protozero::exception&) {
        return 0;
    }
}

std::optional<EventFile::Piece> EventFile::read()
{
    std::string bytes = readRange(m_path, m_cursor, kPieceBytes);
    Piece piece;
    std::uint64_t used = 0;
    const auto complain = [&] {
        if (piece.faults.empty())
            piece.faults.push_back(phrase("a damaged record at byte %1 is skipped", m_cursor + used));
    };
    while (used + kHeaderBytes <= bytes.size() && !piece.sessionStart) {
        const std::string_view header = std::string_view(bytes).substr(used, kHeaderBytes);
        const auto length = littleEndian<std::uint64_t>(header);
        // The length cannot be trusted then, so the next record is looked for byte by byte.
        if (!isIntact(header) || length > std::uint64_t{1} << 40U) {
            complain();
            ++used;
            continue;
        }
        const std::uint64_t end = used + kHeaderBytes + length + kFooterBytes;
        if (end > bytes.size() && (used > 0 || m_cursor + end > sizeOrZero(m_path)))
            break;
        if (length <= kLargestRecord) {
            if (end > bytes.size())
                bytes = readRange(m_path, m_cursor, end);
            const auto record = std::string_view(bytes).substr(used + kHeaderBytes, length + kFooterBytes);
            try {
                if (record.size() == length + kFooterBytes && isIntact(record))
                    readEvent(record.substr(0, length), piece);
                else
                    complain();
            } catch (const protozero::exception&) {
                complain();
            }
        }
        used = end;
    }
    piece.more = bytes.size() >= kPieceBytes || piece.sessionStart;
    piece.cursor = m_cursor += used;
    return used == 0 ? std::nullopt : std::optional(std::move(piece));
}

void EventFile::readEvent(std::string_view bytes, Piece& piece)
{
    Event event = eventIn({bytes.data(), bytes.size()});
    event.time = event.time > 0 ? event.time : now();
    if (event.startsSession)
        piece.sessionStart = MetricPoint{event.step, event.time};
    while (event.summary.next(1, pbf_wire_type::length_delimited)) {
        const pbf_reader message = event.summary.get_message();
        const SummaryValue value = valueIn(message);
        // Only a tag's first value need name its plugin.
        if (!value.plugin.empty() && value.plugin != "scalars")
            m_otherPlugins[value.tag] = value.plugin;
        if (const auto other = m_otherPlugins.find(value.tag);
            !value.number || other != m_otherPlugins.end()) {
            for (auto& item :
                 mediaInSummaryValue(message, other == m_otherPlugins.end() ? "" : other->second)) {
                item.name = m_prefix + withoutTextEnding(value.tag);
                item.at = event.step;
                item.time = event.time;
                piece.media.push_back(std::move(item));
            }
            continue;
        }
        const std::string name = m_prefix + value.tag;
        const bool isNew = m_seenTags.insert(value.tag).second;
        if (name.empty() || name.size() > kMaxMetricNameBytes) {
            if (isNew)
                piece.faults.push_back(phrase("the tag '%1' is skipped: a name has 1 to %2 bytes",
                                              shortened(name), kMaxMetricNameBytes));
            continue;
        }
        auto& series = piece.batch.series[name];
        series.restarted = series.restarted || (isNew && m_fromStart);
        series.points.push_back({event.step, event.time, *value.number});
    }
}

} // namespace trainyard
