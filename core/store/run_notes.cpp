#include "store/run_notes.h"

#include "base/clock.h"
#include "base/text.h"

namespace trainyard {
namespace {

const Json kDefaultSettings = {{"gpu_hour_price", nullptr},
                               {"kilowatt_hour_price", nullptr},
                               {"currency", ""},
                               {"alert_after_seconds", 300}};

Json numberOrNull(double value)
{
    return std::isnan(value) ? Json() : Json(value);
}

void checkSetting(const std::string& name, const Json& value)
{
    if (!kDefaultSettings.contains(name))
        throw badInput(phrase("There is no setting '%1'.%2", name,
                              suggestion(name, keysOf(kDefaultSettings.get<Json::object_t>()))));
    if (value.is_null())
        return;
    if (name == "currency" && (!value.is_string() || plainText(value).size() > 16))
        throw badInput("currency is a short text, such as EUR.");
    const int least = name == "alert_after_seconds" ? 1 : 0;
    if (name != "currency" && (!value.is_number() || value < least))
        throw badInput(
            phrase("%1 must be a number of at least %2, not %3.", name, least, shortened(jsonText(value))));
}

} // namespace

void RunNotes::logParam(const MetricSource& source, const std::string& name, const std::string& value)
{
    auto stored = m_database.query("INSERT INTO logged_params VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
                                   "SET value = value RETURNING value",
                                   source.step, name, source.attempt, source.rank, value);
    if (stored.next() && stored.bytes(0) != value)
        throw badInput(
            phrase("Changing param values is not allowed: '%1' was logged as '%2', and now as '%3'.", name,
                   shortened(stored.bytes(0)), shortened(value)));
}

Json RunNotes::params(std::int64_t step)
{
    Json params = Json::object();
    for (auto row = m_database.query(
             "SELECT name, value FROM logged_params WHERE step = ? ORDER BY attempt, rank DESC", step);
         row.next();)
        params[row.text(0)] = row.text(1);
    return params;
}

void RunNotes::logFile(std::int64_t step, const std::string& path, const std::string& digest,
                       std::uint64_t size)
{
    m_database.execute("INSERT OR REPLACE INTO logged_files VALUES (?, ?, ?, ?)", step, path, digest,
                       static_cast<std::int64_t>(size));
}

Json RunNotes::files(std::int64_t step)
{
    Json files = Json::object();
    for (auto row = m_database.query("SELECT path, digest, size FROM logged_files WHERE step = ?", step);
         row.next();)
        files[row.text(0)] = {{"type", "file"}, {"digest", row.text(1)}, {"size", row.integer(2)}};
    return files;
}

bool RunNotes::raiseAlert(const MetricSource& source, const std::string& kind, const std::string& text)
{
    return m_database
        .query("INSERT OR IGNORE INTO alerts VALUES (?, ?, ?, ?, ?) RETURNING 1", source.step, source.attempt,
               kind, text, now())
        .next();
}

Json RunNotes::alerts(const std::string& run)
{
    Json alerts = Json::array();
    for (auto row =
             m_database.query("SELECT name, attempt, kind, text, time FROM steps JOIN alerts ON step = "
                              "coalesce(origin, id) WHERE run = ? ORDER BY time",
                              run);
         row.next();)
        alerts.push_back({{"step", row.text(0)},
                          {"attempt", row.integer(1)},
                          {"kind", row.text(2)},
                          {"text", row.text(3)},
                          {"time", row.number(4)}});
    return alerts;
}

void RunNotes::noteGpuUse(const MetricSource& source, const Json& reading)
{
    for (const auto& gpu : reading.at("gpus")) {
        m_database.execute("INSERT OR REPLACE INTO gpu_use VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", source.step,
                           source.attempt, source.rank, plainText(gpu.at("uuid")),
                           plainText(reading.at("host")), gpu.at("index").get<int>(),
                           plainText(gpu.at("name")), gpu.at("seconds").get<double>(),
                           gpu.at("joules").is_null() ? double{NAN} : gpu.at("joules").get<double>());
    }
}

Json RunNotes::gpus(std::int64_t step)
{
    Json gpus = Json::array();
    for (auto row = m_database.query(
             "SELECT DISTINCT rank, host, number, uuid, model FROM gpu_use WHERE step = ? ORDER BY 1, 2, 3",
             step);
         row.next();)
        gpus.push_back({{"rank", row.integer(0)},
                        {"host", row.text(1)},
                        {"index", row.integer(2)},
                        {"uuid", row.text(3)},
                        {"name", row.text(4)}});
    return gpus;
}

Json RunNotes::usage(const std::string& run)
{
    // Ranks that share a GPU count it once. The energy is known only if it is known for every GPU.
    auto row = m_database.query("SELECT total(seconds) / 3600, iif(count(joules) = count(*), sum(joules), "
                                "NULL) / 3.6e6 FROM (SELECT max(seconds) "
                                "AS seconds, max(joules) AS joules FROM steps JOIN gpu_use ON step = id "
                                "WHERE run = ? GROUP BY step, attempt, uuid)",
                                run);
    row.next();
    const double hours = row.number(0);
    const double energy = row.number(1);
    Json cost;
    if (const Json prices = hours > 0 ? settings() : Json(); !prices.is_null()) {
        for (const auto& [name, amount] :
             {std::pair("gpu_hour_price", hours), std::pair("kilowatt_hour_price", energy)}) {
            if (prices.at(name).is_number())
                cost = (cost.is_null() ? 0 : cost.get<double>()) + prices.at(name).get<double>() * amount;
        }
    }
    return {{"gpu_hours", hours},
            {"kilowatt_hours", numberOrNull(energy)},
            {"cost", cost.is_null() ? cost : numberOrNull(cost.get<double>())}};
}

Json RunNotes::settings()
{
    Json values = kDefaultSettings;
    for (auto row = m_database.query("SELECT name, value FROM settings"); row.next();) {
        if (values.contains(row.text(0)))
            values[row.text(0)] = row.json(1);
    }
    return values;
}

void RunNotes::changeSettings(const Json& changes)
{
    m_database.transaction([&] {
        for (const auto& [name, value] : changes.items()) {
            checkSetting(name, value);
            if (value.is_null())
                m_database.execute("DELETE FROM settings WHERE name = ?", name);
            else
                m_database.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value);
        }
    });
}

void RunNotes::erase(std::int64_t step)
{
    for (const auto* table : {"logged_params", "logged_files", "logged_models", "alerts", "gpu_use"})
        m_database.execute(phrase("DELETE FROM %1 WHERE step = ?", table), step);
}

} // namespace trainyard
