#pragma once

#include "models/features.h"

// How one value becomes inputs of a model, for tables and endpoints alike. `cells` are the feature's width()
// floats, all zero before.
namespace trainyard {

// A value that is not finite is missing.
void encodeNumber(const Feature& feature, double value, NumberCoding coding, float* cells);
void encodeMissingCategory(const Feature& feature, float* cells);

} // namespace trainyard
