#pragma once

#include "model_format/image.h"

namespace trainyard {

struct Picture {
    ImageShape shape;
    std::string pixels;
};

struct PictureFacts {
    ImageShape shape; // upright
    int bits = 0;     // how many a 16-bit PNG's brightest value needs; 0 for other files
};

// These read the bytes of PNG, JPEG, BMP and GIF files. Their errors call the file `label`.
// Also checks that the file is whole.
PictureFacts inspectPicture(std::string_view file, const std::string& label);
// Upright by its EXIF orientation, with white behind what is transparent, and in the wanted shape.
Picture decodePicture(std::string_view file, const std::string& label, const ImageInput& wanted);

// Stretched, not cropped.
Picture reshaped(Picture picture, const ImageInput& wanted);

} // namespace trainyard
