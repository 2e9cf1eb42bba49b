#pragma once

#include "store/storage.h"

namespace trainyard {

// In the `pipeline` folder of an exported version.
constexpr auto kLineageFile = "lineage.json";

// The step and all that fed it, nearest first, each with the run that did the work and the inputs, code and
// parameters that it had.
Json lineageOf(Storage& storage, const StepRecord& step);
// From the step that first made the artifact.
Json lineageOf(Storage& storage, const std::string& digest);
// Empty for a folder that was registered by hand. An imported version has the steps that its archive told of.
Json lineageOf(Storage& storage, const ModelVersion& version);
// The same from a reader's connection, with the `paths` that each step's files had. Not for the main thread.
Json lineageWithPaths(Storage& storage, const ModelVersion& version);

} // namespace trainyard
