#pragma once

#include "base/files.h"
#include "base/json.h"

#include <ATen/core/Tensor.h>

#include <map>

namespace trainyard {

using NamedTensors = std::map<std::string, at::Tensor>;

// The content of a file in the safetensors format.
struct Safetensors {
    NamedTensors tensors;
    std::map<std::string, std::string> metadata = {{"format", "pt"}};

    std::string encode() const;
    void encode(const ByteSink& sink) const;
    // The tensors are copies, on the CPU. Throws an error that names `what`.
    static Safetensors decode(std::string_view bytes, std::string_view what);
};

} // namespace trainyard
