#pragma once

#include "base/process.h"

namespace trainyard {

bool isBucketUrl(std::string_view text);

// An object, or all objects below a prefix, in s3:// or gs://. It uses rclone, and every call blocks. Calls
// throw ErrorCode::Unreachable if the store does not respond.
class Bucket {
public:
    struct Object {
        std::string name; // below the prefix
        std::uint64_t size = 0;
        std::string modified; // RFC 3339
        std::string stamp;    // changes whenever the content does
    };

    // `credentials` are added to this process's environment. Throws unless the URL names a bucket.
    Bucket(std::string url, const Environment& credentials);

    Bucket operator/(const std::string& name) const;
    const std::string& url() const { return m_url; }
    // Returns the location in rclone's syntax.
    std::string remote() const;

    // Lists recursively. If the URL names a single object, that object is listed under its own name.
    std::vector<Object> list() const;
    void upload(const fs::path& source) const;
    void download(const fs::path& destination) const;
    std::string read(std::uint64_t offset, std::size_t maxBytes) const;
    void remove() const;
    // Removes only this object, not the objects below it.
    void removeObject() const;
    // Updates a local copy below `cache`, fetching only what has changed, and passes its path to `use`. No
    // other process can change the copy during that call.
    void mirror(const fs::path& cache, const std::function<void(const fs::path&)>& use) const;

private:
    // Returns rclone's standard output, or nothing if the object does not exist.
    std::optional<std::string> rclone(const Strings& arguments) const;

    std::string m_url;
    Environment m_environment;
};

} // namespace trainyard
