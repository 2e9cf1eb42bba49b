#pragma once

#include "workers/runtimes/networks/weights.h"

#include <functional>

namespace trainyard {

// A part of a network's forward pass. The flag says whether it is training.
using Stage = std::function<at::Tensor(const at::Tensor&, bool)>;
// The shape of one example: its width, or its channels, height and width.
using Shape = std::vector<std::int64_t>;

} // namespace trainyard
