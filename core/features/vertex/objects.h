#pragma once

#include "features/vertex/call.h"
#include "protocol/bucket.h"

namespace trainyard::vertex {

// A read-only bucket, in which an object's name starts with an artifact's digest.
constexpr auto kArtifactsBucket = "trainyard-artifacts";
constexpr auto kMappedBuckets = "buckets";

struct Address {
    // Takes gs://BUCKET/NAME or /gcs/BUCKET/NAME.
    static Address of(const std::string& uri);

    std::string bucket;
    std::string name;
};

struct Object {
    std::string name;
    std::uint64_t size = 0;
    std::int64_t generation = 0; // microseconds since 1970 at which it was written
    Json facts;                  // its type, checksum and metadata, if it was uploaded with them

    double modified() const { return static_cast<double>(generation) / 1e6; }
};

// What one gs:// name stands for: a folder of the workspace, or a real bucket that the user has mapped. Every
// valid name exists. The calls block, so they are not for the main thread.
class Objects {
public:
    Objects(Storage& storage, std::string bucket);

    bool isMapped() const { return m_real.has_value(); }
    // Those whose names start with `prefix`, by name.
    std::vector<Object> list(const std::string& prefix) const;
    std::optional<Object> find(const std::string& name) const;
    // Throws if there is none.
    Object get(const std::string& name) const;
    FileDescriptor open(const std::string& name) const;
    // Moves `draft`, a file in the workspace's scratch folder, into place.
    Object put(const std::string& name, const fs::path& draft, const Json& facts = {}) const;
    void describe(const std::string& name, const Json& facts) const;
    void remove(const std::string& name) const;
    // Copies the object of that name, or else all below it, into a new folder. Throws if there is none.
    void copyOut(const std::string& name, const fs::path& folder) const;
    // Lets a program write below that name through /gcs.
    void makeFolder(const std::string& name) const;
    // A digest that changes whenever anything with that prefix has been written or removed.
    std::string state(const std::string& prefix) const;

private:
    fs::path pathOf(const std::string& name) const;
    void requireWritable() const;

    Storage& m_storage;
    std::string m_name;
    std::optional<Bucket> m_real;
};

// The names of the workspace's folders, and of the mapped buckets.
Strings bucketNames(const Workspace& workspace);
// Returns the path for a file on its way into a bucket. Throws unless `id` is 32 hexadecimal digits.
fs::path draftPath(const Workspace& workspace, const std::string& id);

} // namespace trainyard::vertex
