#pragma once

#include "model_format/image.h"

namespace trainyard {

struct Picture {
    ImageShape shape;
    std::string pixels;
};

struct PictureFacts {
    ImageShape shape; // after applying the EXIF orientation
    int bits = 0;     // bits that a 16-bit PNG's brightest value needs; 0 for other files
};

// These read the bytes of PNG, JPEG, BMP and GIF files. Their errors call the file `label`.
// inspectPicture() also checks that the file is complete.
PictureFacts inspectPicture(std::string_view file, const std::string& label);
// Applies the EXIF orientation, puts white behind transparent pixels, and converts to the wanted shape.
Picture decodePicture(std::string_view file, const std::string& label, const ImageInput& wanted);

// Stretches the picture rather than cropping it.
Picture reshaped(Picture picture, const ImageInput& wanted);

} // namespace trainyard
