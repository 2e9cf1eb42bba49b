#pragma once

#include "launch/target_kinds.h"
#include "protocol/bucket.h"

namespace trainyard {

// A depot in a bucket, for nodes that share no disk with the engine. Each put() uploads one tar archive,
// which appears atomically and keeps what a bucket would lose: file modes and empty folders.
class BucketDepot : public Depot {
public:
    BucketDepot(std::string url, Credentials credentials);

    Strings missing(const Strings& names) override;
    void put(const std::string& name, const fs::path& source) override;
    bool get(const std::string& name, const fs::path& destination) override;
    void write(const std::string& name, std::string_view bytes) override;
    std::string read(const std::string& name, std::uint64_t offset, std::size_t maxBytes) override;
    std::vector<FileStamp> list(const std::string& folder) override;
    void remove(const std::string& name) override;
    void discard(const std::string& name) override;
    std::map<int, fs::path> getMade(const std::string& name, const fs::path& parent) override;
    double secondsBetweenLooks() const override { return 1; }

    // Wraps the job's script so that the node works on a local copy of the depot and uploads what it writes.
    // The node needs rclone and tar.
    std::string carrying(const JobRequest& job) const;

private:
    Bucket at(const std::string& name) const { return Bucket(m_url, m_credentials()) / name; }

    std::string m_url;
    Credentials m_credentials;
};

} // namespace trainyard
