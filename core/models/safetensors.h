#pragma once

#include "base/files.h"

#include <map>
#include <vector>

namespace trainyard {

struct StoredTensor {
    std::vector<std::int64_t> shape;
    std::vector<float> values;
};

using StoredTensors = std::map<std::string, StoredTensor>;

// The safetensors format, for 32-bit floats.
void writeSafetensors(const fs::path& path, const StoredTensors& tensors);
StoredTensors readSafetensors(const fs::path& path);

} // namespace trainyard
