#pragma once

#include "features/tracking/folder_reader.h"
#include "features/tracking/metric_ingest.h"
#include "features/tracking/series_names.h"
#include "protocol/agent_record.h"
#include "scheduler/event_hub.h"
#include "store/storage.h"

#include <future>

namespace trainyard {

// Stores what a script logs in its attempt's working folder, and attributes it to rank 0. The files are read
// in the background.
class FolderFollower {
public:
    struct News {
        bool stored = false;
        bool more = false; // call again at once
        Strings faults;
    };

    // Returns the follower that all ranks of the reporter's attempt share.
    static std::shared_ptr<FolderFollower> of(Storage& storage, EventHub& events, MetricIngest& ingest,
                                              Reporter reporter, const ProcessFiles& files);

    // Call it before storing a batch that a process reported directly. See SeriesNames::reserve().
    static void reserveNames(const MetricSource& source, const MetricBatch& batch);

    FolderFollower(Storage& storage, EventHub& events, MetricIngest& ingest, Reporter reporter,
                   const fs::path& attemptFolder);

    // Call it when a process has ended. read() then sets `more` until all that the process wrote has been
    // read.
    void noteEnd() { m_wantsLastReading = true; }
    News read();

private:
    void store(FolderReader::Events events);
    void store(LoggedRun run);
    void store(const FolderReader::MlflowMedia& media);
    void store(FolderReader::WandbNews news);
    // `logger` is mlflow or wandb.
    std::optional<Reporter> reporterOf(const LoggedRun& run, const std::string& logger);
    void failUnfinishedRuns();

    Storage* m_storage;
    MetricIngest* m_ingest;
    EventHub* m_events;
    Reporter m_reporter;
    SeriesNames m_names;
    std::shared_ptr<FolderReader> m_reader;
    std::future<FolderReader::Findings> m_reading;
    std::chrono::steady_clock::time_point m_due;
    bool m_wantsLastReading = false;
    bool m_isLastReading = false;
    std::set<std::string> m_furtherRuns;
    std::map<std::string, Reporter> m_mlflowReporters; // by MLflow's id
};

} // namespace trainyard
