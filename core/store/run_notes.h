#pragma once

#include "store/metric_store.h"

namespace trainyard {

// What steps log, and what is observed of them, apart from series: parameters, files, alerts and GPU time.
// Lists come as docs/api.md describes them.
class RunNotes {
public:
    explicit RunNotes(Database& database) : m_database(database) {}

    // Throws when that process has logged another value under the name. Another attempt or rank may.
    void logParam(const MetricSource& source, const std::string& name, const std::string& value);
    // The latest attempt's, and its lowest rank's.
    Json params(std::int64_t step);

    void logFile(std::int64_t step, const std::string& path, const std::string& digest, std::uint64_t size);
    Json files(std::int64_t step);

    // An attempt has one alert of a kind. Returns whether this is it.
    bool raiseAlert(const MetricSource& source, const std::string& kind, const std::string& text);
    Json alerts(const std::string& run);

    // From a reading, whose totals replace the earlier ones.
    void noteGpuUse(const MetricSource& source, const Json& reading);
    Json gpus(std::int64_t step);
    // {gpu_hours, kilowatt_hours, cost}, each null when it is not known. Cached steps cost nothing.
    Json usage(const std::string& run);

    // By name, with the defaults of those that were never set.
    Json settings();
    // Throws on an unknown name or an unfit value, and then changes nothing. Null restores the default.
    void changeSettings(const Json& changes);

    void erase(std::int64_t step);

private:
    Database& m_database;
};

} // namespace trainyard
