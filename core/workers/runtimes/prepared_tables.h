#pragma once

#include "model_format/manifest.h"
#include "workers/runtimes/parquet_table.h"

// A model that derives columns takes raw rows, but a pipeline's test table has been through the same steps as
// its training table. No column may be derived twice, or not at all.
namespace trainyard {

// Returns the model to score the table with: `model` itself, or the one inside it if the table has the
// derived columns already.
fs::path modelForTable(const fs::path& model, const JobInput& table);

// Throws if the table has replaced one of the model's inputs in another way than its training table did.
void requireSameColumns(const ModelManifest& manifest, const JobInput& table);
// Throws if the model learned a replacement of the target, such as its logarithm, and the table has another.
void requireSameTarget(const ModelManifest& manifest, const JobInput& table);

} // namespace trainyard
