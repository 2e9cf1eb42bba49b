#include "workers/runtimes/images/image_cells.h"

#include "base/process.h"
#include "protocol/table_files.h"
#include "workers/runtimes/images/decoding.h"

#include <atomic>
#include <mutex>
#include <sstream>
#include <thread>

namespace trainyard {
namespace {

std::string headerFor(const ImageShape& shape)
{
    return phrase("P%1\n%2 %3\n255\n", shape.channels == 1 ? 5 : 6, shape.width, shape.height);
}

struct CellHead {
    std::string file; // empty for pixels
    ImageInput image;
};

CellHead headOf(std::string_view cell, const std::string& column)
{
    constexpr std::int64_t kLongestSide = 1 << 16;
    std::istringstream words{std::string(cell.substr(0, kLongestFileCell))};
    CellHead head{.image = {column}};
    ImageShape& shape = head.image.shape;
    words >> head.file >> shape.width >> shape.height;
    bool sound = false;
    if (isFileCell(cell)) {
        words >> shape.channels >> head.image.bits;
        sound = (shape.channels == 1 || shape.channels == 3) && head.image.bits >= 1 &&
                head.image.bits <= 16 && std::ranges::count(head.file, '/') == 1;
    } else {
        shape.channels = std::exchange(head.file, {}) == "P5" ? 1 : 3;
        sound = cell.starts_with(headerFor(shape)) && cell.size() == headerFor(shape).size() + shape.bytes();
    }
    if (!sound || std::min(shape.width, shape.height) < 1 ||
        std::max(shape.width, shape.height) > kLongestSide)
        throw badInput(
            phrase("A value in column '%1' is missing, or is not an image from images.read.", column));
    return head;
}

} // namespace

std::string pixelCell(const ImageShape& shape, std::string_view pixels)
{
    return headerFor(shape).append(pixels);
}

std::string fileCell(const std::string& file, const ImageInput& image)
{
    return phrase("%1 %2 %3 %4 %5", file, image.shape.width, image.shape.height, image.shape.channels,
                  image.bits);
}

bool isFileCell(std::string_view cell)
{
    return cell.starts_with(kTableImagesFolder) && cell.size() <= kLongestFileCell;
}

ImageInput fitImageInput(const JobInput& table, const WorkerJob& job)
{
    const std::string name = readHeader(table).requireColumn(job.text("image"), "`image`").name;
    return headOf(readRows(table, {0}).bytes(name).at(0), name).image;
}

void copyPixels(std::string_view cell, const fs::path& table, const ImageInput& image, char* pixels)
{
    if (isFileCell(cell)) {
        const std::string file = headOf(cell, image.name).file;
        if (!hasImageFiles(table) || !fs::exists(table / file))
            throw badInput(
                phrase("Column '%1' names image files that are not beside the table. Give the table's whole "
                       "folder, or set `pixels: true` in images.read.",
                       image.name));
        std::ranges::copy(decodePicture(readFile(table / file), file, image).pixels, pixels);
        return;
    }
    const std::string header = headerFor(image.shape);
    if (!cell.starts_with(header) || cell.size() != header.size() + image.shape.bytes()) {
        throw badInput(phrase("The model takes %1 images, but column '%2' has a %3 one. Set `size` and "
                              "`colour` in images.read.",
                              image.shape.text(), image.name, headOf(cell, image.name).image.shape.text()));
    }
    std::ranges::copy(cell.substr(header.size()), pixels);
}

std::string pixelsOf(const ImageInput& image, const RowBatch& rows)
{
    const auto cells = rows.bytes(image.name);
    std::string pixels(cells.size() * image.shape.bytes(), '\0');
    const auto copy = [&](std::size_t row) {
        copyPixels(cells[row], rows.table(), image, &pixels[row * image.shape.bytes()]);
    };
    if (std::ranges::any_of(cells, isFileCell)) {
        forEachImage(cells.size(), copy);
    } else {
        for (std::size_t row = 0; row < cells.size(); ++row)
            copy(row);
    }
    return pixels;
}

std::optional<std::string> thumbnailOf(std::string_view cell, const fs::path& table, std::int64_t longestSide)
{
    ImageInput image;
    std::string pixels;
    try {
        image = headOf(cell, {}).image;
        pixels.resize(image.shape.bytes());
        copyPixels(cell, table, image, pixels.data());
    } catch (const Error&) {
        return std::nullopt;
    }
    const ImageShape& shape = image.shape;
    const std::int64_t factor = (std::max(shape.width, shape.height) - 1) / longestSide + 1;
    const ImageShape small{(shape.height - 1) / factor + 1, (shape.width - 1) / factor + 1, shape.channels};
    std::string kept;
    for (std::int64_t y = 0; y < shape.height; y += factor) {
        for (std::int64_t x = 0; x < shape.width; x += factor)
            kept.append(pixels, static_cast<std::size_t>((y * shape.width + x) * shape.channels),
                        static_cast<std::size_t>(shape.channels));
    }
    return pixelCell(small, kept);
}

void forEachImage(std::size_t count, const std::function<void(std::size_t)>& work)
{
    static const auto threads = static_cast<std::size_t>(
        std::max<std::int64_t>(parseInteger(environmentValue("OMP_NUM_THREADS")).value_or(1), 2));
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::map<std::size_t, std::exception_ptr> failures;
    const auto takeTurns = [&] {
        for (std::size_t number = next++; number < count; number = next++) {
            try {
                work(number);
            } catch (const std::exception&) {
                const std::scoped_lock lock(mutex);
                failures[number] = std::current_exception();
                next = count;
            }
        }
    };
    {
        std::vector<std::jthread> helpers;
        while (helpers.size() + 1 < std::min(threads, count))
            helpers.emplace_back(takeTurns);
        takeTurns();
    }
    if (!failures.empty())
        std::rethrow_exception(failures.begin()->second);
}

} // namespace trainyard
