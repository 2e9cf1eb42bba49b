#pragma once

#include "protocol/agent_record.h"
#include "store/metric_store.h"

namespace trainyard {

// The file that the package cloudml-hypertune reports to. Each report truncates it and writes the newest 100
// anew, so it is followed by the reports' times rather than by offset.
class HypertuneFile {
public:
    static fs::path of(const ProcessFiles& files) { return files.stem.native() + ".hypertune"; }

    HypertuneFile(fs::path path, std::uint64_t cursor) : m_path(std::move(path)), m_cursor(cursor) {}

    // The reports after the cursor, which it moves. A line that cannot be read goes to `complain`.
    MetricBatch read(const std::function<void(const std::string&)>& complain);
    // The time of the latest report that was read, in microseconds.
    std::uint64_t cursor() const { return m_cursor; }

private:
    fs::path m_path;
    std::uint64_t m_cursor;
    std::string m_text;
};

} // namespace trainyard
