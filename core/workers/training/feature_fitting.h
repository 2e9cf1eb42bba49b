#pragma once

#include "model_format/manifest.h"

namespace trainyard {

// Gives a manifest with a kind and a target its features. Follows the job's `features`, `ignore`,
// `categorical` and `max_categories`, and leaves out the columns that would leak, unless one of those lists
// them.
void fitFeatures(const JobInput& table, ModelManifest& manifest, const WorkerJob& job);

} // namespace trainyard
