#pragma once

#include "workers/runtimes/predictor.h"

namespace trainyard {

// Rows to check an ONNX file with, in the form of its inputs, and Trainyard's own predictions for them.
struct CheckRows {
    std::size_t count = 0;
    std::vector<std::variant<Numbers, Strings>> columns; // one for each feature
    std::string pixels;                                  // in place of columns
    Numbers expected;
};

// Makes rows from the manifest alone, the same each time. They have missing values, unseen categories, other
// spellings and outliers.
CheckRows generatedRows(const ModelManifest& manifest, const Predictor& predictor);
// The first rows of a table. Logs a warning for each column that has spellings which the graph cannot match.
CheckRows storedRows(const ModelManifest& manifest, const Predictor& predictor, const JobInput& table);

} // namespace trainyard
