#include "store/media_store.h"

#include <algorithm>

namespace trainyard {

void MediaStore::add(const MetricSource& source, const LoggedMedia& item)
{
    m_database.execute("INSERT INTO media (step, attempt, name, kind, at, time, caption, digest, content) "
                       "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                       source.step, source.attempt, item.name, api::mediaKindName(item.kind),
                       std::max<std::int64_t>(item.at, 0), item.time, item.caption, item.digest,
                       Blob{item.content});
}

std::vector<api::MediaSeries> MediaStore::seriesOf(std::int64_t step)
{
    const auto kinds = enumNames(api::MediaKind());
    std::vector<api::MediaSeries> series;
    for (auto row = m_database.query(
             "SELECT DISTINCT name, kind, at FROM media WHERE step = ? ORDER BY name, kind, at", step);
         row.next();) {
        const auto known = std::ranges::find(kinds, row.bytes(1));
        if (known == kinds.end())
            continue;
        const auto kind = static_cast<api::MediaKind>(known - kinds.begin());
        if (series.empty() || series.back().name != row.bytes(0) || series.back().kind != kind)
            series.push_back({.name = row.text(0), .kind = kind});
        series.back().at.push_back(row.integer(2));
    }
    return series;
}

MediaStore::Items MediaStore::items(std::int64_t step, const std::string& name, api::MediaKind kind,
                                    std::int64_t at, int most)
{
    const std::string kindName = api::mediaKindName(kind);
    auto latest = m_database.query("SELECT at, attempt FROM media WHERE step = ? AND name = ? AND kind = ? "
                                   "AND at <= ? ORDER BY at DESC, attempt DESC LIMIT 1",
                                   step, name, kindName, at);
    if (!latest.next())
        return {};
    const std::string chosen =
        " FROM media WHERE step = ? AND name = ? AND kind = ? AND at = ? AND attempt = ?";
    auto count = m_database.query("SELECT count(*)" + chosen, step, name, kindName, latest.integer(0),
                                  latest.integer(1));
    Items found{count.next() ? count.integer(0) : 0};
    for (auto row =
             m_database.query("SELECT time, caption, content, digest" + chosen + " ORDER BY id DESC LIMIT ?",
                              step, name, kindName, latest.integer(0), latest.integer(1), most);
         row.next();)
        found.last.push_back(
            {name, kind, latest.integer(0), row.number(0), row.text(1), row.text(2), row.text(3)});
    std::ranges::reverse(found.last);
    return found;
}

void MediaStore::setConfig(const MetricSource& source, const std::string& name, const std::string& value)
{
    // No process has this rank, so MLflow's client never finds its parameter taken.
    constexpr int kConfigRank = INT32_MAX;
    m_database.execute("INSERT INTO logged_params (step, name, attempt, rank, value) VALUES (?, ?, ?, ?, ?) "
                       "ON CONFLICT DO UPDATE SET value = excluded.value",
                       source.step, name, source.attempt, kConfigRank, value);
}

} // namespace trainyard
