#pragma once

#include "workers/training/objective.h"

namespace trainyard {

// The most rows, up to `limit`, whose forward and backward pass fits in memory; found by trying, to within a
// tenth. It leaves the gradients and batch norm's statistics changed.
std::int64_t largestPass(const Network& network, const Objective& objective, std::int64_t limit);

// Returns an error that says which option to set, given that a worker's pass can take `fitting` rows.
Error outOfMemoryError(std::int64_t fitting, std::int64_t batchSize, int workers);

} // namespace trainyard
