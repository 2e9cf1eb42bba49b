#include "store/blocks.h"

#include <bit>
#include <cstring>

namespace trainyard {
namespace {

static_assert(sizeof(MetricPoint) == 24 && sizeof(Extent) == 96 && std::endian::native == std::endian::little,
              "These are the stored forms.");

constexpr std::int64_t kFullBlock = 1024;
// A block grows only while it is this short, so that a few new points never cost a large write. The short
// blocks become one when together they fill it.
constexpr std::int64_t kGrowingBlock = 32;
constexpr std::size_t kSummarisedBlock = 256;

template <typename T>
Blob blobOf(std::span<const T> items)
{
    return {{reinterpret_cast<const char*>(items.data()), items.size_bytes()}};
}

std::int64_t firstToRewrite(Database& database, std::int64_t series, std::int64_t stored, std::int64_t added)
{
    if (stored % kFullBlock + added >= kFullBlock || stored % kFullBlock == 0)
        return stored - stored % kFullBlock;
    auto last = database.query("SELECT max(first) FROM blocks WHERE series = ?", series);
    last.next();
    return stored - last.integer(0) < kGrowingBlock ? last.integer(0) : stored;
}

} // namespace

void unpackPoints(std::string_view bytes, std::vector<MetricPoint>& points)
{
    const std::size_t count = bytes.size() / sizeof(MetricPoint);
    points.resize(points.size() + count);
    std::memcpy(points.data() + points.size() - count, bytes.data(), count * sizeof(MetricPoint));
}

Extent extentOf(std::span<const MetricPoint> points)
{
    Extent extent;
    for (const auto& point : points)
        extent.add(point);
    return extent;
}

std::vector<Block> blocksOf(Database& database, std::int64_t series)
{
    std::vector<Block> blocks;
    std::vector<MetricPoint> points;
    for (auto row = database.query("SELECT rowid, first, summary FROM blocks WHERE series = ? ORDER BY first",
                                   series);
         row.next();) {
        Block& block = blocks.emplace_back(Block{row.integer(0), row.integer(1)});
        if (const auto summary = row.bytes(2); summary.size() == sizeof(Extent)) {
            std::memcpy(&block.extent, summary.data(), sizeof(Extent));
        } else {
            readBlock(database, block, points);
            block.extent = extentOf(points);
        }
    }
    return blocks;
}

void readBlock(Database& database, const Block& block, std::vector<MetricPoint>& points)
{
    points.clear();
    if (auto row = database.query("SELECT points FROM blocks WHERE rowid = ?", block.row); row.next())
        unpackPoints(row.bytes(0), points);
}

void appendPoints(Database& database, std::int64_t series, std::int64_t storedCount,
                  std::span<const MetricPoint> added)
{
    std::int64_t first = firstToRewrite(database, series, storedCount, std::ssize(added));
    std::vector<MetricPoint> points;
    if (first < storedCount) {
        for (auto row = database.query(
                 "SELECT points FROM blocks WHERE series = ? AND first >= ? ORDER BY first", series, first);
             row.next();)
            unpackPoints(row.bytes(0), points);
        database.execute("DELETE FROM blocks WHERE series = ? AND first >= ?", series, first);
    }
    points.insert(points.end(), added.begin(), added.end());
    for (std::span<const MetricPoint> left = points; !left.empty(); first += kFullBlock) {
        const auto block = left.first(std::min<std::size_t>(left.size(), kFullBlock));
        const Extent summary = extentOf(block);
        database.execute("INSERT INTO blocks VALUES (?, ?, ?, ?)", series, first,
                         blobOf(std::span(&summary, block.size() >= kSummarisedBlock ? 1 : 0)),
                         blobOf(block));
        left = left.subspan(block.size());
    }
}

} // namespace trainyard
