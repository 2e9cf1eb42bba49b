#pragma once

#include "base/text.h"

namespace trainyard {

struct ImageShape {
    std::int64_t height = 0;
    std::int64_t width = 0;
    std::int64_t channels = 0; // 1 or 3

    std::size_t bytes() const { return static_cast<std::size_t>(height * width * channels); }
    // Such as "28×28 grey".
    std::string text() const { return phrase("%1×%2 %3", width, height, channels == 1 ? "grey" : "colour"); }
    bool operator==(const ImageShape&) const = default;
};

// The column that a model takes its images from, and how a file becomes its pixels.
struct ImageInput {
    std::string name;
    ImageShape shape;
    int bits = 16; // how many bits of a 16-bit PNG are in use
    // Decoders and resizing filters differ in the last bits, so a model keeps those that it was trained with.
    bool stbOnly = false;
};

} // namespace trainyard
