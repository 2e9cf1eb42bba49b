#include "store/run_notes.h"

#include "base/clock.h"
#include "base/text.h"

namespace trainyard {
namespace {

std::optional<double> knownNumber(double value)
{
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

void checkSetting(const std::string& name, const Json& value)
{
    const Strings names = keysOf(api::encode(api::WorkspaceSettings()).get<Json::object_t>());
    if (!contains(names, name))
        throw badInput(phrase("There is no setting '%1'.%2", name, suggestion(name, names)));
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

api::Texts RunNotes::params(std::int64_t step)
{
    api::Texts params;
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

api::Outputs RunNotes::files(std::int64_t step)
{
    api::Outputs files;
    for (auto row = m_database.query("SELECT path, digest, size FROM logged_files WHERE step = ?", step);
         row.next();)
        files[row.text(0)] = {"file", row.text(1), static_cast<std::uint64_t>(row.integer(2))};
    return files;
}

bool RunNotes::raiseAlert(const MetricSource& source, const std::string& kind, const std::string& text)
{
    return m_database
        .query("INSERT OR IGNORE INTO alerts VALUES (?, ?, ?, ?, ?) RETURNING 1", source.step, source.attempt,
               kind, text, now())
        .next();
}

std::vector<api::RunAlert> RunNotes::alerts(const std::string& run)
{
    std::vector<api::RunAlert> alerts;
    for (auto row =
             m_database.query("SELECT name, attempt, kind, text, time FROM steps JOIN alerts ON step = "
                              "coalesce(origin, id) WHERE run = ? ORDER BY time",
                              run);
         row.next();)
        alerts.push_back({.step = row.text(0),
                          .attempt = static_cast<int>(row.integer(1)),
                          .kind = row.text(2),
                          .text = row.text(3),
                          .time = row.number(4)});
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

std::vector<api::UsedGpu> RunNotes::gpus(std::int64_t step)
{
    std::vector<api::UsedGpu> gpus;
    for (auto row = m_database.query(
             "SELECT DISTINCT rank, host, number, uuid, model FROM gpu_use WHERE step = ? ORDER BY 1, 2, 3",
             step);
         row.next();)
        gpus.push_back({.rank = static_cast<int>(row.integer(0)),
                        .host = row.text(1),
                        .index = static_cast<int>(row.integer(2)),
                        .uuid = row.text(3),
                        .name = row.text(4)});
    return gpus;
}

api::RunUsage RunNotes::usage(const std::string& run)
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
    const api::WorkspaceSettings prices = settings();
    api::RunUsage usage{.gpuHours = hours, .kilowattHours = knownNumber(energy), .currency = prices.currency};
    if (hours > 0 && (prices.gpuHourPrice || prices.kilowattHourPrice))
        usage.cost = knownNumber(prices.gpuHourPrice.value_or(0) * hours +
                                 (prices.kilowattHourPrice ? *prices.kilowattHourPrice * energy : 0));
    return usage;
}

api::WorkspaceSettings RunNotes::settings()
{
    Json stored = api::encode(api::WorkspaceSettings());
    // The table also has rows of the engine's own, which are not JSON.
    for (auto row = m_database.query("SELECT name, value FROM settings"); row.next();) {
        if (stored.contains(row.text(0)))
            stored[row.text(0)] = row.json(1);
    }
    return api::decode<api::WorkspaceSettings>(stored);
}

void RunNotes::changeSettings(const std::map<std::string, Json>& changes)
{
    m_database.transaction([&] {
        for (const auto& [name, value] : changes) {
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
    for (const auto* table : {"logged_params", "logged_files", "logged_models", "alerts", "gpu_use", "media"})
        m_database.execute(phrase("DELETE FROM %1 WHERE step = ?", table), step);
}

} // namespace trainyard
