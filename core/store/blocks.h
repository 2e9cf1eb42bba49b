#pragma once

#include "store/database.h"
#include "store/extent.h"

#include <span>

// A series' points, in the order of their arrival, lie in blocks that carry their own summaries.
namespace trainyard {

struct Block {
    std::int64_t row = 0;
    std::int64_t first = 0; // how many points came before it
    Extent extent;
};

std::vector<Block> blocksOf(Database& database, std::int64_t series);
// Replaces the content of `points`, whose memory can so be used again.
void readBlock(Database& database, const Block& block, std::vector<MetricPoint>& points);
void appendPoints(Database& database, std::int64_t series, std::int64_t storedCount,
                  std::span<const MetricPoint> added);

// Adds the points that are stored as `bytes`.
void unpackPoints(std::string_view bytes, std::vector<MetricPoint>& points);
Extent extentOf(std::span<const MetricPoint> points);

} // namespace trainyard
