#pragma once

#include "protocol/agent_record.h"
#include "store/metric_store.h"

namespace trainyard {

// The file that the package cloudml-hypertune reports to. Each report rewrites the file with the newest 100
// reports, so the cursor is a report's time rather than a byte offset.
class HypertuneFile {
public:
    static fs::path of(const ProcessFiles& files) { return files.stem.native() + ".hypertune"; }

    HypertuneFile(fs::path path, std::uint64_t cursor) : m_path(std::move(path)), m_cursor(cursor) {}

    // Returns the reports after the cursor, and advances the cursor. Calls `complain` for each malformed
    // line.
    MetricBatch read(const std::function<void(const std::string&)>& complain);
    // The time of the latest report that was read, in microseconds.
    std::uint64_t cursor() const { return m_cursor; }

private:
    fs::path m_path;
    std::uint64_t m_cursor;
    std::string m_text;
};

} // namespace trainyard
