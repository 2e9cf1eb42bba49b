#pragma once

#include "workers/export/check_rows.h"

namespace trainyard {

// Runs the ONNX file with ONNX Runtime, and returns the largest difference from what the rows expect: in a
// probability, or in the target's unit. Throws if that is more than rounding explains.
double checkOnnxFile(const std::string& file, const ModelManifest& manifest,
                     const std::vector<CheckRows>& rowSets);

} // namespace trainyard
