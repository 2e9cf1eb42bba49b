#pragma once

#include "base/text.h"

namespace trainyard {

// For a gate's `beat`: the pretrained model that the candidate was fine-tuned from.
constexpr auto kBaseRival = "base";

// One line of a gate, such as "roc_auc >= 0.85".
struct Requirement {
    std::string metric;
    std::string comparison;
    double bound = 0;

    // Throws when the text is not of that form.
    static Requirement parse(std::string_view text);
    // Returns false for NaN or an infinity.
    bool isMetBy(double value) const;
    std::string text() const;
};

} // namespace trainyard
