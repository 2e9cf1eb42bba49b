#pragma once

#include "model_format/image.h"
#include "workers/runtimes/parquet_table.h"

// A table's cell holds an image's pixels as a binary PGM or PPM file, or else the name of its file in the
// table's folder and what to decode it to. Either states its own shape, so it survives any step that copies
// rows.
namespace trainyard {

constexpr std::size_t kLongestFileCell = 80;

std::string pixelCell(const ImageShape& shape, std::string_view pixels);
// `file` is relative to the table's folder.
std::string fileCell(const std::string& file, const ImageInput& image);
bool isFileCell(std::string_view cell);

// Follows the job's `image`, and takes the shape of the first row.
ImageInput fitImageInput(const JobInput& table, const WorkerJob& job);
// Writes image.shape.bytes(), line by line, with a pixel's channels together.
void copyPixels(std::string_view cell, const fs::path& table, const ImageInput& image, char* pixels);
std::string pixelsOf(const ImageInput& image, const RowBatch& rows);

// A pixel cell with no side longer than that. Nothing for bytes that are not an image.
std::optional<std::string> thumbnailOf(std::string_view cell, const fs::path& table,
                                       std::int64_t longestSide);

// Calls `work` for each number below `count`, on the step's CPUs but at least two. Throws the error of the
// lowest.
void forEachImage(std::size_t count, const std::function<void(std::size_t)>& work);

} // namespace trainyard
