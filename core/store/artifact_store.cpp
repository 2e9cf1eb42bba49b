#include "store/artifact_store.h"

#include "base/cancellation.h"
#include "base/content/file_copy.h"
#include "base/text.h"
#include "store/durability.h"
#include "store/upkeep/artifact_use.h"

#include <mutex>

#include <sys/stat.h>
#include <unistd.h>

namespace trainyard {
namespace {

// Links share their mode, and the executable bit is part of a folder's digest. So looking at a stored file's
// mode and linking to it is one step, and a mode changes only while nothing else links to the file.
std::mutex modeMutex;

unsigned sealedMode(bool executable)
{
    return executable ? 0555 : 0444;
}

void seal(const fs::path& file, bool executable)
{
    if (::chmod(file.c_str(), sealedMode(executable)) != 0)
        throw systemError("protect", file);
}

bool isExecutableFile(const fs::path& file)
{
    return (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
}

// Not every file system has hard links, and all limit their number.
void linkOrCopy(const fs::path& stored, const fs::path& place, bool executable)
{
    if (const std::scoped_lock lock(modeMutex);
        isExecutableFile(stored) == executable && ::link(stored.c_str(), place.c_str()) == 0)
        return;
    copyContent(stored, place, sealedMode(executable));
}

// Makes the folders of a tree, and calls `placeFile` with the place of each file.
void layOut(const FileTree& tree, const fs::path& root,
            const std::function<void(const TreeEntry&, const fs::path&)>& placeFile)
{
    if (tree.folder)
        fs::create_directories(root);
    for (const auto& folder : tree.emptyFolders)
        fs::create_directories(root / folder);
    fs::path made;
    for (const auto& entry : tree.entries) {
        throwIfCancelled();
        const fs::path file = pathOf(root, entry);
        if (file.parent_path() != made)
            fs::create_directories(made = file.parent_path());
        placeFile(entry, file);
    }
}

Error notUploaded(const std::string& digest)
{
    return badInput(phrase("The file with digest %1 was not uploaded, or has been damaged since.", digest));
}

} // namespace

ArtifactStore::ArtifactStore(const Workspace& workspace)
    : m_root(workspace.artifacts()),
      m_scratch(workspace.scratch()),
      m_hasher(workspace.digestMemo()),
      m_checks(workspace.digestMemo())
{
}

fs::path ArtifactStore::path(const std::string& digest) const
{
    if (!isDigest(digest))
        throw badInput(phrase("'%1' is not a digest.", shortened(digest, 80)));
    return m_root / digest.substr(0, 2) / digest;
}

bool ArtifactStore::holds(const std::string& digest) const
{
    noteArtifactUse(digest);
    return m_checks.passes(path(digest), ArtifactChecks::Depth::Quick);
}

bool ArtifactStore::isIntact(const std::string& digest) const
{
    noteArtifactUse(digest);
    return m_checks.passes(path(digest), ArtifactChecks::Depth::Stat);
}

void ArtifactStore::store(const FileTree& tree, const PlaceFile& placeFile) const
{
    const std::string digest = tree.digest();
    const fs::path destination = path(digest);
    if (isIntact(digest)) {
        if (!tree.folder && tree.entries[0].executable)
            makeExecutable(destination);
        return;
    }
    const TemporaryPath draft(m_scratch);
    layOut(tree, draft.path(), placeFile);
    fs::create_directories(destination.parent_path());
    // The rename fails where a damaged folder is in the way, or another thread has just stored the same.
    if (::rename(draft.path().c_str(), destination.c_str()) != 0 && !isIntact(digest)) {
        removeTree(destination);
        fs::rename(draft.path(), destination);
    }
    noteUnsynced(destination);
    if (ArtifactChecks::isWorthRemembering(tree.entries.size(), tree.size()))
        m_checks.trust(destination);
}

void ArtifactStore::makeExecutable(const fs::path& stored) const
{
    std::unique_lock lock(modeMutex);
    if (isExecutableFile(stored))
        return;
    if (fs::hard_link_count(stored) == 1) {
        seal(stored, true);
    } else {
        lock.unlock();
        const TemporaryPath draft(m_scratch);
        copyContent(stored, draft.path(), sealedMode(true));
        // It takes the place of a file that is on the disk already.
        syncPaths({draft.path()});
        lock.lock();
        fs::rename(draft.path(), stored);
    }
    noteUnsynced(stored);
}

void ArtifactStore::share(const TreeEntry& entry, const fs::path& place) const
{
    const fs::path stored = path(entry.digest);
    if (entry.executable)
        makeExecutable(stored);
    linkOrCopy(stored, place, entry.executable);
}

FileTree ArtifactStore::keep(const fs::path& output) const
{
    const Listing listing = listTree(output);
    FileTree tree = hashFiles(output, listing, m_hasher);
    const fs::path ownPlace = fs::canonical(output.parent_path()) / output.filename();
    store(tree, [&](const TreeEntry& entry, const fs::path& place) {
        const fs::path made = pathOf(ownPlace, entry);
        const fs::path real = fs::canonical(made);
        if (tree.folder && holds(entry.digest)) {
            share(entry, place);
        } else if (real == made && fs::hard_link_count(made) == 1) {
            seal(made, entry.executable);
            linkOrCopy(made, place, entry.executable);
        } else if (tree.folder && real.native().starts_with((m_root / "").native())) {
            linkOrCopy(real, place, entry.executable);
        } else {
            // A file that is reached through a link of either kind belongs to someone else, who may still
            // change it.
            copyContent(real, place, sealedMode(entry.executable));
            const FileVersion& hashed =
                std::ranges::lower_bound(listing.files, entry.path, {}, &ListedFile::path)->version;
            if (const FileVersion copied = listTree(real).files.at(0).version;
                copied.modified != hashed.modified || copied.size != hashed.size)
                throw Error(ErrorCode::Conflict, phrase("%1 changed while it was being stored.", real));
        }
    });
    return tree;
}

void ArtifactStore::receive(const std::string& digest, const ByteSource& source) const
{
    path(digest);
    const TemporaryPath upload(m_scratch);
    SparseWriter file(upload.path(), sealedMode(false));
    Hasher hasher;
    std::uint64_t size = 0;
    source([&](std::string_view bytes) {
        hasher.add(bytes);
        file.add(bytes);
        size += bytes.size();
    });
    file.finish();
    if (hasher.finish() != digest)
        throw Error(
            ErrorCode::Conflict,
            "The content does not have the announced digest: the file changed while it was being read.");
    store({.entries = {{.digest = digest, .size = size}}},
          [&](const TreeEntry&, const fs::path& draft) { fs::rename(upload.path(), draft); });
}

void ArtifactStore::assemble(const FileTree& tree) const
{
    if (tree.summary) {
        if (!holds(tree.digest()))
            throw notUploaded(tree.digest());
        return;
    }
    store(tree, [&](const TreeEntry& entry, const fs::path& place) {
        if (!holds(entry.digest) || fs::is_directory(path(entry.digest)))
            throw notUploaded(entry.digest);
        share(entry, place);
    });
}

void ArtifactStore::copyOut(const FileTree& tree, const fs::path& destination) const
{
    const auto copyFrom = [&](const FileTree& listed, const auto& sourceOf) {
        layOut(listed, destination, [&](const TreeEntry& entry, const fs::path& place) {
            copyContent(sourceOf(entry), place, entry.executable ? 0755 : 0644);
        });
    };
    if (tree.summary) {
        const fs::path stored = path(tree.digest());
        copyFrom(scanTree(stored, {}), [&](const TreeEntry& entry) { return pathOf(stored, entry); });
    } else if (!tree.entries.empty() || !tree.emptyFolders.empty()) {
        copyFrom(tree, [&](const TreeEntry& entry) { return path(entry.digest); });
    }
}

} // namespace trainyard
