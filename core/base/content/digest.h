#pragma once

#include "base/files.h"

#include <memory>

struct evp_md_ctx_st;

// A digest is a SHA-256 in 64 lower-case hexadecimal digits. A file's is what sha256sum prints.
namespace trainyard {

class Hasher {
public:
    Hasher();
    void add(std::string_view bytes);
    std::string finish();

private:
    std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> m_context;
};

std::string digestOf(std::string_view bytes);
std::string digestOfFile(const fs::path& file);
bool isDigest(std::string_view text);

// Hashes files, and caches the digests of large ones in a folder while their change time (ctime) stays the
// same. Unlike the modification time, no program can set that back. Safe to share between threads and
// processes.
class FileHasher {
public:
    // Makes a hasher without a cache.
    FileHasher() = default;
    explicit FileHasher(fs::path memoFolder) : m_memoFolder(std::move(memoFolder)) {}
    std::string digest(const fs::path& file) const;
    // Returns the path of the folder's StatIndex, or an empty path if it should have none.
    fs::path indexOf(const fs::path& folder) const;

private:
    fs::path m_memoFolder;
};

} // namespace trainyard
