#include "workers/runtimes/images/idx_file.h"

#include "base/text.h"

#include <arrow/buffer.h>
#include <arrow/io/compressed.h>
#include <arrow/io/file.h>
#include <arrow/util/compression.h>

namespace trainyard {
namespace {

constexpr std::string_view kGzipStart = "\x1f\x8b";
constexpr std::string_view kIdxStart{"\0\0", 2};
constexpr char kUnsignedBytes = 0x08;

template <typename T>
T checkedIdx(arrow::Result<T> result, const std::string& label)
{
    if (!result.ok())
        throw badInput(phrase("%1 cannot be read: %2", label, result.status().message()));
    return std::move(result).ValueUnsafe();
}

} // namespace

bool IdxFile::looksLikeOne(const fs::path& path)
{
    const std::string start = readRange(path, 0, 3);
    return start.starts_with(kGzipStart) ||
           (start.size() == 3 && start.starts_with(kIdxStart) && start[2] >= kUnsignedBytes);
}

IdxFile::IdxFile(const JobInput& file)
    : m_label(file.label), m_stream(checkedIdx(arrow::io::ReadableFile::Open(file.path), file.label))
{
    if (readRange(file.path, 0, 2) == kGzipStart) {
        const std::shared_ptr codec =
            checkedIdx(arrow::util::Codec::Create(arrow::Compression::GZIP), m_label);
        m_stream = checkedIdx(arrow::io::CompressedInputStream::Make(codec.get(), m_stream), m_label);
        m_codec = codec;
    }
    const std::string magic = readUpTo(4);
    if (magic.size() < 4 || !magic.starts_with(kIdxStart) || magic[3] < 1)
        throw badInput(
            phrase("%1 is not an IDX file. If it is an archive of images, unpack it first.", m_label));
    if (magic[2] != kUnsignedBytes)
        throw badInput(phrase("%1 is an IDX file, but its values are not unsigned bytes.", m_label));
    for (int dimension = 0; dimension < magic[3]; ++dimension) {
        std::int64_t size = 0;
        for (const char byte : read(4))
            size = size << 8 | static_cast<unsigned char>(byte);
        m_dimensions.push_back(size);
    }
}

std::string IdxFile::readUpTo(std::size_t bytes)
{
    return checkedIdx(m_stream->Read(static_cast<std::int64_t>(bytes)), m_label)->ToString();
}

std::string IdxFile::read(std::size_t bytes)
{
    std::string content = readUpTo(bytes);
    if (content.size() < bytes)
        throw badInput(
            phrase("%1 ends before all that its header announces. Is the copy complete?", m_label));
    return content;
}

void IdxFile::requireEnd()
{
    if (!readUpTo(1).empty())
        throw badInput(
            phrase("%1 goes on after the %2 items that its header announces.", m_label, m_dimensions[0]));
}

} // namespace trainyard
