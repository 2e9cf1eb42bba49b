#pragma once

#include "contract/tracking.h"
#include "store/metric_store.h"

namespace trainyard {

// What is recorded about steps apart from their metrics: logged parameters and files, alerts and GPU time.
// It also holds the settings that price that time.
class RunNotes {
public:
    explicit RunNotes(Database& database) : m_database(database) {}

    // Throws if this process has already logged another value under the name. Other attempts and ranks may
    // log other values.
    void logParam(const MetricSource& source, const std::string& name, const std::string& value);
    // Where values differ, the latest attempt's lowest rank wins.
    api::Texts params(std::int64_t step);

    void logFile(std::int64_t step, const std::string& path, const std::string& digest, std::uint64_t size);
    // The keys are the logged paths. Each entry's `path` in the artifact store is left empty.
    api::Outputs files(std::int64_t step);

    // An attempt keeps only its first alert of each kind. Returns whether this one was kept.
    bool raiseAlert(const MetricSource& source, const std::string& kind, const std::string& text);
    std::vector<api::RunAlert> alerts(const std::string& run);

    // `reading` comes from an agent. Its totals replace the earlier ones.
    void noteGpuUse(const MetricSource& source, const Json& reading);
    std::vector<api::UsedGpu> gpus(std::int64_t step);
    api::RunUsage usage(const std::string& run);

    api::WorkspaceSettings settings();
    // Throws on an unknown name or an invalid value, and then changes nothing. Null restores the default.
    void changeSettings(const std::map<std::string, Json>& changes);

    void erase(std::int64_t step);

private:
    Database& m_database;
};

} // namespace trainyard
