#pragma once

#include "base/process.h"

namespace trainyard {

bool isBucketUrl(std::string_view text);

// An object, or those below a prefix, in s3:// or gs://. It works through rclone, and every call blocks. A
// store that does not answer is ErrorCode::Unreachable.
class Bucket {
public:
    struct Object {
        std::string name; // below the prefix
        std::uint64_t size = 0;
        std::string modified; // RFC 3339
        std::string stamp;    // changes whenever the content does
    };

    // `credentials` go on top of this process's variables. Throws unless the URL is a bucket's.
    Bucket(std::string url, const Environment& credentials);

    Bucket operator/(const std::string& name) const;
    const std::string& url() const { return m_url; }
    // As rclone's commands name it.
    std::string remote() const;

    // At any depth. A lone object is listed under its own name.
    std::vector<Object> list() const;
    void upload(const fs::path& source) const;
    void download(const fs::path& destination) const;
    std::string read(std::uint64_t offset, std::size_t maxBytes) const;
    void remove() const;
    // Not also those below it.
    void removeObject() const;
    // Brings a copy below `cache` up to date, fetching only what has changed, and gives it to `use` while no
    // other process may change it.
    void mirror(const fs::path& cache, const std::function<void(const fs::path&)>& use) const;

private:
    // Returns standard output. What is absent gives nothing.
    std::optional<std::string> rclone(const Strings& arguments) const;

    std::string m_url;
    Environment m_environment;
};

} // namespace trainyard
