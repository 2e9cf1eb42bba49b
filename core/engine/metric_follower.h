#pragma once

#include "protocol/agent_record.h"
#include "store/metric_store.h"

namespace trainyard {

// Carries the lines of one process's metrics file into the store, from where the store's cursor stands.
class MetricFollower {
public:
    struct News {
        bool stored = false;
        bool more = false; // the file holds more than one call takes
        std::optional<double> progress;
    };

    MetricFollower(MetricStore& store, const MetricSource& source, ProcessFiles files);

    // A last line without its line break waits until the process has ended.
    News read(bool processEnded);

private:
    std::optional<MetricLine> parse(std::string_view line);
    void complain(std::string_view line, const std::string& fault);

    MetricStore* m_store;
    MetricSource m_source;
    ProcessFiles m_files;
    std::uint64_t m_cursor;
    int m_complaints = 0;
};

} // namespace trainyard
