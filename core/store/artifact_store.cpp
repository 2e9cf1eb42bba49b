#include "store/artifact_store.h"

#include "base/text.h"
#include "store/upkeep/artifact_use.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace trainyard {
namespace {

void seal(const fs::path& file, bool executable)
{
    if (::chmod(file.c_str(), executable ? 0555 : 0444) != 0)
        throw systemError("protect", file);
}

// Not every file system has hard links.
void linkOrCopy(const fs::path& from, const fs::path& to)
{
    if (::link(from.c_str(), to.c_str()) != 0)
        fs::copy_file(from, to);
}

} // namespace

ArtifactStore::ArtifactStore(const Workspace& workspace)
    : m_root(workspace.artifacts()), m_scratch(workspace.scratch()), m_hasher(workspace.digestMemo())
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
    const fs::path stored = path(digest);
    noteArtifactUse(digest);
    try {
        return fs::exists(stored) && scanTree(stored, m_hasher).digest() == digest;
    } catch (const std::exception&) {
        return false;
    }
}

void ArtifactStore::store(const FileTree& tree,
                          const std::function<void(const TreeEntry&, const fs::path&)>& placeFile) const
{
    const std::string digest = tree.digest();
    const fs::path destination = path(digest);
    if (!holds(digest)) {
        const TemporaryPath draft(m_scratch);
        if (tree.folder)
            fs::create_directory(draft.path());
        for (const auto& entry : tree.entries) {
            const fs::path file = pathOf(draft.path(), entry);
            if (tree.folder)
                fs::create_directories(file.parent_path());
            placeFile(entry, file);
            seal(file, entry.executable);
        }
        fs::create_directories(destination.parent_path());
        // The rename fails where a damaged folder is in the way, or another thread has just stored the same.
        if (::rename(draft.path().c_str(), destination.c_str()) != 0 && !holds(digest)) {
            removeTree(destination);
            fs::rename(draft.path(), destination);
        }
    } else if (!tree.folder && tree.entries[0].executable) {
        seal(destination, true);
    }
}

FileTree ArtifactStore::keep(const fs::path& output) const
{
    FileTree tree = scanTree(output, m_hasher);
    const fs::path ownPlace = fs::canonical(output.parent_path()) / output.filename();
    store(tree, [&](const TreeEntry& entry, const fs::path& file) {
        // A file that is reached through a link of either kind belongs to someone else, who may still change
        // it.
        const fs::path made = pathOf(ownPlace, entry);
        if (fs::hard_link_count(made) == 1 && fs::canonical(made) == made)
            linkOrCopy(made, file);
        else
            fs::copy_file(made, file);
    });
    return tree;
}

void ArtifactStore::receive(const std::string& digest, const ByteSource& source) const
{
    path(digest);
    const TemporaryPath upload(m_scratch);
    const auto file = openFile(upload.path(), O_WRONLY | O_CREAT | O_EXCL);
    Hasher hasher;
    source([&](std::string_view bytes) {
        hasher.add(bytes);
        writeAll(file, bytes, upload.path());
    });
    if (hasher.finish() != digest)
        throw Error(
            ErrorCode::Conflict,
            "The content does not have the announced digest: the file changed while it was being read.");
    store({false, {{.digest = digest}}},
          [&](const TreeEntry&, const fs::path& draft) { fs::rename(upload.path(), draft); });
}

void ArtifactStore::assemble(const FileTree& tree) const
{
    store(tree, [&](const TreeEntry& entry, const fs::path& file) {
        if (!holds(entry.digest))
            throw badInput(
                phrase("The file with digest %1 was not uploaded, or has been damaged since.", entry.digest));
        // A copy, because the executable bit is part of a folder's digest and links would share it.
        fs::copy_file(path(entry.digest), file);
    });
}

void ArtifactStore::copyOut(const FileTree& tree, const fs::path& destination) const
{
    for (const auto& entry : tree.entries) {
        const fs::path file = pathOf(destination, entry);
        fs::create_directories(file.parent_path());
        fs::copy_file(path(entry.digest), file);
        fs::permissions(file, static_cast<fs::perms>(entry.executable ? 0755 : 0644));
    }
}

} // namespace trainyard
