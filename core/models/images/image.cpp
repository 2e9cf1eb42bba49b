#include "models/images/image.h"

#include "models/images/thumbnail.h"

#include <sstream>

namespace trainyard {
namespace {

std::string headerFor(const ImageShape& shape)
{
    return phrase("P%1\n%2 %3\n255\n", shape.channels == 1 ? 5 : 6, shape.width, shape.height);
}

ImageShape shapeOf(std::string_view cell, const std::string& column)
{
    constexpr std::int64_t kLongestSide = 1 << 16;
    std::istringstream header{std::string(cell.substr(0, 32))};
    std::string magic;
    ImageShape shape;
    header >> magic >> shape.width >> shape.height;
    shape.channels = magic == "P5" ? 1 : 3;
    if (std::min(shape.width, shape.height) < 1 || std::max(shape.width, shape.height) > kLongestSide ||
        !cell.starts_with(headerFor(shape)) || cell.size() != headerFor(shape).size() + shape.bytes())
        throw badInput(
            phrase("A value in column '%1' is missing, or is not an image from images.read.", column));
    return shape;
}

} // namespace

std::string ImageShape::text() const
{
    return phrase("%1×%2 %3", width, height, channels == 1 ? "grey" : "colour");
}

std::string imageCell(const ImageShape& shape, std::string_view pixels)
{
    return headerFor(shape).append(pixels);
}

std::optional<std::string> thumbnailOf(std::string_view cell, std::int64_t longestSide)
{
    ImageShape shape;
    try {
        shape = shapeOf(cell, {});
    } catch (const Error&) {
        return std::nullopt;
    }
    const std::string_view pixels = cell.substr(cell.size() - shape.bytes());
    const std::int64_t factor = (std::max(shape.width, shape.height) - 1) / longestSide + 1;
    const ImageShape small{(shape.height - 1) / factor + 1, (shape.width - 1) / factor + 1, shape.channels};
    std::string kept;
    for (std::int64_t y = 0; y < shape.height; y += factor) {
        for (std::int64_t x = 0; x < shape.width; x += factor)
            kept += pixels.substr(static_cast<std::size_t>((y * shape.width + x) * shape.channels),
                                  static_cast<std::size_t>(shape.channels));
    }
    return imageCell(small, kept);
}

ImageInput ImageInput::fit(const JobInput& table, const WorkerJob& job)
{
    const std::string name = readHeader(table).requireColumn(job.text("image"), "`image`").name;
    return {name, shapeOf(readRows(table, {0}).bytes(name).at(0), name)};
}

std::string ImageInput::pixelsOf(const RowBatch& rows) const
{
    const std::string header = headerFor(shape);
    std::string pixels;
    pixels.reserve(rows.size() * shape.bytes());
    for (const std::string_view cell : rows.bytes(name)) {
        if (!cell.starts_with(header) || cell.size() != header.size() + shape.bytes()) {
            throw badInput(phrase("The model takes %1 images, but column '%2' has a %3 one. Set `size` and "
                                  "`colour` in images.read.",
                                  shape.text(), name, shapeOf(cell, name).text()));
        }
        pixels += cell.substr(header.size());
    }
    return pixels;
}

} // namespace trainyard
