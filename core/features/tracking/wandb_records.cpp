#include "features/tracking/wandb_records.h"

#include "features/tracking/proto_fields.h"

#include <isa-l/crc.h>

namespace trainyard {
namespace {

constexpr std::size_t kWandbBlockBytes = 32'768;
// A checksum, a length and a type. The file's own header is as long.
constexpr std::size_t kChunkHeaderBytes = 7;

enum class ChunkType : std::uint8_t { Whole = 1, First, Middle, Last };

// The checksum covers the type and the payload.
bool isChunkIntact(std::string_view chunk)
{
    const std::string_view covered = chunk.substr(kChunkHeaderBytes - 1);
    return crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(covered.data()), covered.size()) ==
           littleEndian<std::uint32_t>(chunk);
}

} // namespace

std::string_view WandbRecords::bytesAt(std::uint64_t offset, std::size_t count)
{
    if (offset < m_bufferStart || offset + count > m_bufferStart + m_buffer.size()) {
        m_buffer = readRange(m_path, offset, 4 * kWandbBlockBytes);
        m_bufferStart = offset;
    }
    return std::string_view(m_buffer).substr(offset - m_bufferStart, count);
}

bool WandbRecords::readHeader(Strings& faults)
{
    constexpr std::string_view kMagic = ":W&B\xE1\xBE";
    const std::string_view header = bytesAt(0, kChunkHeaderBytes);
    if (!kMagic.starts_with(header.substr(0, kMagic.size()))) {
        faults.emplace_back("it is not a log of W&B's, and is skipped");
        m_isForeign = true;
    } else if (header.size() == kChunkHeaderBytes && header.back() != 0) {
        faults.push_back(phrase("it has version %1 of W&B's format, which is not known, and is skipped",
                                static_cast<unsigned char>(header.back())));
        m_isForeign = true;
    } else if (header.size() == kChunkHeaderBytes) {
        m_cursor = kChunkHeaderBytes;
    }
    return m_cursor > 0;
}

std::optional<std::string> WandbRecords::next(Strings& faults)
{
    if (m_isForeign || (m_cursor == 0 && !readHeader(faults)))
        return std::nullopt;
    std::string record;
    bool hasBegun = false;
    for (std::uint64_t offset = m_cursor;;) {
        const std::size_t room = kWandbBlockBytes - offset % kWandbBlockBytes;
        if (room < kChunkHeaderBytes) {
            offset += room;
            continue;
        }
        const std::string_view header = bytesAt(offset, kChunkHeaderBytes);
        if (header.size() < kChunkHeaderBytes)
            return std::nullopt;
        const std::size_t size = kChunkHeaderBytes + littleEndian<std::uint16_t>(header.substr(4));
        const auto type = static_cast<ChunkType>(header.back());
        const bool isPlausible = size <= room && type >= ChunkType::Whole && type <= ChunkType::Last;
        const std::string_view chunk = isPlausible ? bytesAt(offset, size) : std::string_view();
        if (isPlausible && chunk.size() < size)
            return std::nullopt;
        if (!isPlausible || !isChunkIntact(chunk)) {
            if (!std::exchange(m_hasComplained, true))
                faults.push_back(phrase("a damaged record at byte %1 is skipped", offset));
            // Each block begins with a chunk.
            m_cursor = offset += isPlausible ? size : room;
            hasBegun = false;
            continue;
        }
        offset += size;
        if (type == ChunkType::Whole || type == ChunkType::First) {
            record.clear();
            hasBegun = true;
        }
        if (!hasBegun) {
            m_cursor = offset;
            continue;
        }
        record += chunk.substr(kChunkHeaderBytes);
        if (type == ChunkType::Whole || type == ChunkType::Last) {
            m_cursor = offset;
            return record;
        }
    }
}

} // namespace trainyard
