#include "models/images/decoding.h"

#include <libexif/exif-data.h>
#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>

#include <algorithm>
#include <array>

namespace trainyard {
namespace {

Error unreadable(const fs::path& path, const std::string& label)
{
    return badInput(sizeOrZero(path) == 0
                        ? phrase("%1 is empty.", label)
                        : phrase("%1 is damaged, or is not a PNG, JPEG, BMP or GIF image.", label));
}

using Pixels = std::unique_ptr<stbi_uc, decltype(&stbi_image_free)>;

// Null if the file is not whole. Left to itself, stb takes zeros for what a BMP or GIF file lacks, and tries
// more formats, some of which it misreads.
Pixels loadPixels(const fs::path& path, int& width, int& height, int channels)
{
    struct Source {
        std::string_view rest;
        bool overrun = false;
    };
    const auto read = [](void* user, char* to, int wanted) {
        auto& source = *static_cast<Source*>(user);
        source.overrun = source.overrun || source.rest.empty();
        const std::size_t count = source.rest.copy(to, static_cast<std::size_t>(wanted));
        source.rest.remove_prefix(count);
        return static_cast<int>(count);
    };
    const auto skip = [](void* user, int count) {
        auto& rest = static_cast<Source*>(user)->rest;
        rest.remove_prefix(std::min(rest.size(), static_cast<std::size_t>(count)));
    };
    const stbi_io_callbacks callbacks{
        read, skip, [](void* user) { return static_cast<Source*>(user)->rest.empty() ? 1 : 0; }};

    const std::string bytes = readFile(path);
    Source source{bytes};
    Pixels pixels(nullptr, stbi_image_free);
    if (std::ranges::any_of(std::array{"\x89PNG", "\xff\xd8", "BM", "GIF8"},
                            [&](const char* start) { return bytes.starts_with(start); }))
        pixels.reset(stbi_load_from_callbacks(&callbacks, &source, &width, &height, nullptr, channels));
    if (source.overrun)
        pixels.reset();
    return pixels;
}

// From 1 to 8.
int orientationOf(const fs::path& path)
{
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(exif_data_new_from_file(path.c_str()),
                                                                     exif_data_unref);
    const ExifEntry* entry =
        exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    const int value =
        entry && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get())) : 1;
    return value >= 1 && value <= 8 ? value : 1;
}

} // namespace

bool isColourFile(const fs::path& path, const std::string& label)
{
    int width = 0;
    int height = 0;
    int channels = 0;
    if (!stbi_info(path.c_str(), &width, &height, &channels))
        throw unreadable(path, label);
    return channels > 2;
}

Picture decodePicture(const fs::path& path, const std::string& label, std::int64_t channels)
{
    int width = 0;
    int height = 0;
    const int withAlpha = static_cast<int>(channels) + 1;
    const Pixels stored = loadPixels(path, width, height, withAlpha);
    if (!stored)
        throw unreadable(path, label);

    const int orientation = orientationOf(path);
    const bool transposed = orientation >= 5;
    const bool fromRight = contains(std::array{2, 3, 7, 8}, orientation);
    const bool fromBottom = contains(std::array{3, 4, 6, 7}, orientation);
    Picture picture{{transposed ? width : height, transposed ? height : width, channels}};
    picture.pixels.reserve(picture.shape.bytes());
    for (std::int64_t line = 0; line < picture.shape.height; ++line) {
        for (std::int64_t place = 0; place < picture.shape.width; ++place) {
            const auto [x, y] = transposed ? std::pair(line, place) : std::pair(place, line);
            const stbi_uc* pixel =
                stored.get() +
                ((fromBottom ? height - 1 - y : y) * width + (fromRight ? width - 1 - x : x)) * withAlpha;
            for (std::int64_t channel = 0; channel < channels; ++channel)
                picture.pixels += static_cast<char>(255 - (255 - pixel[channel]) * pixel[channels] / 255);
        }
    }
    return picture;
}

Picture reshaped(Picture picture, const ImageShape& shape)
{
    if (picture.shape == shape)
        return picture;
    Picture result{shape, std::string(shape.bytes(), '\0')};
    if (!stbir_resize_uint8(reinterpret_cast<const unsigned char*>(picture.pixels.data()),
                            static_cast<int>(picture.shape.width), static_cast<int>(picture.shape.height), 0,
                            reinterpret_cast<unsigned char*>(result.pixels.data()),
                            static_cast<int>(shape.width), static_cast<int>(shape.height), 0,
                            static_cast<int>(shape.channels)))
        throw std::bad_alloc();
    return result;
}

} // namespace trainyard
