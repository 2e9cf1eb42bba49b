#pragma once

#include "base/text.h"

namespace trainyard {

// One entry of a network's `layers`, such as "conv 32 kernel=5". Validation and the trainer both read them.
struct Layer {
    enum class Kind : std::uint8_t {
        Dense,
        Conv,
        Residual,
        BatchNorm,
        Relu,
        Gelu,
        MaxPool,
        GlobalPool,
        Dropout
    };

    Kind kind = Kind::Relu;
    std::int64_t size = 0; // units, channels, or the side of a pool
    std::int64_t kernel = 3;
    std::int64_t stride = 1;
    double share = 0; // the fraction of the values that dropout drops

    // On invalid text, throws an error that shows the correct syntax.
    static Layer parse(std::string_view text);
    bool needsImages() const;
};

} // namespace trainyard
