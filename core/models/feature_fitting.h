#pragma once

#include "models/manifest.h"

namespace trainyard {

// For a manifest that has its kind and target. Follows the job's `features`, `ignore`, `categorical` and
// `max_categories`, and leaves out the columns that would leak, unless one of those lists them.
Features fitFeatures(const JobInput& table, const ModelManifest& manifest, const WorkerJob& job);

} // namespace trainyard
