#pragma once

#include "protocol/worker_job.h"

#include <memory>

namespace arrow::io {
class InputStream;
}

namespace trainyard {

// MNIST's format: an array of bytes with its dimensions in front. It may be gzipped.
class IdxFile {
public:
    // Checks the file's first bytes, since a stored file has no name.
    static bool looksLikeOne(const fs::path& path);
    explicit IdxFile(const JobInput& file);

    // The first dimension is the number of items.
    const std::vector<std::int64_t>& dimensions() const { return m_dimensions; }
    std::string read(std::size_t bytes);
    void requireEnd();

private:
    std::string readUpTo(std::size_t bytes);

    std::string m_label;
    std::shared_ptr<void> m_codec;
    std::shared_ptr<arrow::io::InputStream> m_stream;
    std::vector<std::int64_t> m_dimensions;
};

} // namespace trainyard
