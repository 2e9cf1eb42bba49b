#pragma once

#include "models/parquet_table.h"

namespace trainyard {

struct ImageShape {
    std::int64_t height = 0;
    std::int64_t width = 0;
    std::int64_t channels = 0; // 1 or 3

    std::size_t bytes() const { return static_cast<std::size_t>(height * width * channels); }
    // Such as "28×28 grey".
    std::string text() const;
    bool operator==(const ImageShape&) const = default;
};

// A table's cell holds an image as a binary PGM or PPM file. That states its own shape, so it survives any
// step that copies rows, and it needs no decoding.
std::string imageCell(const ImageShape& shape, std::string_view pixels);

// The column that a model takes its images from.
struct ImageInput {
    std::string name;
    ImageShape shape;

    // Follows the job's `image`, and takes the shape of the first row.
    static ImageInput fit(const JobInput& table, const WorkerJob& job);
    // Image by image, line by line, with a pixel's channels together.
    std::string pixelsOf(const RowBatch& rows) const;
};

} // namespace trainyard
