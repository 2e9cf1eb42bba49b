#pragma once

#include "base/text.h"
#include "features/tracking/event_file.h"
#include "features/tracking/run_secrets.h"
#include "scheduler/event_hub.h"
#include "store/storage.h"

#include <QTimer>

namespace trainyard {

// A process that reports, with the names that users know it by.
struct Reporter {
    std::string run;
    std::string step;
    MetricSource source;
};

// Receives the metrics from every source. It stores them, notifies the clients, and raises alerts.
class MetricIngest {
public:
    struct Cursor {
        std::string file;
        std::uint64_t bytes = 0;
    };

    MetricIngest(Storage& storage, EventHub& events);

    // The secrets that are masked in the stored names and texts.
    RunSecrets& secrets() { return m_secrets; }

    void take(const Reporter& reporter, MetricBatch batch, const std::optional<Cursor>& cursor = {});
    void take(const Reporter& reporter, const std::string& file, const std::string& prefix,
              EventFile::Piece piece);
    // Records a sign of progress. A running step that shows none for a long time gets an alert.
    void noteProgress(const Reporter& reporter);
    void raiseAlert(const Reporter& reporter, const std::string& kind, const std::string& message);
    // How long a problem must last before it raises an alert.
    double patience() const;

private:
    struct Pace {
        Reporter reporter;
        double lastSign = 0;
        double longestGap = 0;
    };

    void watchLosses(const Reporter& reporter, const MetricBatch& batch);
    void lookForStalls();

    Storage& m_storage;
    EventHub& m_events;
    RunSecrets m_secrets;
    std::map<std::int64_t, Pace> m_paces; // by step
    QTimer m_stallCheck;
};

} // namespace trainyard
