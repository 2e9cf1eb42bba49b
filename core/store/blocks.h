#pragma once

#include "store/database.h"
#include "store/extent.h"

#include <span>

// A series' points are stored in blocks, in the order of their arrival. Each block has a summary.
namespace trainyard {

struct Block {
    std::int64_t row = 0;
    std::int64_t first = 0; // how many points came before it
    Extent extent;
};

std::vector<Block> blocksOf(Database& database, std::int64_t series);
// Replaces the content of `points`, so that the caller can reuse its memory.
void readBlock(Database& database, const Block& block, std::vector<MetricPoint>& points);
void appendPoints(Database& database, std::int64_t series, std::int64_t storedCount,
                  std::span<const MetricPoint> added);

// Decodes the stored `bytes`, and appends their points to `points`.
void unpackPoints(std::string_view bytes, std::vector<MetricPoint>& points);
Extent extentOf(std::span<const MetricPoint> points);

} // namespace trainyard
