#include "base/files.h"

#include "base/text.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace trainyard {

Error systemError(std::string_view action, const fs::path& path)
{
    const int cause = errno;
    const bool usersMistake = cause == ENOENT || cause == EACCES || cause == EISDIR || cause == ENOTDIR;
    return {usersMistake ? ErrorCode::BadInput : ErrorCode::Internal,
            phrase("Cannot %1 %2: %3.", action, path, std::generic_category().message(cause))};
}

FileDescriptor::~FileDescriptor()
{
    if (m_descriptor >= 0)
        ::close(m_descriptor);
}

FileDescriptor openFile(const fs::path& path, int flags, unsigned mode)
{
    FileDescriptor file(::open(path.c_str(), flags | O_CLOEXEC, mode));
    if (!file)
        throw systemError((flags & O_ACCMODE) == O_RDONLY ? "read" : "write", path);
    return file;
}

void writeAll(const FileDescriptor& file, std::string_view bytes, const fs::path& path)
{
    while (!bytes.empty()) {
        const auto written = ::write(file.get(), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            throw systemError("write", path);
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
}

void streamFile(const fs::path& path, const ByteSink& sink)
{
    const auto file = openFile(path, O_RDONLY);
    std::array<char, std::size_t{64} * 1024> buffer;
    while (const auto count = ::read(file.get(), buffer.data(), buffer.size())) {
        if (count > 0)
            sink({buffer.data(), static_cast<std::size_t>(count)});
        else if (errno != EINTR)
            throw systemError("read", path);
    }
}

std::string readFile(const fs::path& path)
{
    std::string bytes;
    streamFile(path, [&](std::string_view piece) { bytes += piece; });
    return bytes;
}

std::string readRange(const fs::path& path, std::uint64_t offset, std::size_t maxBytes)
{
    const auto size = sizeOrZero(path);
    if (offset >= size)
        return {};
    const auto file = openFile(path, O_RDONLY);
    std::string bytes(std::min<std::uint64_t>(maxBytes, size - offset), '\0');
    const auto count = ::pread(file.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0)
        throw systemError("read", path);
    bytes.resize(static_cast<std::size_t>(count));
    return bytes;
}

std::uint64_t sizeOrZero(const fs::path& path)
{
    std::error_code error;
    const auto size = fs::file_size(path, error);
    return error ? 0 : size;
}

void writeFile(const fs::path& path, std::string_view bytes, unsigned mode)
{
    writeAll(openFile(path, O_WRONLY | O_CREAT | O_TRUNC, mode), bytes, path);
}

void appendToFile(const fs::path& path, std::string_view bytes)
{
    writeAll(openFile(path, O_WRONLY | O_CREAT | O_APPEND), bytes, path);
}

void replaceFile(const fs::path& path, std::string_view bytes, unsigned mode)
{
    replaceFileWith(path, [&](const ByteSink& sink) { sink(bytes); }, mode);
}

void replaceFileWith(const fs::path& path, const std::function<void(const ByteSink&)>& write, unsigned mode)
{
    const TemporaryPath draft(path.parent_path());
    const auto file = openFile(draft.path(), O_WRONLY | O_CREAT | O_EXCL, mode);
    write([&](std::string_view bytes) { writeAll(file, bytes, path); });
    if (::fdatasync(file.get()) != 0 || ::rename(draft.path().c_str(), path.c_str()) != 0)
        throw systemError("write", path);
}

void removeTree(const fs::path& path) noexcept
{
    if (::remove(path.c_str()) == 0 || errno == ENOENT)
        return;
    ::chmod(path.c_str(), S_IRWXU);
    std::error_code error;
    for (fs::directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error))
        removeTree(entry->path());
    ::rmdir(path.c_str());
}

TemporaryPath::TemporaryPath(const fs::path& parent) : m_path(parent / (".trainyard-" + randomHex(16))) {}

} // namespace trainyard
