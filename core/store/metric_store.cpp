#include "store/metric_store.h"

#include "base/text.h"
#include "contract/metric_names.h"
#include "protocol/readings.h"
#include "store/blocks.h"

#include <algorithm>
#include <bit>
#include <set>

namespace trainyard {
namespace {

bool hasStep(std::span<const MetricPoint> points, std::int64_t step)
{
    return std::ranges::find(points.rbegin(), points.rend(), step, &MetricPoint::step) != points.rend();
}

} // namespace

void MetricBatch::add(const MetricLine& line, double arrival)
{
    for (const auto& [name, value] : line.values)
        add(name, {line.step.value_or(kNextStep), line.time.value_or(arrival), value});
}

bool MetricStore::append(const MetricSource& source, MetricBatch batch)
{
    bool anyNew = false;
    m_database.transaction([&] {
        if (!admit(source, batch))
            return;
        for (auto& [name, added] : batch.series) {
            Head head;
            if (auto row = m_database.query(
                    "SELECT id, count, last_step, unordered, last_value FROM series WHERE step = ? "
                    "AND attempt = ? AND rank = ? AND name = ?",
                    source.step, source.attempt, source.rank, name);
                row.next()) {
                head = {row.integer(0), row.integer(1), row.integer(2), row.integer(3) != 0, row.number(4)};
            } else {
                head.id = m_database.insert("INSERT INTO series (step, attempt, rank, name, count, "
                                            "last_step, printed) VALUES (?, ?, ?, ?, 0, 0, ?)",
                                            source.step, source.attempt, source.rank, name,
                                            static_cast<int>(batch.dialect == MetricBatch::Dialect::Printed));
                anyNew = true;
            }
            if (batch.dialect == MetricBatch::Dialect::Mlflow)
                dropStored(head, added.points);
            if (!added.points.empty())
                extend(head, added, batch.dialect);
        }
    });
    return anyNew;
}

bool MetricStore::admit(const MetricSource& source, const MetricBatch& batch)
{
    if (batch.dialect == MetricBatch::Dialect::Printed)
        return !hasReported(source.step);
    if (std::ranges::any_of(batch.series, [](const auto& series) { return !isReadingName(series.first); }))
        eraseSeries(m_database.query("SELECT id FROM series WHERE step = ? AND printed", source.step));
    return true;
}

bool MetricStore::arePrinted(std::int64_t step)
{
    return m_database.query("SELECT 1 FROM series WHERE step = ? AND printed", step).next();
}

bool MetricStore::hasReported(std::int64_t step)
{
    return m_database
        .query("SELECT 1 FROM series WHERE step = ? AND NOT printed AND instr(name, ?) != 1", step,
               std::string(kReadingPrefix))
        .next();
}

void MetricStore::erasePrinted(const MetricSource& source)
{
    m_database.transaction([&] {
        eraseSeries(
            m_database.query("SELECT id FROM series WHERE step = ? AND attempt = ? AND rank = ? AND printed",
                             source.step, source.attempt, source.rank));
    });
}

void MetricStore::eraseSeries(Database::Query ids)
{
    std::vector<std::int64_t> erased;
    while (ids.next())
        erased.push_back(ids.integer(0));
    for (const std::int64_t id : erased) {
        m_database.execute("DELETE FROM blocks WHERE series = ?", id);
        m_database.execute("DELETE FROM resumes WHERE series = ?", id);
        m_database.execute("DELETE FROM series WHERE id = ?", id);
    }
}

void MetricStore::extend(Head head, MetricBatch::Series& added, MetricBatch::Dialect dialect)
{
    using enum MetricBatch::Dialect;
    const std::span points(added.points);
    for (std::size_t i = 0; i < points.size(); ++i) {
        MetricPoint& point = points[i];
        if (point.step == MetricBatch::kNextStep)
            point.step = head.lastStep + 1;
        const std::int64_t position = head.count + static_cast<std::int64_t>(i);
        bool resumes = added.restarted && i == 0 && point.step <= head.lastStep;
        if (!resumes && dialect != Mlflow && position > 0 && point.step < head.lastStep) {
            // Once steps have come out of order, a repeated one says nothing, and looking for it is slow.
            resumes = !head.unordered && isResume(head, points.first(i), point.step);
            head.unordered = !resumes;
        }
        if (resumes && position > 0)
            m_database.execute("INSERT INTO resumes VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET step = "
                               "min(step, excluded.step)",
                               head.id, position, point.step, point.time);
        // In MLflow, the last value is the greatest step's.
        if (dialect != Mlflow || resumes || position == 0 || point.step >= head.lastStep)
            std::tie(head.lastStep, head.lastValue) = std::pair(point.step, point.value);
    }
    m_database.execute(
        "UPDATE series SET count = ?, last_step = ?, last_value = ?, unordered = ? WHERE id = ?",
        head.count + std::ssize(points), head.lastStep, head.lastValue, static_cast<int>(head.unordered),
        head.id);
    appendPoints(m_database, head.id, head.count, points);
}

void MetricStore::dropStored(const Head& head, std::vector<MetricPoint>& points)
{
    const Extent added = extentOf(points);
    if (added.leastStep > head.lastStep)
        return;
    using Bits = std::array<std::uint64_t, 3>;
    std::set<Bits> stored;
    std::vector<MetricPoint> some;
    for (const auto& block : blocksOf(m_database, head.id)) {
        if (block.extent.greatestStep < added.leastStep || block.extent.leastStep > added.greatestStep ||
            block.extent.greatestTime < added.leastTime || block.extent.leastTime > added.greatestTime)
            continue;
        readBlock(m_database, block, some);
        std::ranges::transform(some, std::inserter(stored, stored.end()), std::bit_cast<Bits, MetricPoint>);
    }
    std::erase_if(points,
                  [&](const MetricPoint& point) { return stored.contains(std::bit_cast<Bits>(point)); });
}

bool MetricStore::isResume(const Head& head, std::span<const MetricPoint> unstored, std::int64_t step)
{
    // A script that goes back to its first step counts anew in each epoch.
    std::int64_t least = unstored.empty() ? INT64_MAX : extentOf(unstored).leastStep;
    for (const auto& block : blocksOf(m_database, head.id))
        least = std::min(least, block.extent.leastStep);
    return step > least && (hasStep(unstored, step) || holdsStep(head.id, step));
}

bool MetricStore::holdsStep(std::int64_t series, std::int64_t step)
{
    std::vector<MetricPoint> points;
    return std::ranges::any_of(blocksOf(m_database, series), [&](const Block& block) {
        if (step < block.extent.leastStep || step > block.extent.greatestStep)
            return false;
        readBlock(m_database, block, points);
        return hasStep(points, step);
    });
}

void MetricStore::rewind(const MetricSource& source, const std::string& prefix, std::int64_t step,
                         double time)
{
    m_database.execute(
        "INSERT OR REPLACE INTO resumes SELECT id, count, ?1, ?2 FROM series WHERE step = ?3 AND "
        "attempt = ?4 AND rank = ?5 AND last_step >= ?1 AND instr(name, ?6) != 1 AND instr(name, ?7) = 1",
        step, time, source.step, source.attempt, source.rank, std::string(kReadingPrefix), prefix);
}

void MetricStore::rewindSeries(const MetricSource& source, const std::string& name, const MetricPoint& to)
{
    m_database.execute(
        "INSERT OR REPLACE INTO resumes SELECT id, count, ?1, ?2 FROM series WHERE step = ?3 AND "
        "attempt = ?4 AND rank = ?5 AND name = ?6 AND last_step >= ?1",
        to.step, to.time, source.step, source.attempt, source.rank, name);
}

bool MetricStore::has(const MetricSource& source, const std::string& name)
{
    return m_database
        .query(
            "SELECT 1 FROM series WHERE step = ? AND attempt = ? AND rank = ? AND name = ? AND NOT printed",
            source.step, source.attempt, source.rank, name)
        .next();
}

void MetricStore::rename(const MetricSource& source, const std::string& name, const std::string& newName)
{
    if (!has(source, newName))
        m_database.execute(
            "UPDATE series SET name = ? WHERE step = ? AND attempt = ? AND rank = ? AND name = ?", newName,
            source.step, source.attempt, source.rank, name);
}

void MetricStore::setCursor(const MetricSource& source, const std::string& file, std::uint64_t bytes)
{
    m_database.execute("INSERT OR REPLACE INTO file_cursors VALUES (?, ?, ?, ?, ?)", source.step,
                       source.attempt, source.rank, file, static_cast<std::int64_t>(bytes));
}

std::uint64_t MetricStore::cursor(const MetricSource& source, const std::string& file)
{
    auto row = m_database.query(
        "SELECT bytes FROM file_cursors WHERE step = ? AND attempt = ? AND rank = ? AND file = ?",
        source.step, source.attempt, source.rank, file);
    return row.next() ? static_cast<std::uint64_t>(row.integer(0)) : 0;
}

std::map<std::string, std::uint64_t> MetricStore::cursors(const MetricSource& source)
{
    std::map<std::string, std::uint64_t> all;
    for (auto row = m_database.query(
             "SELECT file, bytes FROM file_cursors WHERE step = ? AND attempt = ? AND rank = ?", source.step,
             source.attempt, source.rank);
         row.next();)
        all.emplace(row.text(0), row.integer(1));
    return all;
}

std::map<std::string, double> MetricStore::lastValues(std::int64_t step, int attempt)
{
    return lastValues(step, attempt, false);
}

std::map<std::string, double> MetricStore::lastPrintedValues(std::int64_t step, int attempt)
{
    return lastValues(step, attempt, true);
}

std::map<std::string, double> MetricStore::lastValues(std::int64_t step, int attempt, bool printed)
{
    std::map<std::string, double> values;
    for (auto row = m_database.query("SELECT name, last_value FROM series WHERE step = ? AND attempt = ? AND "
                                     "printed = ? ORDER BY rank",
                                     step, attempt, static_cast<int>(printed));
         row.next();) {
        if (!isReadingName(row.bytes(0)) && !layerFamilyOf(row.bytes(0)))
            values.emplace(row.text(0), row.number(1));
    }
    return values;
}

std::vector<std::pair<std::string, int>> MetricStore::seriesOf(std::int64_t step)
{
    std::vector<std::pair<std::string, int>> series;
    for (auto row = m_database.query(
             "SELECT DISTINCT name, rank FROM series WHERE step = ? ORDER BY name, rank", step);
         row.next();)
        series.emplace_back(row.text(0), static_cast<int>(row.integer(1)));
    return series;
}

void MetricStore::erase(std::int64_t step)
{
    for (const auto* table : {"blocks", "resumes"})
        m_database.execute(
            phrase("DELETE FROM %1 WHERE series IN (SELECT id FROM series WHERE step = ?)", table), step);
    for (const auto* table : {"series", "file_cursors"})
        m_database.execute(phrase("DELETE FROM %1 WHERE step = ?", table), step);
}

void MetricStore::adoptChunks()
{
    for (bool more = true; more;) {
        m_database.transaction([&] {
            Head head;
            MetricBatch::Series moved;
            for (auto row = m_database.query("SELECT series, points FROM chunks WHERE series = "
                                             "(SELECT min(series) FROM chunks) ORDER BY number");
                 row.next();) {
                head.id = row.integer(0);
                unpackPoints(row.bytes(1), moved.points);
            }
            more = head.id != 0;
            if (more) {
                m_database.execute("DELETE FROM chunks WHERE series = ?", head.id);
                extend(head, moved, MetricBatch::Dialect::MetricsFile);
            }
        });
    }
}

std::optional<std::string> MetricStore::busiestSeries(std::int64_t step)
{
    auto row = m_database.query(
        "SELECT name FROM series WHERE step = ? AND instr(name, ?) != 1 ORDER BY count DESC, name LIMIT 1",
        step, std::string(kReadingPrefix));
    return row.next() ? std::optional(row.text(0)) : std::nullopt;
}

std::optional<std::pair<std::string, double>>
MetricStore::lastOfEither(std::int64_t step, const std::string& name, const std::string& otherName)
{
    auto row = m_database.query("SELECT name, last_value FROM series INDEXED BY series_by_name WHERE step = "
                                "? AND name IN (?, ?) ORDER BY rank, attempt DESC",
                                step, name, otherName);
    return row.next() ? std::optional(std::pair(row.text(0), row.number(1))) : std::nullopt;
}

} // namespace trainyard
