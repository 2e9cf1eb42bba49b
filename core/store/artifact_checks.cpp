#include "store/artifact_checks.h"

#include "base/cancellation.h"

#include <algorithm>
#include <fstream>

#include <sys/stat.h>

namespace trainyard {
namespace {

constexpr std::size_t kMostFilesLookedAt = 1000;

std::string fingerprintOf(const Listing& listing)
{
    Hasher hasher;
    for (const auto& [path, version, executable] : listing.files)
        hasher.add(phrase("%1 %2 %3 %4 %5", version.inode, version.size, version.modified, executable, path) +
                   '\0');
    for (const auto& path : listing.emptyFolders)
        hasher.add(path + '\0');
    return "v1 " + hasher.finish();
}

// Empty unless it is a folder.
std::string folderStampOf(const fs::path& stored)
{
    struct stat status{};
    if (::stat(stored.c_str(), &status) != 0 || !S_ISDIR(status.st_mode))
        return {};
    return phrase(" folder %1 %2.%3", status.st_ino, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

} // namespace

bool ArtifactChecks::isWorthRemembering(std::size_t files, std::uint64_t bytes)
{
    return files > 100 || bytes >= std::uint64_t{1024} * 1024;
}

fs::path ArtifactChecks::memoOf(const fs::path& stored) const
{
    return m_folder / ("stored-" + stored.filename().native());
}

bool ArtifactChecks::passes(const fs::path& stored, Depth depth) const
{
    constexpr std::size_t kLongestMemo = 256;
    if (std::error_code absent; !fs::exists(stored, absent))
        return false;
    try {
        if (const std::string stamp = depth == Depth::Quick ? folderStampOf(stored) : "";
            !stamp.empty() && readRange(memoOf(stored), 0, kLongestMemo).ends_with(stamp))
            return true;
        const std::int64_t settled = settledBefore();
        const Listing listing = listTree(stored);
        const bool large = isWorthRemembering(listing.files.size(), listing.size());
        if (large && depth != Depth::Hash &&
            readRange(memoOf(stored), 0, kLongestMemo).starts_with(fingerprintOf(listing)))
            return true;
        if (hashFiles(stored, listing, {}).digest() == stored.filename()) {
            if (large && std::ranges::all_of(listing.files, [&](const auto& file) {
                    return file.version.modified < settled;
                }))
                remember(stored, listing);
            return true;
        }
    } catch (const std::exception&) {
        throwIfCancelled();
    }
    forget(stored);
    return false;
}

void ArtifactChecks::trust(const fs::path& stored) const
{
    const std::int64_t settled = settledBefore();
    Listing listing = listTree(stored);
    bool backdated = false;
    // By a few seconds, so that any write from now on gives another time.
    for (const auto& file : listing.files) {
        if (file.version.modified < settled)
            continue;
        std::error_code refused;
        fs::last_write_time(pathOf(stored, {file.path}),
                            fs::file_time_type::clock::now() - std::chrono::seconds(4), refused);
        if (refused)
            return;
        backdated = true;
    }
    remember(stored, backdated ? listTree(stored) : listing);
}

void ArtifactChecks::forget(const fs::path& stored) const
{
    removeTree(memoOf(stored));
}

void ArtifactChecks::remember(const fs::path& stored, const Listing& listing) const
{
    ::mkdir(m_folder.c_str(), S_IRWXU);
    std::ofstream(memoOf(stored)) << fingerprintOf(listing)
                                  << (listing.files.size() > kMostFilesLookedAt ? folderStampOf(stored) : "");
}

} // namespace trainyard
