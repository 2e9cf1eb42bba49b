#pragma once

#include "model_format/image.h"
#include "workers/runtimes/parquet_table.h"

// An image cell of a table holds either the pixels, as a binary PGM or PPM file, or the name of a file in the
// table's folder and the shape to decode it to. Both forms state their shape, so they survive any step that
// copies rows.
namespace trainyard {

constexpr std::size_t kLongestFileCell = 80;

std::string pixelCell(const ImageShape& shape, std::string_view pixels);
// `file` is relative to the table's folder.
std::string fileCell(const std::string& file, const ImageInput& image);
bool isFileCell(std::string_view cell);

// Follows the job's `image`, and takes the shape of the first row.
ImageInput fitImageInput(const JobInput& table, const WorkerJob& job);
// Writes image.shape.bytes() bytes to `pixels`, line by line, with each pixel's channels together.
void copyPixels(std::string_view cell, const fs::path& table, const ImageInput& image, char* pixels);
std::string pixelsOf(const ImageInput& image, const RowBatch& rows);

// Returns a pixel cell with no side longer than `longestSide`, or nothing if the bytes are not an image.
std::optional<std::string> thumbnailOf(std::string_view cell, const fs::path& table,
                                       std::int64_t longestSide);

// Calls `work` for each number below `count`, on as many threads as the step has CPUs, but at least two. If
// several calls fail, throws the error of the lowest number.
void forEachImage(std::size_t count, const std::function<void(std::size_t)>& work);

} // namespace trainyard
