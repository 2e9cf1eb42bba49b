#include "base/content/file_copy.h"

#include "base/cancellation.h"

#include <algorithm>
#include <array>
#include <cstring>

#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace trainyard {
namespace {

constexpr off_t kPieceBytes = off_t{64} * 1024;
constexpr std::array<char, kPieceBytes> kZeros{};

// Gives the file's data to `sink`, and the length of each hole to `skip`.
void readExtents(const FileDescriptor& file, const fs::path& path, const ByteSink& sink,
                 const std::function<void(off_t)>& skip)
{
    struct stat status{};
    if (::fstat(file.get(), &status) != 0)
        throw systemError("read", path);
    const bool sparse = status.st_blocks * 512 + kPieceBytes < status.st_size;
    std::array<char, kPieceBytes> buffer;
    for (off_t offset = 0;;) {
        throwIfCancelled();
        if (sparse && offset < status.st_size) {
            const off_t found = ::lseek(file.get(), offset, SEEK_DATA);
            if (const off_t data = found < 0 && errno == ENXIO ? status.st_size : found; data > offset) {
                skip(data - offset);
                offset = data;
            }
        }
        const auto count = ::pread(file.get(), buffer.data(), buffer.size(), offset);
        if (count == 0)
            return;
        if (count < 0 && errno != EINTR)
            throw systemError("read", path);
        if (count > 0) {
            sink({buffer.data(), static_cast<std::size_t>(count)});
            offset += count;
        }
    }
}

void skipAhead(const FileDescriptor& file, off_t bytes, const fs::path& path)
{
    if (::lseek(file.get(), bytes, SEEK_CUR) < 0)
        throw systemError("write", path);
}

// A hole at the end only counts once the file's length says so.
void endHere(const FileDescriptor& file, const fs::path& path)
{
    if (::ftruncate(file.get(), ::lseek(file.get(), 0, SEEK_CUR)) != 0)
        throw systemError("write", path);
}

FileDescriptor createWithMode(const fs::path& path, unsigned mode)
{
    FileDescriptor file = openFile(path, O_WRONLY | O_CREAT | O_EXCL, mode);
    // Whatever the umask is. Some file systems have no modes.
    ::fchmod(file.get(), mode);
    return file;
}

} // namespace

void streamContent(const fs::path& file, const ByteSink& sink)
{
    readExtents(openFile(file, O_RDONLY), file, sink, [&](off_t hole) {
        for (; hole > 0; hole -= kPieceBytes) {
            throwIfCancelled();
            sink({kZeros.data(), static_cast<std::size_t>(std::min(hole, kPieceBytes))});
        }
    });
}

void copyContent(const fs::path& from, const fs::path& to, unsigned mode)
{
    const FileDescriptor source = openFile(from, O_RDONLY);
    const FileDescriptor target = createWithMode(to, mode);
    if (::ioctl(target.get(), FICLONE, source.get()) == 0)
        return;
    bool hasHoles = false;
    readExtents(
        source, from, [&](std::string_view bytes) { writeAll(target, bytes, to); },
        [&](off_t hole) {
            skipAhead(target, hole, to);
            hasHoles = true;
        });
    if (hasHoles)
        endHere(target, to);
}

SparseWriter::SparseWriter(fs::path file, unsigned mode)
    : m_path(std::move(file)), m_file(createWithMode(m_path, mode))
{
}

void SparseWriter::add(std::string_view bytes)
{
    constexpr std::size_t kShortestHole = 4096;
    throwIfCancelled();
    if (bytes.empty())
        return;
    m_endsInHole = bytes.size() >= kShortestHole && bytes.front() == '\0' &&
                   std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1) == 0;
    if (m_endsInHole)
        skipAhead(m_file, static_cast<off_t>(bytes.size()), m_path);
    else
        writeAll(m_file, bytes, m_path);
}

void SparseWriter::finish()
{
    if (m_endsInHole)
        endHere(m_file, m_path);
    m_file = {};
}

} // namespace trainyard
