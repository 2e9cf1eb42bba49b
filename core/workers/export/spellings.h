#pragma once

#include "model_format/codec.h"

namespace trainyard {

// ONNX can only look text up in a list. These are the lists for a categorical feature, with the meaning that
// the codec gives each entry. A text is looked up in one after the other.
struct Spellings {
    using Meanings = std::map<std::string, double>;

    explicit Spellings(const Feature& feature);
    // What the graph makes of that text.
    double meaningOf(const std::string& text) const;

    Meanings asWritten;
    Meanings withoutPadding;
    Meanings inLowerCase; // also without padding; only ASCII letters are lowered
};

// The codec's meaning for a value of the graph's input. Empty text is missing, and text that the codec
// refuses is unseen, since a graph cannot refuse.
double meaningOfInput(const ValueCodec& codec, const std::string& text);

// The numbers that stand for "missing" in a numeric feature, such as -999.
std::vector<double> missingNumbersOf(const Feature& feature);

} // namespace trainyard
