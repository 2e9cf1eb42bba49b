#include "store/metric_store.h"

#include "base/clock.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <span>

namespace trainyard {
namespace {

static_assert(sizeof(MetricPoint) == 24 && std::endian::native == std::endian::little,
              "This is the stored form.");

constexpr std::size_t kChunkPoints = 1024;
constexpr std::int64_t kNoStep = std::numeric_limits<std::int64_t>::min();

MetricBucket bucketOf(const MetricPoint& point)
{
    return {point.step, point.value, point.value, std::isnan(point.value) ? 1 : 0};
}

void merge(MetricBucket& into, const MetricBucket& other)
{
    into = {std::min(into.step, other.step), std::fmin(into.least, other.least),
            std::fmax(into.greatest, other.greatest), into.nanCount + other.nanCount};
}

} // namespace

std::uint64_t MetricStore::cursor(const MetricSource& source)
{
    auto row =
        m_database.query("SELECT bytes FROM metric_cursors WHERE step = ? AND attempt = ? AND rank = ?",
                         source.step, source.attempt, source.rank);
    return row.next() ? static_cast<std::uint64_t>(row.integer(0)) : 0;
}

void MetricStore::append(const MetricSource& source, const std::vector<MetricLine>& lines,
                         std::uint64_t cursor)
{
    const double arrival = now();
    std::map<std::string, std::vector<MetricPoint>> byName;
    for (const auto& line : lines) {
        for (const auto& [name, value] : line.values)
            byName[name].push_back({line.step.value_or(kNoStep), line.time.value_or(arrival), value});
    }
    m_database.transaction([&] {
        for (auto& [name, added] : byName)
            extend(source, name, std::move(added));
        m_database.execute("INSERT OR REPLACE INTO metric_cursors VALUES (?, ?, ?, ?)", source.step,
                           source.attempt, source.rank, static_cast<std::int64_t>(cursor));
    });
}

void MetricStore::extend(const MetricSource& source, const std::string& name, std::vector<MetricPoint> added)
{
    std::int64_t series = 0;
    std::int64_t count = 0;
    std::int64_t lastStep = -1;
    if (auto row = m_database.query("SELECT id, count, last_step FROM series WHERE step = ? AND attempt = ? "
                                    "AND rank = ? AND name = ?",
                                    source.step, source.attempt, source.rank, name);
        row.next()) {
        std::tie(series, count, lastStep) = std::tuple(row.integer(0), row.integer(1), row.integer(2));
    } else {
        series = m_database.insert(
            "INSERT INTO series (step, attempt, rank, name, count, last_step) VALUES (?, ?, ?, ?, 0, 0)",
            source.step, source.attempt, source.rank, name);
    }
    for (auto& point : added)
        lastStep = point.step = point.step == kNoStep ? lastStep + 1 : point.step;
    m_database.execute("UPDATE series SET count = ?, last_step = ?, last_value = ? WHERE id = ?",
                       count + std::ssize(added), lastStep, added.back().value, series);

    std::int64_t number = count / static_cast<std::int64_t>(kChunkPoints);
    std::vector<MetricPoint> unwritten = chunkPoints(series, number);
    unwritten.insert(unwritten.end(), added.begin(), added.end());
    for (std::size_t first = 0; first < unwritten.size(); first += kChunkPoints) {
        const auto chunk =
            std::span(unwritten).subspan(first, std::min(kChunkPoints, unwritten.size() - first));
        MetricBucket summary = bucketOf(chunk.front());
        for (const auto& point : chunk.subspan(1))
            merge(summary, bucketOf(point));
        m_database.execute("INSERT OR REPLACE INTO chunks VALUES (?, ?, ?, ?, ?, ?, ?, ?)", series, number++,
                           summary.step, std::ranges::max(chunk, {}, &MetricPoint::step).step, summary.least,
                           summary.greatest, summary.nanCount,
                           Blob{{reinterpret_cast<const char*>(chunk.data()), chunk.size_bytes()}});
    }
}

std::vector<MetricPoint> MetricStore::chunkPoints(std::int64_t series, std::int64_t number)
{
    auto row = m_database.query("SELECT points FROM chunks WHERE series = ? AND number = ?", series, number);
    if (!row.next())
        return {};
    const std::string bytes = row.text(0);
    std::vector<MetricPoint> points(bytes.size() / sizeof(MetricPoint));
    std::memcpy(points.data(), bytes.data(), points.size() * sizeof(MetricPoint));
    return points;
}

std::map<std::string, double> MetricStore::lastValues(std::int64_t step, int attempt)
{
    std::map<std::string, double> values;
    for (auto row = m_database.query(
             "SELECT name, last_value FROM series WHERE step = ? AND attempt = ? ORDER BY rank", step,
             attempt);
         row.next();)
        values.emplace(row.text(0), row.number(1));
    return values;
}

std::optional<std::int64_t> MetricStore::findSeries(std::int64_t step, int attempt, std::optional<int> rank,
                                                    const std::string& name)
{
    auto row = m_database.query(
        "SELECT id FROM series WHERE step = ? AND attempt = ? AND ? IN (rank, -1) AND name = ? ORDER BY rank",
        step, attempt, rank.value_or(-1), name);
    return row.next() ? std::optional(row.integer(0)) : std::nullopt;
}

std::vector<MetricPoint> MetricStore::points(std::int64_t series)
{
    std::vector<MetricPoint> all;
    for (std::int64_t number = 0;; ++number) {
        const auto chunk = chunkPoints(series, number);
        if (chunk.empty())
            return all;
        all.insert(all.end(), chunk.begin(), chunk.end());
    }
}

std::vector<MetricBucket> MetricStore::buckets(std::int64_t series, std::int64_t count)
{
    auto range =
        m_database.query("SELECT min(least_step), max(greatest_step) FROM chunks WHERE series = ?", series);
    range.next();
    const std::int64_t first = range.integer(0);
    const __int128_t span = range.integer(1) - first + 1;
    const auto placeOf = [&](std::int64_t step) {
        return static_cast<std::int64_t>(__int128_t{step - first} * count / span);
    };

    std::map<std::int64_t, MetricBucket> filled;
    const auto add = [&](const MetricBucket& part) {
        if (const auto [bucket, isNew] = filled.try_emplace(placeOf(part.step), part); !isNew)
            merge(bucket->second, part);
    };
    auto chunk = m_database.query(
        "SELECT number, least_step, greatest_step, least, greatest, nan_count FROM chunks WHERE series = ?",
        series);
    while (chunk.next()) {
        if (placeOf(chunk.integer(1)) == placeOf(chunk.integer(2))) {
            add({chunk.integer(1), chunk.number(3), chunk.number(4), chunk.integer(5)});
            continue;
        }
        for (const auto& point : chunkPoints(series, chunk.integer(0)))
            add(bucketOf(point));
    }
    std::vector<MetricBucket> result;
    result.reserve(filled.size());
    for (const auto& bucket : filled)
        result.push_back(bucket.second);
    return result;
}

} // namespace trainyard
