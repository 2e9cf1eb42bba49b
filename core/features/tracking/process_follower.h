#pragma once

#include "features/tracking/folder_follower.h"
#include "features/tracking/gpu_watch.h"
#include "features/tracking/hypertune_file.h"
#include "protocol/agent_record.h"

namespace trainyard {

// Carries what one process and its agent write into the store, from where the store's cursors stand: the
// metrics file, TensorBoard's event files, hypertune's file, the readings, and what it logs in the working
// folder.
class ProcessFollower {
public:
    struct News {
        bool stored = false;
        bool more = false; // the files hold more than one call takes
        std::optional<double> progress;
        Strings gpus; // of the latest reading
    };

    // A log that is a copy must not be added to, since its length says how far it has been copied.
    ProcessFollower(Services& services, Reporter reporter, ProcessFiles files, bool mayAddToLog);

    // A last line without its line break waits until the process has ended.
    News read(bool processEnded);

private:
    void readMetrics(bool processEnded, News& news);
    void readEvents(News& news);
    void readWorkingFolder(bool processEnded, News& news);
    void readHypertune(News& news);
    void readReadings(News& news);
    std::optional<MetricLine> parse(std::string_view line);
    void complain(const std::string& fault);

    Services* m_services;
    Reporter m_reporter;
    ProcessFiles m_files;
    bool m_mayAddToLog;
    std::uint64_t m_metricsCursor;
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
