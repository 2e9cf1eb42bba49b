#pragma once

#include "base/text.h"
#include "workers/runtimes/networks/stage.h"

namespace trainyard {

// Builds the stages of a layer list whose input has `shape`, initialised as PyTorch's modules are. The
// tensors of the Nth layer that has any are named layers.N.*.
std::vector<Stage> buildLayers(const Strings& layers, Shape shape, std::uint64_t seed, Weights& weights);

} // namespace trainyard
