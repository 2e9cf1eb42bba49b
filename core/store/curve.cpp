#include "store/curve.h"

#include "protocol/readings.h"

#include <map>

namespace trainyard {
namespace {

double positionOf(const MetricPoint& point, Axis axis)
{
    return axis == Axis::Step ? static_cast<double>(point.step) : point.time;
}

std::pair<double, double> rangeOf(const Extent& extent, Axis axis)
{
    if (axis == Axis::Time)
        return {extent.leastTime, extent.greatestTime};
    return {extent.leastStep, extent.greatestStep};
}

// Sorts points and whole blocks into the columns of a grid.
class ColumnFiller {
public:
    explicit ColumnFiller(const ColumnGrid& grid)
        : m_grid(grid),
          m_scale(grid.to > grid.from ? grid.count / (grid.to - grid.from) : 0),
          m_columns(static_cast<std::size_t>(grid.count) + 2)
    {
    }

    bool takeWhole(const Block& block)
    {
        const auto [first, last] = rangeOf(block.extent, m_grid.axis);
        if (last < m_grid.from) {
            if (!m_before || last > rangeOf(m_before->extent, m_grid.axis).second)
                m_before = &block;
        } else if (first > m_grid.to) {
            if (!m_after || first < rangeOf(m_after->extent, m_grid.axis).first)
                m_after = &block;
        } else if (first >= m_grid.from && last <= m_grid.to && columnAt(first) == columnAt(last)) {
            m_columns[columnAt(first)].add(block.extent);
        } else {
            return false;
        }
        return true;
    }

    void takePoints(std::span<const MetricPoint> points)
    {
        // Neighbours mostly share a column, and gathering them in a local is several times faster.
        Extent gathered;
        std::size_t column = 1;
        for (const auto& point : points) {
            const double position = positionOf(point, m_grid.axis);
            if (position < m_grid.from || position > m_grid.to) {
                keepIfNearest(point, position);
                continue;
            }
            if (const std::size_t own = columnAt(position); own != column)
                m_columns[std::exchange(column, own)].add(std::exchange(gathered, {}));
            gathered.add(point);
        }
        m_columns[column].add(gathered);
    }

    std::vector<Extent> finish(Database& database)
    {
        std::vector<MetricPoint> points;
        for (const Block* nearest : {m_before, m_after}) {
            if (nearest) {
                readBlock(database, *nearest, points);
                takePoints(points);
            }
        }
        std::erase_if(m_columns, [](const Extent& column) { return column.count == 0; });
        return std::move(m_columns);
    }

private:
    std::size_t columnAt(double position) const
    {
        return 1 + static_cast<std::size_t>(
                       std::min(static_cast<int>((position - m_grid.from) * m_scale), m_grid.count - 1));
    }

    void keepIfNearest(const MetricPoint& point, double position)
    {
        Extent& side = position < m_grid.from ? m_columns.front() : m_columns.back();
        if (side.count == 0 ||
            std::abs(position - m_grid.from) < std::abs(rangeOf(side, m_grid.axis).first - m_grid.from))
            side = extentOf({&point, 1});
    }

    ColumnGrid m_grid;
    double m_scale;
    std::vector<Extent> m_columns; // with one more at each end, for the nearest point outside
    const Block* m_before = nullptr;
    const Block* m_after = nullptr;
};

} // namespace

Curve::Curve(Database& database, std::int64_t step, const std::string& name, std::optional<int> rank,
             std::optional<int> attempt)
    : m_database(&database)
{
    std::vector<std::size_t> resumeStretches;
    for (auto row = database.query(
             "SELECT id, rank FROM series INDEXED BY series_by_name WHERE step = ? AND name = ? "
             "AND ? IN (attempt, 0) ORDER BY rank, attempt",
             step, name, attempt.value_or(0));
         row.next();) {
        rank = rank.value_or(static_cast<int>(row.integer(1)));
        if (rank == row.integer(1))
            addSeries(row.integer(0), resumeStretches);
    }
    // A reading's step only numbers it.
    if (isReadingName(name))
        m_resumes.clear();
    std::int64_t cut = INT64_MAX;
    std::size_t resume = m_resumes.size();
    for (std::size_t stretch = m_stretches.size(); stretch-- > 0;) {
        for (; resume > 0 && resumeStretches[resume - 1] > stretch; --resume)
            cut = std::min(cut, m_resumes[resume - 1].step);
        m_stretches[stretch].cut = cut;
    }
}

// `resumeStretches` gets the first stretch after each resume.
void Curve::addSeries(std::int64_t series, std::vector<std::size_t>& resumeStretches)
{
    const auto resumeHere = [&](const Resume& resume) {
        m_resumes.push_back(resume);
        resumeStretches.push_back(m_stretches.size());
    };
    const std::vector<Block> blocks = blocksOf(*m_database, series);
    if (exists() && !blocks.empty()) {
        std::vector<MetricPoint> points;
        readBlock(*m_database, blocks.front(), points);
        resumeHere({points.front().step, points.front().time});
    }
    auto row = m_database->query(
        "SELECT position, step, time FROM resumes WHERE series = ? ORDER BY position", series);
    bool pending = row.next();
    for (const auto& block : blocks) {
        for (std::int64_t begin = 0; begin < block.extent.count;) {
            const std::int64_t end =
                std::min(block.extent.count, pending ? row.integer(0) - block.first : INT64_MAX);
            m_stretches.push_back({block, std::exchange(begin, end), end});
            if (pending && row.integer(0) == block.first + end) {
                resumeHere({row.integer(1), row.number(2)});
                pending = row.next();
            }
        }
    }
}

void Curve::scan(Part part, const std::function<bool(const Stretch&)>& takeWhole,
                 const std::function<void(std::span<const MetricPoint>)>& takePoints) const
{
    std::vector<MetricPoint> points;
    std::vector<MetricPoint> wanted;
    std::int64_t loadedRow = -1;
    for (const auto& stretch : m_stretches) {
        const Extent& extent = stretch.block.extent;
        const auto isWanted = [&](std::int64_t step) { return (step < stretch.cut) == (part == Part::Kept); };
        if (!isWanted(extent.leastStep) && !isWanted(extent.greatestStep))
            continue;
        const bool whole = isWanted(extent.leastStep) && isWanted(extent.greatestStep) &&
                           stretch.end - stretch.begin == extent.count;
        if (whole && takeWhole && takeWhole(stretch))
            continue;
        if (std::exchange(loadedRow, stretch.block.row) != stretch.block.row)
            readBlock(*m_database, stretch.block, points);
        if (!whole) {
            wanted.clear();
            std::copy_if(points.begin() + stretch.begin, points.begin() + stretch.end,
                         std::back_inserter(wanted),
                         [&](const MetricPoint& point) { return isWanted(point.step); });
        }
        takePoints(whole ? points : wanted);
    }
}

MetricPoint Curve::last() const
{
    std::vector<MetricPoint> points;
    readBlock(*m_database, m_stretches.back().block, points);
    return points.back();
}

Extent Curve::extent(Part part) const
{
    Extent all;
    scan(
        part,
        [&](const Stretch& stretch) {
            all.add(stretch.block.extent);
            return true;
        },
        [&](std::span<const MetricPoint> points) { all.add(extentOf(points)); });
    return all;
}

std::vector<Extent> Curve::columns(const ColumnGrid& grid, Part part) const
{
    ColumnFiller filler(grid);
    scan(
        part, [&](const Stretch& stretch) { return filler.takeWhole(stretch.block); },
        [&](std::span<const MetricPoint> points) { filler.takePoints(points); });
    return filler.finish(*m_database);
}

std::vector<Extent> Curve::buckets(std::int64_t count) const
{
    const Extent all = extent();
    const __int128_t span = __int128_t{all.greatestStep} - all.leastStep + 1;
    const auto placeOf = [&](std::int64_t step) {
        return static_cast<std::int64_t>((__int128_t{step} - all.leastStep) * count / span);
    };
    std::map<std::int64_t, Extent> filled;
    scan(
        Part::Kept,
        [&](const Stretch& stretch) {
            const Extent& extent = stretch.block.extent;
            if (placeOf(extent.leastStep) != placeOf(extent.greatestStep))
                return false;
            filled[placeOf(extent.leastStep)].add(extent);
            return true;
        },
        [&](std::span<const MetricPoint> points) {
            for (const auto& point : points)
                filled[placeOf(point.step)].add(point);
        });
    std::vector<Extent> buckets;
    buckets.reserve(filled.size());
    for (const auto& bucket : filled)
        buckets.push_back(bucket.second);
    return buckets;
}

void Curve::forEachPoint(Part part, const std::function<void(const MetricPoint&)>& visit) const
{
    scan(part, {}, [&](std::span<const MetricPoint> points) { std::ranges::for_each(points, visit); });
}

} // namespace trainyard
