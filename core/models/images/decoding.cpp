#include "models/images/decoding.h"

#include <libexif/exif-data.h>
#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>

#include <array>

namespace trainyard {
namespace {

Error unreadable(const fs::path& path, const std::string& label)
{
    return badInput(sizeOrZero(path) == 0
                        ? phrase("%1 is empty.", label)
                        : phrase("%1 is damaged, or is not a PNG, JPEG, BMP, GIF or Netpbm image.", label));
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
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> stored(
        stbi_load(path.c_str(), &width, &height, nullptr, withAlpha), stbi_image_free);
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
