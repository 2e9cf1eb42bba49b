#pragma once

#include "workers/runtimes/parquet_table.h"
#include "workers/runtimes/runtime.h"

namespace trainyard {

// Takes a built-in model's inputs for some rows, and the number of rows. Returns, row by row, the
// standardised value or each class's probability.
using Scorer = std::function<Numbers(std::string_view, std::int64_t)>;

Scorer treesScorer(const ModelManifest& manifest, const fs::path& modelFolder, int threads);

} // namespace trainyard
