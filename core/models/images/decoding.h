#pragma once

#include "models/images/image.h"

namespace trainyard {

struct Picture {
    ImageShape shape;
    std::string pixels;
};

// These read PNG, JPEG, BMP and GIF files. Their errors call the file `label`.
bool isColourFile(const fs::path& path, const std::string& label);
// Upright by its EXIF orientation, and with white behind what is transparent.
Picture decodePicture(const fs::path& path, const std::string& label, std::int64_t channels);

// Stretched, not cropped.
Picture reshaped(Picture picture, const ImageShape& shape);

} // namespace trainyard
