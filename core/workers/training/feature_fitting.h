#pragma once

#include "model_format/manifest.h"

namespace trainyard {

// Fits the features of a manifest whose kind and target are set. Follows the job's `features`, `ignore`,
// `categorical` and `max_categories`. Leaves out the columns that would leak the target, unless one of those
// options lists them.
void fitFeatures(const JobInput& table, ModelManifest& manifest, const WorkerJob& job);

} // namespace trainyard
