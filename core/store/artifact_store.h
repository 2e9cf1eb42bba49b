#pragma once

#include "protocol/workspace.h"
#include "store/artifact_checks.h"

namespace trainyard {

// Files and folders, read-only under their digest. It keeps no state, so any thread may use it. An artifact
// appears by one rename: it is whole or absent. Folders share their files by hard links. What is stored
// reaches the disk with the next sync of durability.h. Hashing and copying obey a CancellationScope.
class ArtifactStore {
public:
    using ByteSource = std::function<void(const ByteSink&)>;

    explicit ArtifactStore(const Workspace& workspace);

    // Throws if `digest` is malformed.
    fs::path path(const std::string& digest) const;
    // Whether the artifact is there and still has that digest. It does not look into a folder of more than
    // 1,000 files that has passed before.
    bool holds(const std::string& digest) const;
    // Like holds(), but checks every file. Use it when the content is about to be used.
    bool isIntact(const std::string& digest) const;

    // Stores a step's output and leaves it in place. Its files become read-only, since they share the
    // storage.
    FileTree keep(const fs::path& output) const;
    // Stores a file whose digest the sender has announced.
    void receive(const std::string& digest, const ByteSource& source) const;
    // Makes an artifact of a tree whose files are stored already.
    void assemble(const FileTree& tree) const;
    // Writes a private, writable copy of a tree whose files are stored.
    void copyOut(const FileTree& tree, const fs::path& destination) const;

private:
    using PlaceFile = std::function<void(const TreeEntry&, const fs::path&)>;

    void store(const FileTree& tree, const PlaceFile& placeFile) const;
    void share(const TreeEntry& entry, const fs::path& place) const;
    void makeExecutable(const fs::path& stored) const;

    fs::path m_root;
    fs::path m_scratch;
    FileHasher m_hasher;
    ArtifactChecks m_checks;
};

} // namespace trainyard
