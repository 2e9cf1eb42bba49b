#pragma once

#include "features/tracking/folder_follower.h"
#include "features/tracking/gpu_watch.h"
#include "features/tracking/hypertune_file.h"
#include "protocol/agent_record.h"
#include "scheduler/event_hub.h"
#include "scheduler/extensions.h"
#include "store/storage.h"

#include <future>

namespace trainyard {

// Stores what one process and its agent write, starting at the stored cursors: the metrics file,
// TensorBoard's event files, hypertune's file, the readings, and what the process logs in the working folder.
class ProcessFollower : public AttemptObserver {
public:
    // Pass false for `mayAddToLog` if the log is a copy of a remote one, because its length says how much has
    // been copied.
    ProcessFollower(Storage& storage, EventHub& events, MetricIngest& ingest, Reporter reporter,
                    ProcessFiles files, bool mayAddToLog);

    // A last line without a line break is not read until the process has ended.
    News look(bool processEnded) override;
    void alert(const std::string& kind, const std::string& text) override
    {
        m_ingest->raiseAlert(m_reporter, kind, text);
    }

private:
    struct ParsedLines {
        MetricBatch batch;
        std::optional<double> progress;
        Strings faults;
        std::size_t bytes = 0;
        bool more = false;
    };

    // `text` is what the metrics file has from that offset on. Any thread may call it.
    static ParsedLines parseLines(const std::string& text, const ProcessFiles& files, std::uint64_t offset,
                                  bool more);

    void parseFrom(std::uint64_t offset, bool processEnded);
    void readMetrics(bool processEnded, News& news);
    void readEvents(News& news);
    void readWorkingFolder(bool processEnded, News& news);
    void readHypertune(News& news);
    void readReadings(News& news);

    void complain(const std::string& fault);

    Storage* m_storage;
    MetricIngest* m_ingest;
    Reporter m_reporter;
    ProcessFiles m_files;
    bool m_mayAddToLog;
    std::uint64_t m_metricsCursor;
    std::future<ParsedLines> m_parsing;
    std::uint64_t m_readingsCursor;
    HypertuneFile m_hypertune;
    std::optional<std::uint64_t> m_logSize;
    std::map<fs::path, EventFile> m_eventFiles;
    std::shared_ptr<FolderFollower> m_workingFolder;
    bool m_ended = false;
    GpuWatch m_gpus;
    int m_complaints = 0;
};

} // namespace trainyard
