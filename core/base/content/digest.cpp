#include "base/content/digest.h"

#include "base/clock.h"
#include "base/content/file_copy.h"
#include "base/text.h"

#include <openssl/evp.h>

#include <algorithm>
#include <array>
#include <fstream>

#include <sys/stat.h>

namespace trainyard {
namespace {

constexpr std::size_t kDigestLength = 64;

} // namespace

Hasher::Hasher() : m_context(EVP_MD_CTX_new(), EVP_MD_CTX_free)
{
    static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
    if (!m_context || EVP_DigestInit_ex(m_context.get(), algorithm, nullptr) != 1)
        throw Error(ErrorCode::Internal, "OpenSSL does not offer SHA-256.");
}

void Hasher::add(std::string_view bytes)
{
    EVP_DigestUpdate(m_context.get(), bytes.data(), bytes.size());
}

std::string Hasher::finish()
{
    std::array<unsigned char, kDigestLength / 2> bytes{};
    EVP_DigestFinal_ex(m_context.get(), bytes.data(), nullptr);
    std::string text;
    for (const unsigned byte : bytes) {
        for (const unsigned digit : {byte >> 4U, byte & 15U})
            text += "0123456789abcdef"[digit];
    }
    return text;
}

std::string digestOf(std::string_view bytes)
{
    Hasher hasher;
    hasher.add(bytes);
    return hasher.finish();
}

std::string digestOfFile(const fs::path& file)
{
    Hasher hasher;
    streamContent(file, [&](std::string_view bytes) { hasher.add(bytes); });
    return hasher.finish();
}

bool isDigest(std::string_view text)
{
    return text.size() == kDigestLength && std::ranges::all_of(text, [](char digit) {
               return (digit >= '0' && digit <= '9') || (digit >= 'a' && digit <= 'f');
           });
}

std::string FileHasher::digest(const fs::path& file) const
{
    constexpr off_t kWorthRemembering = off_t{1024} * 1024;
    struct stat status{};
    if (::stat(file.c_str(), &status) != 0)
        throw systemError("read", file);
    if (status.st_size < kWorthRemembering || m_memoFolder.empty())
        return digestOfFile(file);

    const fs::path memo = m_memoFolder / phrase("%1-%2", status.st_dev, status.st_ino);
    const std::string stamp = phrase("v1 %1 %2.%3 %4.%5 ", status.st_size, status.st_mtim.tv_sec,
                                     status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    if (const std::string known = readRange(memo, 0, 256);
        known.starts_with(stamp) && isDigest(known.substr(stamp.size())))
        return known.substr(stamp.size());

    // A file system's clock is coarse: a file changed just now can change again under the same stamp.
    const bool settled = now() - static_cast<double>(status.st_ctim.tv_sec) > 3;
    std::string result = digestOfFile(file);
    if (std::error_code error; settled && fs::exists(m_memoFolder.parent_path(), error)) {
        fs::create_directory(m_memoFolder, error);
        std::ofstream(memo) << stamp << result;
    }
    return result;
}

fs::path FileHasher::indexOf(const fs::path& folder) const
{
    const std::string name = fs::absolute(folder).lexically_normal() / "";
    // A workspace's own folders are scanned once.
    if (m_memoFolder.empty() || name.starts_with((m_memoFolder.parent_path() / "").native()))
        return {};
    return m_memoFolder / ("index-" + digestOf(name));
}

} // namespace trainyard
