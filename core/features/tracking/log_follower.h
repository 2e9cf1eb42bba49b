#pragma once

#include "features/tracking/metric_ingest.h"
#include "features/tracking/printed_metrics.h"
#include "scheduler/extensions.h"

#include <future>

namespace trainyard {

// Stores the metrics that a command prints, for as long as its step reports none in another way.
class LogFollower : public AttemptObserver {
public:
    LogFollower(Storage& storage, MetricIngest& ingest, Reporter reporter, ProcessFiles files, bool isWanted);

    News look(bool processEnded) override;

private:
    void beginReading(bool processEnded);

    Storage* m_storage;
    MetricIngest* m_ingest;
    Reporter m_reporter;
    ProcessFiles m_files;
    std::uint64_t m_cursor = 0;
    std::uint64_t m_seenBytes = 0;
    bool m_isDone;
    PrintedMetrics m_printed; // belongs to the reading while there is one
    std::future<MetricBatch> m_reading;
};

} // namespace trainyard
