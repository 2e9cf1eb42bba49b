#pragma once

#include "base/error.h"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace trainyard {

namespace fs = std::filesystem;

// Describes errno: "Cannot <action> <path>: <cause>."
Error systemError(std::string_view action, const fs::path& path);

class FileDescriptor {
public:
    FileDescriptor() = default;
    explicit FileDescriptor(int descriptor) : m_descriptor(descriptor) {}
    FileDescriptor(FileDescriptor&& other) noexcept : m_descriptor(std::exchange(other.m_descriptor, -1)) {}
    FileDescriptor& operator=(FileDescriptor&& other) noexcept
    {
        std::swap(m_descriptor, other.m_descriptor);
        return *this;
    }
    ~FileDescriptor();

    int get() const { return m_descriptor; }
    explicit operator bool() const { return m_descriptor >= 0; }

private:
    int m_descriptor = -1;
};

using ByteSink = std::function<void(std::string_view)>;

FileDescriptor openFile(const fs::path& path, int flags, unsigned mode = 0666);
void writeAll(const FileDescriptor& file, std::string_view bytes, const fs::path& path);
void streamFile(const fs::path& path, const ByteSink& sink);
std::string readFile(const fs::path& path);
// A file that does not exist yet reads as empty.
std::string readRange(const fs::path& path, std::uint64_t offset, std::size_t maxBytes);
std::uint64_t sizeOrZero(const fs::path& path);
void writeFile(const fs::path& path, std::string_view bytes, unsigned mode = 0666);
void appendToFile(const fs::path& path, std::string_view bytes);
// Readers see the old content or the new, never a part, also after a power cut.
void replaceFile(const fs::path& path, std::string_view bytes, unsigned mode = 0666);
void replaceFileWith(const fs::path& path, const std::function<void(const ByteSink&)>& write,
                     unsigned mode = 0666);
// Ignores errors. Also removes folders that a step made read-only.
void removeTree(const fs::path& path) noexcept;

// An unused path inside `parent`. Whatever is created there is removed when this object is destroyed.
class TemporaryPath {
public:
    explicit TemporaryPath(const fs::path& parent);
    TemporaryPath(const TemporaryPath&) = delete;
    TemporaryPath& operator=(const TemporaryPath&) = delete;
    ~TemporaryPath() { removeTree(m_path); }

    const fs::path& path() const { return m_path; }

private:
    fs::path m_path;
};

} // namespace trainyard
